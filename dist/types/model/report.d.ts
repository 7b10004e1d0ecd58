import type { Capability, CapabilityChange } from "./capability.js";
import type { ChangeKind } from "./change-kind.js";
import type { Json } from "./json.js";
import type { Reach } from "./reach.js";
export type Severity = "error" | "warning" | "notice";
export type Verdict = "pass" | "fail" | "needs-approval";
export type Impact = "breaking" | "additive" | "editorial";
export type Authority = "widens" | "narrows" | "same" | "unknown";
export type Bump = "none" | "patch" | "minor" | "major";
/** In every `message` and `help`, text between backticks is quoted from a file or names a field. */
export interface Finding {
    rule: string;
    severity: Severity;
    path: string;
    line: number;
    column: number;
    /** The column after the end of the place, when that is on the same line. */
    endColumn?: number;
    pointer: string;
    message: string;
    help: string;
    /** The identity of the card. */
    card?: string;
    /** The card's own file, when the finding is in another file that the card depends on. */
    cardPath?: string;
    /** This equals the `slot` of the card's entry in the report, and tells the cards of one file apart. */
    slot?: string;
    /** The file is gone from the head, and the place is in the base's. */
    side?: "base";
    /** What the capability or the change that it is about lets the agent do, worst first. */
    reach?: Reach[];
    /** The past commit that is at fault. */
    commit?: string;
    /** The last day of the waiver that makes it a notice. */
    waivedUntil?: string;
    /** What `cardwarden fix` writes: `value` at `pointer` of that document of the file. `caveat` is what must follow. */
    fix?: {
        document: number;
        value: string;
        caveat?: string;
    };
}
export interface Change {
    kind: ChangeKind;
    /** A JSON pointer into the head's file, or into the base's if the value was removed. */
    pointer: string;
    message: string;
    impact: Impact;
    authority: Authority;
    /** What was gained, lost or changed. Every change that widens or narrows has one. */
    capability?: CapabilityChange;
    /** Both texts of a prose edit. */
    text?: {
        before: string;
        after: string;
    };
}
export interface VersionReport {
    base?: string;
    head?: string;
    needs: Bump;
    next?: string;
}
export interface CardProfile {
    /** In an audit, a card that names nobody has the code owners of its file. */
    owner?: string;
    level?: string;
    /** The highest step that `level` reaches. Absent if `level` cannot be read. */
    highestLevel?: number;
    risk?: string;
    /** Whether the agent can act with no person agreeing; absent where the card does not say. */
    unattended?: boolean;
    /**
     * Whether someone without write access can start the agent, with its secrets at hand. Only agents in workflows have
     * this field.
     */
    exposed?: boolean;
    /** For an exposed agent, a sentence that says who can start it and the worst that it can do. */
    exposure?: string;
}
/** One commit in the life of a card. */
export interface CardEvent {
    commit: string;
    date: string;
    status: "added" | "modified";
    version?: string;
    /**
     * The changes that widened authority, or may have. Adding the card counts as one, unless a shallow clone hides when
     * it was added.
     */
    gains: string[];
    /** Those of `gains` that only may have widened authority, such as a reworded field. */
    unclear?: string[];
    /** A shallow clone begins at this commit, so the card may be older and its earlier gains are not known. */
    hidesEarlier?: boolean;
}
export interface CardReport extends CardProfile {
    path: string;
    /** Where the base's card is, if that is another file. */
    basePath?: string;
    format: string;
    id: string;
    /** Its name for people, in a format that has one beside the identity. */
    displayName?: string;
    /** Its place in a file that can hold several: the document's index and the pointer, as `0/agents/1`. Absent for `0`. */
    slot?: string;
    /** The Helm chart's extra values file, such as `values-prod.yaml`, with which the template gives this card. */
    variant?: string;
    /** The card comes from an agent's own settings, manifest or code. */
    advisory?: boolean;
    status: "added" | "modified" | "removed" | "unchanged";
    version: VersionReport;
    changes: Change[];
    /** The head's capabilities, or the base's for a removed card. Reports of release 0.1.0 have none. */
    capabilities?: Capability[];
    /** What the card says the agent may do, in a few short phrases. */
    grants?: string[];
    /** The whole card, when a reviewer must read all of it. */
    content?: Json;
    /** `audit --history` lists the commits that changed the card, oldest first. */
    history?: CardEvent[];
    /**
     * `who-can` sets this to say how surely the card holds what was asked about. For `might`, `why` gives the reasons.
     */
    holds?: {
        grade: "outright" | "wider" | "part" | "might";
        why: string[];
    };
    /** A merged report lists here the repositories that it covers. */
    repository?: string;
}
export interface ApprovalRequirement {
    required: number;
    /** Logins and teams; anyone with write access when absent. */
    from?: string[];
    approvers: string[];
}
/** One change that needs approval. Reports of release 0.1.0 have only its path, card and message. */
export interface ApprovalChange {
    path: string;
    card?: string;
    message: string;
    /** The edited files that brought it. They may be others than the card's own. */
    files?: string[];
    /** The edited line, when that is in another file than `path`. */
    origin?: {
        path: string;
        line: number;
        column: number;
        endColumn?: number;
    };
    /** The same as the pointer of the card's change; empty for a whole file. */
    pointer?: string;
    capability?: CapabilityChange;
    /**
     * What it lets the agent do, worst first. It is empty for a change that is no gain, such as an edit of the policy,
     * and absent in reports before release 0.3.0.
     */
    reach?: Reach[];
    /** Why the policy's `allow` lets it pass without approval. */
    reason?: string;
    /** The requirements that this change must meet, as indexes into `ApprovalReport.requirements`. */
    requirements?: number[];
    /** Absent when a whole card or file is what needs approval. */
    authority?: Authority;
    /** Both texts of a prose edit. */
    text?: Change["text"];
    /** What a card grants, when it is added or comes into force as a whole. */
    brings?: CapabilityChange[];
    /** Its place in the head's file; for something that is gone, the nearest place that remains. */
    line?: number;
    column?: number;
    endColumn?: number;
    /** The card is gone from the head, and the place is in the base's file. */
    side?: "base";
}
export interface ApprovalReport {
    state: "not-needed" | "satisfied" | "missing" | "not-checked";
    required: number;
    approvers: string[];
    /** What needs the approval. */
    changes?: ApprovalChange[];
    /** The gains for which the policy asks no approval. */
    exempt?: ApprovalChange[];
    /** Every one of these requirements must be met. */
    requirements?: ApprovalRequirement[];
    setAside?: {
        login: string;
        reason: string;
    }[];
}
/** An approving review from before a merge. */
export interface ReviewRecord {
    login: string;
    time?: string;
    /** `unknown` when it counts only with rights that the person lacks today, or that cannot be read. */
    counts: "yes" | "no" | "unknown";
    /** Why it does not count, or may not. */
    reason?: string;
}
/** Evidence for one change to the default branch. */
export interface EvidenceRecord extends Pick<ApprovalChange, "capability" | "authority" | "text" | "brings" | "files" | "reach" | "reason"> {
    path: string;
    card?: string;
    change: string;
    commit: string;
    pullRequest: number | null;
    requester: string | null;
    /** These are the reviewers whose approval counts, or may count. */
    approvers: string[];
    time: string;
    /** It is `not-checked` if GitHub was not asked, or cannot confirm the approvers' access and teams. */
    state: ApprovalReport["state"];
    /** What the policy required of this change at the time when it was merged. */
    requirements?: ApprovalRequirement[];
    /** Absent when GitHub was not asked. */
    reviews?: ReviewRecord[];
}
export interface ApprovalRecord extends EvidenceRecord {
    state: "satisfied" | "missing" | "not-checked";
}
export interface Skipped {
    rule: string;
    reason: string;
    /** A merged report names the repository here. */
    repository?: string;
}
/** The state of a repository that an audit looked at. */
export interface Revision {
    commit: string;
    /** The committer's date, in ISO form. */
    date?: string;
    /** The files on disk were read, which may differ from the commit. */
    workingTree?: boolean;
}
/** One of the repositories of a merged report. */
export interface RepositoryReport {
    name: string;
    /** It is absent where release 0.1.0 merged the reports, since that kept no verdict for each repository. */
    verdict?: Verdict;
    revision?: Revision;
}
export interface Report {
    schemaVersion: 1;
    verdict: Verdict;
    /** The policy has `mode: warn`, so the verdict blocks nothing. */
    enforced?: false;
    cards: CardReport[];
    findings: (Finding & {
        repository?: string;
    })[];
    approval: ApprovalReport;
    skipped: Skipped[];
    approvals?: (ApprovalRecord & {
        repository?: string;
    })[];
    /** An audit that lists `approvals` lists here the gains that needed none under the policy of their time. */
    exempt?: (EvidenceRecord & {
        repository?: string;
    })[];
    /** `owner/name`, when the report was made on GitHub. */
    repository?: string;
    /** An audit names the commit that it judged, if the repository has one. */
    revision?: Revision;
    /** A merged report names the repository here. */
    repositories?: RepositoryReport[];
}
export declare const SEVERITIES: readonly Severity[];
/** Whether the run must hold its branch back, or fail. */
export declare const blocks: ({ verdict, enforced }: Report) => boolean;
export declare const countOf: (report: Pick<Report, "findings">, severity: Severity) => number;
export declare const mayWiden: ({ authority }: {
    authority: Authority;
}) => boolean;
export declare const notNeeded: () => ApprovalReport;
