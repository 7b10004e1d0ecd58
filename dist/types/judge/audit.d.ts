import type { EvidenceOptions, JudgeOptions, PolicySource } from "../model/options.js";
import type { ParentSource } from "../model/parents.js";
import type { Report } from "../model/report.js";
import { type Repository } from "../model/repository.js";
export interface AuditOptions extends JudgeOptions {
    repository: Repository;
    head: string;
    config?: PolicySource;
    /** Reads the policies of other repositories, for `extends`. */
    parents?: ParentSource;
    /** Replay the first-parent line too. */
    history?: boolean;
    /** Replay every version of every file, not only the paths that are known to have held a card. */
    exhaustive?: boolean;
    /** List the recent changes that needed approval. */
    evidence?: EvidenceOptions;
    onProgress?: (done: number, total: number) => void;
}
/** Judges every card of a tree under the tree's own policy. */
export declare function audit(options: AuditOptions): Promise<Report>;
