import type { ApprovalChange, Finding } from "./report.js";
import type { Json } from "./json.js";
/** A commit that would not have passed by itself. */
export interface HeldCommit {
    commit: string;
    date: string;
    verdict: "fail" | "needs-approval";
    /** These changes would have needed approval. */
    changes: ApprovalChange[];
    /** The commit's errors, other than the one that says an approval is missing. */
    findings: Finding[];
}
/** An entry of `allow` that is worth adding. */
export interface Proposal {
    entry: {
        [key: string]: Json;
    };
    /** How many more commits would have passed with it, on top of the proposals before it. */
    frees: number;
}
/** What one policy would have made of past commits, each taken as a pull request that nobody has reviewed. */
export interface Backtest {
    commits: number;
    passed: number;
    waited: number;
    failed: number;
    held: HeldCommit[];
    /** Why commits were held, the commonest first, each with the message of one example. */
    causes: {
        cause: string;
        commits: number;
        example: {
            commit: string;
            path: string;
            message: string;
        };
    }[];
    proposals: Proposal[];
    /** True if a shallow clone lacks the first commits of the period, so that the counts are too low. */
    incomplete?: true;
}
