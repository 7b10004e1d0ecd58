import { type History, type Repository, type Snapshot } from "../model/repository.js";
/** A repository on this machine, bare or not. It is only ever read. */
export declare class GitRepository implements Repository {
    readonly root: string;
    private readonly snapshots;
    constructor(root: string);
    /** Opens the repository that `folder` is in. */
    static open(folder: string): Promise<GitRepository>;
    private commit;
    /** A CI checkout often has only the remote's copy of a branch. */
    resolve(ref: string): Promise<string | undefined>;
    /** The branch that a pull request would go into. */
    defaultBranch(): Promise<string>;
    snapshot(commit: string): Promise<Snapshot>;
    /** In the middle of a merge, the working tree stands on both sides of it. */
    private tipsOf;
    mergeBase(base: string, head: string): Promise<string | undefined>;
    forkPoints(base: string, head: string): Promise<string[]>;
    commitsBetween(base: string, head: string): Promise<string[]>;
    history(commit: string): Promise<History>;
}
