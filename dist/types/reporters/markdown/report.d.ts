import { type Report } from "../../model/report.js";
import { type BlobUrls } from "./cards.js";
export interface MarkdownOptions {
    /** An inventory also lists the cards that have nothing to report, and folds nothing. */
    subject?: "branch" | "inventory";
    links?: BlobUrls;
    maxBytes?: number;
    /** Markdown that says where the whole report is. */
    elsewhere?: string;
    /** Markdown for the last line. */
    footer?: string;
}
/** The report as a comment, a job summary or an issue: the verdict, the gains, the errors, then the rest. */
export declare function renderMarkdown(report: Report, { subject, links, maxBytes, elsewhere, footer }?: MarkdownOptions): string;
export declare const renderFailure: (message: string, footer?: string) => string;
