import { type Entry, type Snapshot } from "../model/repository.js";
/** A snapshot of a whole tree. */
export declare function snapshotOf(files: ReadonlyMap<string, Entry>, read: Snapshot["read"], sift?: Snapshot["sift"]): Snapshot;
/** The id that git gives these bytes. */
export declare const blobId: (bytes: Uint8Array, algorithm?: string) => string;
/** A tree held in memory, for a caller that has the files already. */
export declare function memorySnapshot(contents: Record<string, string | Uint8Array>): Snapshot;
