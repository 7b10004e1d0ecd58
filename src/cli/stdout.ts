import { fstatSync, writeSync } from "node:fs";

const STANDARD_OUTPUT = 1;

export const isTerminal = (): boolean => fstatSync(STANDARD_OUTPUT).isCharacterDevice() && process.stdout.isTTY;

/** A reader that stops early, as `head` does, is no failure of ours. */
const isHangUp = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === "EPIPE";

let streaming = false;

/** Writes to standard output. Files and pipes are written directly, since `process.stdout` is slow to set up. */
export function print(content: string | Uint8Array): void {
  let rest = typeof content === "string" ? Buffer.from(content) : content;
  try {
    if (!streaming && !isTerminal()) while (rest.length > 0) rest = rest.subarray(writeSync(STANDARD_OUTPUT, rest));
  } catch (error) {
    if (isHangUp(error)) return;
    // A full pipe that does not block: the stream knows how to wait for it.
    if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
  }
  if (rest.length === 0) return;
  if (!streaming) process.stdout.on("error", (error) => isHangUp(error) || process.exit(2));
  streaming = true;
  process.stdout.write(rest);
}
