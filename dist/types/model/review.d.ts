export type RepositoryPermission = "admin" | "maintain" | "write" | "triage" | "read" | "none";
export interface Review {
    login: string;
    state: "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED" | "DISMISSED";
    /** The reviewed commit; null when it cannot be trusted. */
    commit: string | null;
    permission: RepositoryPermission;
    bot?: boolean;
    /** The reviewer's teams are written as `org/team`. */
    teams?: string[];
    submittedAt?: string;
}
export interface ReviewFacts {
    requester: string;
    requesterPermission?: RepositoryPermission;
    contributors?: string[];
    /** The reviews are in order, oldest first. */
    reviews: Review[];
}
/** What a judgement needs to know, so that a source of facts can look up that and no more. */
export interface ReviewQuestion {
    /** The files that hold changes needing approval. */
    files: string[];
    /** The teams that the policy asks for, as `org/team`. */
    teams: string[];
    needsRequesterPermission: boolean;
    /** Whether the same changes need approval at both commits. */
    sameChanges(a: string, b: string): Promise<boolean>;
}
export type ReviewSource = ReviewFacts | ((question: ReviewQuestion) => Promise<ReviewFacts>);
export declare const canWrite: ({ permission }: Pick<Review, "permission">) => boolean;
