import { WORKING_TREE, type FileRef, type Repository, type Snapshot } from "../model/repository.js";
import { memorySnapshot, snapshotOf } from "./snapshot.js";

function overlaid(below: Snapshot, above: Snapshot): Snapshot {
  const isAbove = ([path]: FileRef): boolean => above.files.has(path);
  return snapshotOf(
    new Map([...below.files, ...above.files]),
    async (files, receive, onMissing) => {
      await above.read(files.filter(isAbove), receive);
      await below.read(
        files.filter((file) => !isAbove(file)),
        receive,
        onMissing,
      );
    },
    async (files, pattern) => {
      const kept = new Set((await below.sift?.(files, pattern)) ?? files);
      return files.filter((file) => isAbove(file) || kept.has(file));
    },
  );
}

/** The repository as it would be with these files written into its working tree. */
export const withUnsavedFiles = (repository: Repository, files: ReadonlyMap<string, Uint8Array>): Repository => ({
  resolve: (ref) => repository.resolve(ref),
  mergeBase: (base, head) => repository.mergeBase(base, head),
  commitsBetween: (base, head) => repository.commitsBetween(base, head),
  history: (commit) => repository.history(commit),
  async snapshot(commit) {
    const snapshot = await repository.snapshot(commit);
    return commit === WORKING_TREE ? overlaid(snapshot, memorySnapshot(Object.fromEntries(files))) : snapshot;
  },
});
