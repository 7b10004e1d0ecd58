import type { ParentSource } from "./parents.js";
import type { Repository } from "./repository.js";
import type { ReviewSource } from "./review.js";
/** A path in the repository, or a file from outside it that no branch can edit. */
export type PolicySource = string | {
    name: string;
    bytes: Uint8Array;
};
/** What every kind of judgement takes. */
export interface JudgeOptions {
    /** The day against which waivers are read. Defaults to the present. */
    now?: Date;
    failOn?: "error" | "warning";
    /** Receives the text of each head file that has findings, for a reporter that shows it. */
    onSource?: (path: string, text: string) => void;
}
export interface BranchOptions {
    repository: Repository;
    /** The branch to merge into. Its tip supplies the policy. */
    base: string;
    head: string;
    /** Where the policy is, if not in `.github/cardwarden.yml`. */
    config?: PolicySource;
    /** Reads the policies of other repositories, for `extends`. */
    parents?: ParentSource;
    /** Parse every untouched file, not only those whose text could be related. Slower, with the same result. */
    exhaustive?: boolean;
}
/** What is known of someone who approved a merged pull request. Rights are today's, and undefined if they cannot be read. */
export interface Reviewer {
    login: string;
    approvedAt?: string;
    canWrite: () => Promise<boolean | undefined>;
    /** `team` is `org/team`. */
    isIn: (team: string) => Promise<boolean | undefined>;
}
/** How a commit reached the default branch. */
export interface Arrival {
    /** Null for a direct push. */
    pullRequest: number | null;
    requester: string | null;
    time?: string;
    /** The reviews as they stood at the merge. `base` is the commit that the change landed on. */
    review(base: string): ReviewSource;
    /** Without it, the rights that `review` states are taken as certain. */
    reviewerOf?: (login: string) => Promise<Reviewer>;
}
export interface EvidenceOptions {
    since: Date;
    /** The last moment of the window. */
    until?: Date;
    /** The starts of the ids of older commits to look at too: those that an earlier audit reported. */
    alsoCommits?: readonly string[];
    /** The commits that arrived since then, by a clock that no committer sets. Undefined if that is not known. */
    pushed?: () => Promise<readonly string[] | undefined>;
    /** Without it the changes are listed and their approvals are not checked. */
    arrivalOf?: (commit: string) => Promise<Arrival>;
}
