import { sep } from "node:path";
import type { Writable } from "node:stream";
import { CardwardenError } from "../model/errors.js";
import { LIMITS } from "../model/limits.js";
import type { FileRef, Snapshot } from "../model/repository.js";
import { quote } from "../text/words.js";
import { git } from "./git-process.js";

type Receive = (file: FileRef, bytes: Uint8Array) => void;

const idLines = (files: readonly FileRef[]): string => files.map(([, { id }]) => `${id}\n`).join("");

const lackOf = ([path]: FileRef): CardwardenError =>
  new CardwardenError(
    `The repository lacks the content of ${quote(path, 200)}. If it is a partial clone, fetch its blobs.`,
  );

/** Takes the output of `git cat-file --batch` in chunks, holding one blob at a time and no more of it than is ever looked at. */
function blobSplitter(files: readonly FileRef[], receive: Receive, onEnd?: () => void): (chunk: Buffer) => void {
  let index = 0;
  let header = "";
  let body: { pieces: Buffer[]; size: number; seen: number } | undefined;
  return (chunk) => {
    for (let at = 0; at < chunk.length;) {
      const file = files[index] as FileRef;
      if (!body) {
        const end = chunk.indexOf(10, at);
        header += chunk.toString("latin1", at, end === -1 ? chunk.length : end);
        if (end === -1) return;
        const size = /^\w+ blob (\d+)$/.exec(header)?.[1];
        if (size === undefined) throw lackOf(file);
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
      if (++index === files.length) onEnd?.();
    }
  };
}

/** The processes that have answered a read and could take another, by their repository. */
const idle = new Map<string, CatFile>();
const running = new Map<Promise<unknown>, string>();

/**
 * A `git cat-file` that takes one small read after another, as when imports are followed. Starting git costs far more
 * than such a read. It ends as soon as the program waits for anything else, so nobody has to close it.
 */
class CatFile {
  private input?: Writable;
  private onData?: (chunk: Buffer) => void;
  private closing?: NodeJS.Immediate;
  private readonly ended: Promise<unknown>;

  constructor(private readonly folder: string) {
    this.ended = git(folder, ["cat-file", "--batch"], {
      feed: (input) => (this.input = input),
      onData: (chunk) => this.onData?.(chunk),
    });
    const gone: Promise<unknown> = this.ended.catch(() => {}).then(() => running.delete(gone));
    running.set(gone, folder);
  }

  async read(files: readonly FileRef[], receive: Receive): Promise<void> {
    clearImmediate(this.closing);
    idle.delete(this.folder);
    await new Promise<void>((resolve, reject) => {
      this.onData = blobSplitter(files, receive, resolve);
      this.ended.then(() => reject(new CardwardenError("git cat-file ended before it had given every file.")), reject);
      this.input?.write(idLines(files));
    });
    idle.set(this.folder, this);
    this.closing = setImmediate(() => {
      if (idle.get(this.folder) === this) idle.delete(this.folder);
      this.input?.end();
    });
  }
}

/** Waits until small reads have let go of the repositories under a folder, since Windows cannot delete an open file. */
export const smallReadsEnded = (parent: string): Promise<unknown> =>
  Promise.all([...running].flatMap(([gone, folder]) => (folder.startsWith(parent + sep) ? [gone] : [])));

const FEW_FILES = 100;

async function streamBlobs(folder: string, files: readonly FileRef[], receive: Receive): Promise<void> {
  if (files.length > FEW_FILES)
    await git(folder, ["cat-file", "--batch", "--buffer"], {
      input: idLines(files),
      onData: blobSplitter(files, receive),
    });
  else if (files.length > 0) await (idle.get(folder) ?? new CatFile(folder)).read(files, receive);
}

/** The ids of those files that the repository has. Unlike other commands, this one does not try to fetch the rest. */
async function blobsPresent(folder: string, files: readonly FileRef[]): Promise<Set<string>> {
  const output = await git(folder, ["rev-list", "--objects", "--ignore-missing", "--missing=allow-any", "--stdin"], {
    input: idLines(files),
  });
  return new Set(output.toString().match(/^\w+/gm));
}

/** In a partial clone git fetches what it lacks, and stops at the first file that it cannot get. */
export function blobReader(folder: string): Snapshot["read"] {
  return async (files, receive, onMissing) => {
    let received = 0;
    try {
      await streamBlobs(folder, files, (file, bytes) => {
        receive(file, bytes);
        received++;
      });
    } catch (error) {
      const rest = files.slice(received);
      const present = await blobsPresent(folder, rest).catch(() => undefined);
      const missing = present ? rest.filter(([, { id }]) => !present.has(id)) : [];
      if (!missing[0] || missing[0] !== rest[0]) throw error;
      if (!onMissing) throw lackOf(missing[0]);
      for (const [path] of missing) onMissing(path);
      await streamBlobs(
        folder,
        rest.filter(([, { id }]) => present?.has(id)),
        receive,
      );
    }
  };
}
