import type { Report } from "../model/report.js";
export interface TextOptions {
    colour?: boolean;
    /** The text of files with findings, for code frames. */
    sources?: ReadonlyMap<string, string>;
    /** List the cards that did not change too, as an inventory. */
    listAll?: boolean;
}
export declare const MOST_FRAMES = 200;
/** The report for a terminal. It is async because a clean run should not load what only draws findings. */
export declare function renderText(report: Report, { colour, sources, listAll }?: TextOptions): Promise<string>;
