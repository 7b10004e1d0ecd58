import type { Revision } from "./report.js";
export interface Entry {
    /** Equal ids mean equal content: a git blob id, where there is one. */
    id: string;
    kind: "file" | "link" | "submodule";
    executable?: true;
    /** The file is reached through a symbolic link, and this is the path at which git has it. */
    storedAt?: string;
}
export type FileRef = readonly [path: string, entry: Entry];
export interface Snapshot {
    /** The keys are paths from the root, with `/` between folders. */
    files: ReadonlyMap<string, Entry>;
    /** Whether a file or folder is there; undefined when that cannot be known. */
    has(path: string): boolean | undefined;
    /** A file that is not in `files`, and so is not judged, but that a card may rest on, such as a module that it imports. */
    unlisted?(path: string): Entry | undefined;
    /**
     * Lends each file's bytes to `receive`, which must copy what it keeps. A link's bytes are its target. A file whose
     * content is out of reach, as in a partial clone, may go to `onMissing` if that is given, and is an error otherwise.
     */
    read(files: readonly FileRef[], receive: (file: FileRef, bytes: Uint8Array) => void, onMissing?: (path: string) => void): Promise<void>;
    /**
     * Filters out regular files in which no line matches `pattern`, where that is quicker than reading them. It may keep
     * files that do not match. The pattern is matched against bytes, and must mean the same in JavaScript and in PCRE.
     */
    sift?(files: readonly FileRef[], pattern: string): Promise<readonly FileRef[]>;
}
/** One commit of a first-parent line, with only the files that it changed. */
export interface HistoryStep {
    commit: string;
    parents: string[];
    /** The committer's date, in ISO form. */
    date: string;
    before: Map<string, Entry>;
    after: Map<string, Entry>;
}
export interface History {
    /** The commits are in order, oldest first. */
    steps: HistoryStep[];
    /** False in a shallow clone, whose oldest step seems to add every file. */
    complete: boolean;
    read: Snapshot["read"];
}
/** All that a judgement may know of a repository. Commits are named by their full ids. */
export interface Repository {
    /** Undefined when the repository has no such commit. */
    resolve(ref: string): Promise<string | undefined>;
    snapshot(commit: string): Promise<Snapshot>;
    /** Undefined when the two share no history that can be seen. */
    mergeBase(base: string, head: string): Promise<string | undefined>;
    /** Commits that the two share. They include every merge base, of which there are several after criss-cross merges. */
    forkPoints?(base: string, head: string): Promise<string[]>;
    /** The commits that `head` has and `base` lacks, oldest first. */
    commitsBetween(base: string, head: string): Promise<string[]>;
    history(commit: string): Promise<History>;
    /** Undefined for a working tree that has no commit yet. */
    revisionOf?(commit: string): Promise<Revision | undefined>;
}
/** A copy of a regular file's bytes; undefined if the snapshot has no such file. */
export declare function bytesOf(snapshot: Snapshot, path: string): Promise<Uint8Array | undefined>;
/** Stands for the files on disk, in a repository that has a working tree. */
export declare const WORKING_TREE = ":working-tree";
/** Builds `Snapshot.has` for a whole tree. Git lists only files, so the folders are worked out from their paths. */
export declare function existenceTestOf(files: Snapshot["files"]): Snapshot["has"];
