/** A file of another repository, which a policy writes as `owner/name/path@ref`. */
export interface RemoteFile {
    /** The repository is written as `owner/name`. */
    repository: string;
    path: string;
    /** A branch, tag or commit. `HEAD` stands for the default branch. */
    ref: string;
}
/** Why a remote file was not given, as a sentence, and what to do about it. */
export interface Unreadable {
    reason: string;
    help: string;
    /** The server knows of no such file, which is also what it says of a repository that the reader may not see. */
    absent?: boolean;
}
/** How a judgement reaches the policies of other repositories. Without it, a policy that extends one stops the run. */
export interface ParentSource {
    read(file: RemoteFile): Promise<Uint8Array | Unreadable>;
    /** A policy that applies, if it exists, whether or not the repository asks for it. It is written as in `extends`. */
    imposed?: string;
}
