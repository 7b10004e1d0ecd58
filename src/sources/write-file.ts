import { chmodSync, closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { CardwardenError } from "../model/errors.js";
import { quote } from "../text/words.js";
import { diskError, readBytes, statOf } from "./disk.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
let holding = false;

/** Holds an interrupt back until the running code is done, so that it cannot leave half a file behind. */
function holdSignals(): void {
  if (holding) return;
  holding = true;
  const release = (signal?: NodeJS.Signals): void => {
    for (const name of SIGNALS) process.off(name, release);
    holding = false;
    if (signal) process.kill(process.pid, signal);
  };
  for (const name of SIGNALS) process.on(name, release);
  // Node hands a signal over between two turns of its loop, so one whole turn has to pass.
  setImmediate(() => setImmediate(release));
}

const refuse = (path: string, why: string): CardwardenError =>
  new CardwardenError(`Cannot write ${quote(path, 300)}: ${why}.`);

/**
 * Replaces a regular file in one step, so that a crash leaves the old content or the new.
 * With `expected`, a file that no longer holds those bytes is left alone.
 */
export function writeAtomically(path: string, content: string | Uint8Array, expected?: Uint8Array): void {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    const existing = statOf(path);
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if (existing && !existing.isFile()) return writeFileSync(path, content);
    // Renaming needs only the folder's permission, and would get round the file's own.
    if (existing && (Number(existing.mode) & 0o222) === 0) throw refuse(path, "it is read-only");
    holdSignals();
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(temporary, content, { flag: "wx" });
    if (existing) chmodSync(temporary, Number(existing.mode));
    if (expected && !(statOf(path) && readBytes(path).equals(expected)))
      throw refuse(path, "it was changed meanwhile, and that edit is kept");
    renameSync(temporary, path);
  } catch (error) {
    if (statOf(temporary)) rmSync(temporary);
    throw error instanceof CardwardenError ? error : diskError("write", path, error);
  }
}

/** Writes a new file, whole or not at all. False if something is already there. */
export function createFile(path: string, content: string): boolean {
  if (statOf(path)) return false;
  let descriptor: number | undefined;
  try {
    holdSignals();
    mkdirSync(dirname(path), { recursive: true });
    descriptor = openSync(path, "wx");
    writeFileSync(descriptor, content);
    closeSync(descriptor);
    return true;
  } catch (error) {
    if (descriptor !== undefined) rmSync(path, { force: true });
    throw diskError("write", path, error);
  }
}
