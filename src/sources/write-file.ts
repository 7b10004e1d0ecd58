import { chmodSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { diskError, statOf } from "./disk.js";

/** Replaces a regular file in one step, so that a crash leaves the old content or the new. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    const existing = statOf(path);
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if (existing && !existing.isFile()) return writeFileSync(path, content);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(temporary, content, { flag: "wx" });
    if (existing) chmodSync(temporary, Number(existing.mode));
    renameSync(temporary, path);
  } catch (error) {
    if (statOf(temporary)) rmSync(temporary);
    throw diskError("write", path, error);
  }
}
