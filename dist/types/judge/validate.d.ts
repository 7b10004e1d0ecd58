import type { JudgeOptions } from "../model/options.js";
import type { Report } from "../model/report.js";
import type { Snapshot } from "../model/repository.js";
export interface ValidateOptions extends JudgeOptions {
    snapshot: Snapshot;
    /** The files that the user named. Each must be a card, whatever its name and the policy's `exclude`. */
    named?: ReadonlySet<string>;
}
/** Judges files as they are, with no base to compare them with. */
export declare function validate(options: ValidateOptions): Promise<Report>;
