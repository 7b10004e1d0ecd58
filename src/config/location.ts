import { posix } from "node:path";
import type { ParentSource, RemoteFile, Unreadable } from "../model/parents.js";
import { fromRoot } from "../policy/globs.js";

/** Where a policy, or a file that it names, is: a path in the repository that is judged, or a file of another. */
export type Location = string | RemoteFile;

/** Undefined when there is no such regular file. */
export type ReadFile = (path: string) => Promise<Uint8Array | undefined>;

export interface Sources {
  readFile: ReadFile;
  parents?: ParentSource;
}

export const nameOf = (location: Location): string =>
  typeof location === "string" ? location : `${location.repository}/${location.path}@${location.ref}`;

/** A path from the root of the repository that holds the file `from`. */
export function beside(from: Location, written: string): Location {
  const path = posix.normalize(fromRoot(written));
  return typeof from === "string" ? path : { ...from, path };
}

/** The file that an entry of `extends` names; undefined if the entry has neither of the two forms. */
export function parentAt(from: Location, written: string): Location | undefined {
  if (written.startsWith("./")) return beside(from, written);
  const [, repository, path, ref] = /^([\w-]+\/[\w.-]+)\/([^@]+)@(\S+)$/.exec(written) ?? [];
  return repository && path && ref ? { repository, path: posix.normalize(path), ref } : undefined;
}

export async function readAt(location: Location, { readFile, parents }: Sources): Promise<Uint8Array | Unreadable> {
  if (typeof location === "string")
    return (
      (await readFile(location)) ?? {
        absent: true,
        reason: "There is no such file.",
        help: "Give its path from the repository's root. Symbolic links are not followed.",
      }
    );
  if (`${location.repository}/${location.path}`.split("/").some((part) => /^\.{0,2}$/.test(part)))
    return { reason: "The path does not name a file of that repository.", help: "Give its path from the root." };
  return (
    (await parents?.read(location)) ?? {
      reason: "This run has no way to read other repositories.",
      help: "Pass the `parents` option.",
    }
  );
}

export const pathOf = (location: Location): string => (typeof location === "string" ? location : location.path);
