import type { BranchOptions, JudgeOptions } from "../model/options.js";
import type { Report } from "../model/report.js";
import type { ReviewSource } from "../model/review.js";
export interface CheckOptions extends BranchOptions, JudgeOptions {
    /** Who asked and who reviewed. Without it the report says what will need approval, and passes. */
    review?: ReviewSource;
}
/** Judges what `head` changes since its merge base with `base`. It does no input or output of its own. */
export declare function check(options: CheckOptions): Promise<Report>;
