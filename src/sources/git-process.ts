import { spawn } from "node:child_process";
import type { Writable } from "node:stream";
import { CardwardenError } from "../model/errors.js";
import { oneLine, shorten } from "../text/words.js";

export interface GitOptions {
  input?: string;
  /** Takes the open standard input, in place of `input`, and must end it. */
  feed?: (input: Writable) => void;
  env?: NodeJS.ProcessEnv;
  /** Takes the output as it comes, in place of the result. */
  onData?: (chunk: Buffer) => void;
  timeoutMs?: number;
}

export class GitError extends CardwardenError {
  constructor(
    command: string,
    readonly status: number | null,
    readonly stderr: string,
  ) {
    super(`git ${command} failed: ${shorten(oneLine(stderr.trim()), 500) || "it was stopped before it finished"}`);
  }
}

// Replacement refs could show a tree that is not the commit's, and a file-system monitor is a program named in a file.
const SAFE_FLAGS = ["--no-replace-objects", "--no-optional-locks", "-c", "core.fsmonitor=false"];

function spawnGit(
  folder: string,
  args: readonly string[],
  { input, feed, env, onData, timeoutMs }: GitOptions = {},
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const child = spawn("git", [...SAFE_FLAGS, "-C", folder, ...args], {
      env: { ...process.env, LC_ALL: "C", GIT_TERMINAL_PROMPT: "0", ...env },
      windowsHide: true,
    });
    const output: Buffer[] = [];
    let stderr = "";
    // Git's helpers can outlive it and hold its pipes open, so a time-out does not wait for them.
    const stop = (error: Error): void => {
      child.kill();
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      reject(error);
    };
    const timer =
      timeoutMs === undefined
        ? undefined
        : setTimeout(
            () => stop(new GitError(args[0] ?? "", null, `no answer within ${timeoutMs / 1000} seconds`)),
            timeoutMs,
          );
    child.stdout.on("data", (chunk: Buffer) => {
      try {
        if (onData) onData(chunk);
        else output.push(chunk);
      } catch (error) {
        stop(error as Error);
      }
    });
    child.stderr.on("data", (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-4000)));
    // If git exits early, its status tells why.
    child.stdin.on("error", () => {});
    if (feed) feed(child.stdin);
    else child.stdin.end(input);
    child.on("error", (error) =>
      reject(new CardwardenError(`git could not be started (${error.message}). Install it and put it on the PATH.`)),
    );
    child.on("close", (status) => {
      clearTimeout(timer);
      if (status === 0) resolve(Buffer.concat(output));
      else reject(new GitError(args[0] ?? "", status, stderr));
    });
  });
}

/** The first release that takes settings from the environment, which is how a token reaches it. */
const OLDEST_GIT = [2, 31] as const;
let version: Promise<Buffer> | undefined;

/** Asks git once for its version. */
export async function assertGitIsRecent(): Promise<void> {
  const answer = await (version ??= spawnGit(".", ["version"])).catch((error: unknown) => {
    version = undefined;
    throw error;
  });
  const [found, major, minor] = /(\d+)\.(\d+)\S*/.exec(answer.toString()) ?? [];
  if ((Number(major) - OLDEST_GIT[0] || Number(minor) - OLDEST_GIT[1]) < 0)
    throw new CardwardenError(
      `This git is ${found}, and cardwarden needs ${OLDEST_GIT.join(".")} or later. Upgrade git.`,
    );
}

/** Runs git with no shell between, and gives its output. A git that is too old is named before any failure that it causes. */
export async function git(folder: string, args: readonly string[], options?: GitOptions): Promise<Buffer> {
  const [recent, output] = await Promise.allSettled([assertGitIsRecent(), spawnGit(folder, args, options)]);
  if (recent.status === "rejected") throw recent.reason;
  if (output.status === "rejected") throw output.reason;
  return output.value;
}

/** For a command whose status 1 means "there is none". */
export async function gitLine(
  folder: string,
  args: readonly string[],
  options?: GitOptions,
): Promise<string | undefined> {
  try {
    return (await git(folder, args, options)).toString().replace(/\n$/, "");
  } catch (error) {
    if (error instanceof GitError && error.status === 1) return undefined;
    throw error;
  }
}
