import { crypto } from "../model/crypto.js";
import type { Entry, Snapshot } from "../model/repository.js";

/** A snapshot of a whole tree, whose folders follow from its files. */
export function snapshotOf(
  files: ReadonlyMap<string, Entry>,
  read: Snapshot["read"],
  sift?: Snapshot["sift"],
): Snapshot {
  let folders: Set<string> | undefined;
  const has = (path: string): boolean | undefined => {
    if (files.has(path) || path === ".") return true;
    if (!folders) {
      folders = new Set();
      for (const file of files.keys())
        for (
          let end = file.lastIndexOf("/");
          end > 0 && !folders.has(file.slice(0, end));
          end = file.lastIndexOf("/", end - 1)
        )
          folders.add(file.slice(0, end));
    }
    if (folders.has(path)) return true;
    // What lies behind a link or in a submodule is not in this tree.
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1))
      if ((files.get(path.slice(0, end))?.kind ?? "file") !== "file") return undefined;
    return false;
  };
  return { files, has, read, sift };
}

/** The id that git gives these bytes. */
export const blobId = (bytes: Uint8Array, algorithm = "sha1"): string =>
  crypto().createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");

/** A tree held in memory, for a caller that has the files already. */
export function memorySnapshot(contents: Record<string, string | Uint8Array>): Snapshot {
  const blobs = new Map<string, Uint8Array>();
  const files = new Map<string, Entry>();
  for (const [path, content] of Object.entries(contents)) {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    const id = blobId(bytes);
    blobs.set(id, bytes);
    files.set(path, { id, kind: "file" });
  }
  return snapshotOf(files, (wanted, receive) => {
    for (const file of wanted) receive(file, blobs.get(file[1].id) ?? new Uint8Array());
    return Promise.resolve();
  });
}
