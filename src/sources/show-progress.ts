import { fstatSync, writeSync } from "node:fs";
import { watchProgress, type Stage } from "../model/progress.js";

const STANDARD_ERROR = 2;
const QUIET_MS = 2000;
const MANY_ITEMS = 100;
const ERASE_LINE = "\r\x1b[K";

/** A terminal's one line is drawn again and again. A log gets a new line now and then. */
const PAUSE_MS = { terminal: 100, log: 10_000 };
const SET_BY_CI = ["CI", "GITHUB_ACTIONS", "TF_BUILD", "JENKINS_URL", "TEAMCITY_VERSION"];

export interface Display {
  kind: keyof typeof PAUSE_MS;
  write(text: string): void;
  /** The time in milliseconds. */
  now(): number;
}

/** Progress is written at once, since a busy process would not empty a stream, and a failure to show it is no failure of the job. */
function write(text: string): void {
  try {
    writeSync(STANDARD_ERROR, text);
  } catch {
    return;
  }
}

/** Standard error, unless it goes to a file or a program outside CI. */
function standardError(): Display | undefined {
  const { env } = process;
  const isTerminal = fstatSync(STANDARD_ERROR).isCharacterDevice() && process.stderr.isTTY;
  const isCi = SET_BY_CI.some((name) => !["", "0", "false"].includes(env[name] ?? ""));
  if (!isTerminal && !isCi) return undefined;
  return { kind: isCi || env.TERM === "dumb" ? "log" : "terminal", write, now: Date.now };
}

/** Does a job, and shows how far it is once it has lasted two seconds. The job must print nothing itself. */
export async function withProgress<T>(job: () => Promise<T>, display = standardError()): Promise<T> {
  if (!display) return job();
  const start = display.now();
  let due = start + QUIET_MS;
  let stage: Stage = { doing: "Working", done: 0 };
  const show = (): void => {
    const now = display.now();
    if (now < due) return;
    due = now + PAUSE_MS[display.kind];
    const { doing, done, total = 0 } = stage;
    const line = `${doing}${total > 1 ? `: ${done} of ${total}` : ""} (${Math.floor((now - start) / 1000)} s)`;
    display.write(display.kind === "log" ? `cardwarden: ${line}\n` : ERASE_LINE + line);
  };

  // The timer serves while the job waits for git or GitHub. While it computes, no timer runs, and its stages call in.
  const timer = setInterval(show, 250).unref();
  watchProgress((latest) => {
    // A small stage inside another one, such as the files of one commit of many, would only make the line flicker.
    if (stage.done >= (stage.total ?? 0) || (latest.total ?? 0) >= MANY_ITEMS) stage = latest;
    show();
  });
  try {
    return await job();
  } finally {
    clearInterval(timer);
    watchProgress(undefined);
    if (display.kind === "terminal" && due > start + QUIET_MS) display.write(ERASE_LINE);
  }
}
