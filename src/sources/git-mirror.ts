import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { beginStage } from "../model/progress.js";
import { git, GitError } from "./git-process.js";
import { isCommitId } from "./git-refs.js";
import { GitRepository } from "./git-repository.js";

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
/** The largest depth is git's way to say "no limit". */
const EXTENTS = { 1: "--depth=1", all: `--depth=${2 ** 31 - 1}`, graph: "--filter=tree:0" };

export interface Remote {
  url: string;
  token: string;
  /** More variables for the git that talks to the remote. */
  env?: NodeJS.ProcessEnv;
  retryMs?: number;
}

/** The variables that give git these settings, after those that the environment already gives it. */
function settingsEnv(settings: Record<string, string>): NodeJS.ProcessEnv {
  let count = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const env: NodeJS.ProcessEnv = {};
  for (const [key, value] of Object.entries(settings)) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return { ...env, GIT_CONFIG_COUNT: String(count) };
}

/**
 * A disposable repository that fetches commits by id. Nothing is ever checked out, yet it is not bare, since
 * `safe.bareRepository=explicit` makes git refuse those.
 */
export class GitMirror extends GitRepository {
  private readonly env: NodeJS.ProcessEnv;

  constructor(
    folder: string,
    private readonly origin: Remote,
  ) {
    super(folder);
    const { url, token, env } = origin;
    // The token travels in the environment, which is neither on disk nor in a process list.
    const settings = {
      [`http.${url}.extraHeader`]: `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`,
      "remote.origin.url": url,
      "credential.helper": "",
      "http.lowSpeedLimit": "1",
      "http.lowSpeedTime": "30",
      "gc.auto": "0",
      "maintenance.auto": "false",
    };
    this.env = { ...env, ...settingsEnv(settings) };
  }

  private get exists(): boolean {
    return existsSync(join(this.root, ".git", "HEAD"));
  }

  present(commits: readonly string[]): Promise<string[]> {
    return this.exists ? commitsPresent(this.root, commits) : Promise.resolve([]);
  }

  /** Git fetches only between repositories of one hash function. The remote's shows in its ids, whatever git's default is. */
  private async create(commit: string | undefined): Promise<void> {
    if (this.exists) return;
    mkdirSync(this.root, { recursive: true });
    const format = commit?.length === 64 ? "sha256" : "sha1";
    await git(this.root, ["init", "--quiet", "--template=", `--object-format=${format}`]);
  }

  private async remote(args: readonly string[], input?: string): Promise<Buffer> {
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
        await sleep((this.origin.retryMs ?? 500) * attempt);
      }
    }
  }

  /**
   * False if the remote refuses any of the commits or refs. Each is kept under a ref, so that later fetches are small.
   * `graph` gets every ancestor and no file, and so belongs in a mirror from which no snapshot is taken.
   */
  async fetch(wanted: readonly string[], extent: keyof typeof EXTENTS): Promise<boolean> {
    const refspecs = wanted.map((name) => `+${name}:refs/fetched/${name}\n`).join("");
    beginStage("Fetching commits");
    await this.create(wanted.find(isCommitId));
    try {
      await this.remote(
        [
          "fetch",
          "--quiet",
          "--no-tags",
          "--no-recurse-submodules",
          "--no-write-fetch-head",
          EXTENTS[extent],
          "--stdin",
          "origin",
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
    mkdirSync(this.root, { recursive: true });
    const lines = (await this.remote(["ls-remote", this.origin.url, pattern])).toString().split("\n").filter(Boolean);
    return new Map(lines.map((line) => line.split("\t") as [string, string]));
  }
}
