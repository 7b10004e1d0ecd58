import { isUtf8 } from "node:buffer";
import { CardwardenError } from "../model/errors.js";
import { LIMITS } from "../model/limits.js";
import type { Entry, FileRef, HistoryStep, Snapshot } from "../model/repository.js";
import { quote } from "../text/words.js";
import { git } from "./git-process.js";

export const kindOfMode = (mode: string): Entry["kind"] =>
  mode === "120000" ? "link" : mode === "160000" ? "submodule" : "file";

/** The records of git's `-z` output. Bytes that are not UTF-8 are escaped, so that two such paths never become one. */
export function recordsOf(output: Buffer): string[] {
  if (isUtf8(output)) return output.toString().split("\0").slice(0, -1);
  return output
    .toString("latin1")
    .split("\0")
    .slice(0, -1)
    .map((record) => {
      const bytes = Buffer.from(record, "latin1");
      return isUtf8(bytes)
        ? bytes.toString()
        : record.replace(/[\x80-\xff]/g, (byte) => `\ufffd${byte.charCodeAt(0).toString(16)}`);
    });
}

/** Streams blobs from one `git cat-file`, holding one at a time and no more of it than is ever looked at. */
export function blobReader(folder: string): Snapshot["read"] {
  return async (files, receive) => {
    if (files.length === 0) return;
    let index = 0;
    let header = "";
    let body: { pieces: Buffer[]; size: number; seen: number } | undefined;

    const onData = (chunk: Buffer): void => {
      for (let at = 0; at < chunk.length;) {
        const file = files[index] as FileRef;
        if (!body) {
          const end = chunk.indexOf(10, at);
          header += chunk.toString("latin1", at, end === -1 ? chunk.length : end);
          if (end === -1) return;
          const size = /^\w+ blob (\d+)$/.exec(header)?.[1];
          if (size === undefined)
            throw new CardwardenError(
              `The repository lacks the content of ${quote(file[0], 200)}. If it is a partial clone, fetch its blobs.`,
            );
          [body, header, at] = [{ pieces: [], size: Number(size), seen: 0 }, "", end + 1];
        }
        // A line feed follows each blob.
        const taken = Math.min(chunk.length - at, body.size + 1 - body.seen);
        const kept = Math.min(taken, Math.min(body.size, LIMITS.sniffedBytes) - body.seen);
        if (kept > 0) body.pieces.push(chunk.subarray(at, at + kept));
        body.seen += taken;
        at += taken;
        if (body.seen <= body.size) return;
        receive(file, body.pieces.length === 1 ? (body.pieces[0] as Buffer) : Buffer.concat(body.pieces));
        body = undefined;
        index++;
      }
    };
    await git(folder, ["cat-file", "--batch", "--buffer"], {
      input: files.map(([, { id }]) => `${id}\n`).join(""),
      onData,
    });
  };
}

export async function listTree(folder: string, commit: string): Promise<Map<string, Entry>> {
  const files = new Map<string, Entry>();
  for (const record of recordsOf(await git(folder, ["ls-tree", "-r", "-z", "--full-tree", commit]))) {
    const tab = record.indexOf("\t");
    files.set(record.slice(tab + 1), {
      id: record.slice(record.indexOf(" ", 7) + 1, tab),
      kind: kindOfMode(record.slice(0, 6)),
    });
  }
  return files;
}

/** Commits with the files that each changed against its first parent, oldest first. */
export async function listSteps(folder: string, revisions: readonly string[]): Promise<HistoryStep[]> {
  const flags = [
    "--reverse",
    "--diff-merges=first-parent",
    "--root",
    "--raw",
    "-z",
    "--no-renames",
    "--no-abbrev",
    "--no-show-signature",
    "--no-color",
    "--no-relative",
    "--ignore-submodules=none",
    "--format=%H %cI %P",
  ];
  const records = recordsOf(await git(folder, ["log", ...flags, ...revisions, "--"]));
  const steps: HistoryStep[] = [];
  for (let i = 0; i < records.length; i++) {
    const fields = (records[i] ?? "").trim().split(" ");
    if (!fields[0]?.startsWith(":")) {
      const [commit = "", date = "", ...parents] = fields;
      steps.push({ commit, date, parents, before: new Map(), after: new Map() });
      continue;
    }
    const [oldMode = "", newMode = "", oldId = "", newId = "", status] = fields;
    const path = records[++i] ?? "";
    if (status !== "A") steps.at(-1)?.before.set(path, { id: oldId, kind: kindOfMode(oldMode.slice(1)) });
    if (status !== "D") steps.at(-1)?.after.set(path, { id: newId, kind: kindOfMode(newMode) });
  }
  return steps;
}
