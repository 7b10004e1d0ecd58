import { type Finding, type Report } from "../../model/report.js";
import type { Section } from "./fit.js";
/** Where files can be seen, as `https://github.com/owner/name/blob/<commit>`. */
export interface BlobUrls {
    head: string;
    base?: string;
}
/** The order in which things are given up when a report is too long: the highest first. */
export declare const PRIORITY: {
    error: number;
    approval: number;
    gain: number;
    warning: number;
    card: number;
    change: number;
    notice: number;
    detail: number;
};
export declare const linked: (label: string, root: string | undefined, path: string, line?: number) => string;
/** The findings that fail the run, each with its file. */
export declare const blockingSection: (findings: readonly Finding[], links?: BlobUrls) => Section;
/** The files that seem to define an agent and could not be read. They are never folded away. */
export declare const unreadSection: (findings: readonly Finding[], links?: BlobUrls) => Section;
/** A section for each card that has something to say, and for each other file with findings. The worst come first. */
export declare function cardSections({ cards, findings, approval }: Report, links?: BlobUrls): Section[];
