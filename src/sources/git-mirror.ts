import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { git, GitError } from "./git-process.js";
import { GitRepository } from "./git-repository.js";

export const isCommitId = (text: string): boolean => /^[0-9a-f]{40}(?:[0-9a-f]{24})?$/.test(text);

/** Which of these commits a repository has. */
export async function commitsPresent(folder: string, commits: readonly string[]): Promise<string[]> {
  if (commits.length === 0) return [];
  const output = await git(folder, ["cat-file", "--batch-check=%(objecttype)"], {
    input: commits.map((commit) => `${commit}\n`).join(""),
  });
  const types = output.toString().split("\n");
  return commits.filter((_, index) => types[index] === "commit");
}

const NO_SUCH_COMMIT = /not our ref|couldn't find remote ref|unadvertised object|no such remote ref/;
const ATTEMPTS = 3;
const FETCH_LIMIT_MS = 240_000;
/** Git's way to say "no limit". */
const WHOLE_HISTORY = 2 ** 31 - 1;

/** A disposable bare repository that fetches commits by id. Nothing is ever checked out. */
export class GitMirror extends GitRepository {
  private readonly env: NodeJS.ProcessEnv;

  constructor(
    folder: string,
    private readonly url: string,
    token: string,
    private readonly retryMs = 500,
  ) {
    super(folder);
    // The token travels in the environment, which is neither on disk nor in a process list.
    const settings = {
      [`http.${url}.extraHeader`]: `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`,
      "credential.helper": "",
      "http.lowSpeedLimit": "1",
      "http.lowSpeedTime": "30",
      "gc.auto": "0",
      "maintenance.auto": "false",
    };
    const entries = Object.entries(settings);
    this.env = { GIT_CONFIG_COUNT: String(entries.length) };
    for (const [index, [key, value]] of entries.entries())
      Object.assign(this.env, { [`GIT_CONFIG_KEY_${index}`]: key, [`GIT_CONFIG_VALUE_${index}`]: value });
  }

  private get exists(): boolean {
    return existsSync(join(this.root, "HEAD"));
  }

  present(commits: readonly string[]): Promise<string[]> {
    return this.exists ? commitsPresent(this.root, commits) : Promise.resolve([]);
  }

  private async remote(args: readonly string[], input?: string): Promise<Buffer> {
    if (!this.exists) {
      mkdirSync(this.root, { recursive: true });
      await git(this.root, ["init", "--quiet", "--bare", "--template="]);
    }
    for (let attempt = 1; ; attempt++) {
      try {
        return await git(this.root, args, { env: this.env, input, timeoutMs: FETCH_LIMIT_MS });
      } catch (error) {
        if (
          !(error instanceof GitError) ||
          error.status === null ||
          NO_SUCH_COMMIT.test(error.stderr) ||
          attempt === ATTEMPTS
        )
          throw error;
        await sleep(this.retryMs * attempt);
      }
    }
  }

  /** False if the remote refuses any of the commits or refs. Each is kept under a ref, so that later fetches are small. */
  async fetch(wanted: readonly string[], depth: 1 | "all"): Promise<boolean> {
    const refspecs = wanted.map((name) => `+${name}:refs/fetched/${name}\n`).join("");
    try {
      await this.remote(
        [
          "fetch",
          "--quiet",
          "--no-tags",
          "--no-recurse-submodules",
          "--no-write-fetch-head",
          `--depth=${depth === "all" ? WHOLE_HISTORY : 1}`,
          "--stdin",
          this.url,
        ],
        refspecs,
      );
      return true;
    } catch (error) {
      if (error instanceof GitError && NO_SUCH_COMMIT.test(error.stderr)) return false;
      throw error;
    }
  }

  /** The remote's refs that match a pattern, by the commit that each names. */
  async refsLike(pattern: string): Promise<Map<string, string>> {
    const lines = (await this.remote(["ls-remote", this.url, pattern])).toString().split("\n").filter(Boolean);
    return new Map(lines.map((line) => line.split("\t") as [string, string]));
  }
}
