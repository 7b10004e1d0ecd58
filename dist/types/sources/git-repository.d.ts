import type { Revision } from "../model/report.js";
import { type History, type Repository, type Snapshot } from "../model/repository.js";
/** A repository on this machine, bare or not. It is only ever read. */
export declare class GitRepository implements Repository {
    readonly root: string;
    private readonly snapshots;
    constructor(root: string);
    /** Opens the repository that `folder` is in. */
    static open(folder: string): Promise<GitRepository>;
    resolve(ref: string): Promise<string | undefined>;
    /** The branch that a pull request would go into. `trustOrigin` takes `origin/HEAD` even if that is the branch in hand. */
    defaultBranch({ trustOrigin }?: {
        trustOrigin?: boolean | undefined;
    }): Promise<string>;
    snapshot(commit: string): Promise<Snapshot>;
    /** In the middle of a merge, the working tree stands on both sides of it. */
    private tipsOf;
    mergeBase(base: string, head: string): Promise<string | undefined>;
    forkPoints(base: string, head: string): Promise<string[]>;
    commitsBetween(base: string, head: string): Promise<string[]>;
    revisionOf(commit: string): Promise<Revision | undefined>;
    history(commit: string): Promise<History>;
}
