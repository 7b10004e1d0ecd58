import type { EvidenceOptions, JudgeOptions, PolicySource } from "../model/options.js";
import type { Report } from "../model/report.js";
import type { Repository } from "../model/repository.js";
export interface AuditOptions extends JudgeOptions {
    repository: Repository;
    head: string;
    config?: PolicySource;
    /** Replay the first-parent line too. */
    history?: boolean;
    /** List the recent changes that needed approval. */
    evidence?: EvidenceOptions;
    onProgress?: (done: number, total: number) => void;
}
/** Judges every card of a tree under the tree's own policy. */
export declare function audit(options: AuditOptions): Promise<Report>;
