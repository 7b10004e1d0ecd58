import { type Report } from "../model/report.js";
import type { Snapshot } from "../model/repository.js";
export interface DiffOptions {
    snapshot: Snapshot;
    /** Two paths in the snapshot. */
    base: string;
    head: string;
}
/** The changes between two files, and the bump that they need. It reports and does not judge. */
export declare function diff(options: DiffOptions): Promise<Report>;
