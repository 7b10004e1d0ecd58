import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CardwardenError } from "../model/errors.js";
import type { JudgeOptions } from "../model/options.js";
import type { ParentSource } from "../model/parents.js";
import { smallReadsEnded } from "../sources/git-blobs.js";
import { GitMirror } from "../sources/git-mirror.js";
import { gitLine } from "../sources/git-process.js";
import { isShallow } from "../sources/git-refs.js";
import { GitRepository } from "../sources/git-repository.js";
import { Api, type Timing } from "./api.js";
import { parentsOn, type ParentAccess } from "./parents.js";
import { gitProxyEnv } from "./proxy.js";
import { RemoteRepository, type Checkout } from "./remote-repository.js";

export interface SessionOptions extends Pick<JudgeOptions, "failOn" | "now"> {
  token: string;
  /** `owner/name`. */
  name: string;
  /** These default to `GITHUB_API_URL` and `GITHUB_SERVER_URL`, and then to github.com. */
  apiUrl?: string;
  serverUrl?: string;
  /** The policy's path, if it is not the usual one. */
  config?: string;
  /** How to read the policies of other repositories, and with which token if not the session's own. */
  parents?: ParentAccess & { token?: string };
  /** A folder that may hold a clone. It is only read. */
  checkout?: string;
  /** Where fetched commits are kept between sessions. No two sessions may use one at the same time. */
  cache?: string;
  timing?: Partial<Timing>;
}

/** One token's view of one repository, for one job. */
export interface Session {
  api: Api;
  repository: RemoteRepository;
  /** The repository's page. */
  webUrl: string;
  settings: Pick<SessionOptions, "config" | "failOn" | "now"> & { parents?: ParentSource };
}

async function checkoutAt(folder: string | undefined): Promise<Checkout | undefined> {
  if (!folder || !existsSync(join(folder, ".git"))) return undefined;
  try {
    // A partial clone has commits without their files, and would fetch them one by one.
    if (await gitLine(folder, ["config", "--get-regexp", "^(remote\\..*\\.promisor|extensions\\.partialclone)$"]))
      return undefined;
    return {
      repository: new GitRepository(folder),
      shallow: await isShallow(folder),
    };
  } catch (error) {
    // A fault of git itself comes up again in the fetch, where it can be published.
    if (error instanceof CardwardenError) return undefined;
    throw error;
  }
}

const withoutSlash = (url: string): string => url.replace(/\/$/, "");

export async function withSession<T>(options: SessionOptions, work: (session: Session) => Promise<T>): Promise<T> {
  const { token, name, timing, cache, config, failOn, now } = options;
  const apiUrl = withoutSlash(options.apiUrl || process.env.GITHUB_API_URL || "https://api.github.com");
  const api = new Api(apiUrl, token, name, timing);
  const access = options.parents;
  const parents = access && parentsOn(access.token ? new Api(apiUrl, access.token, name, timing) : api, access);
  const webUrl = `${withoutSlash(options.serverUrl || process.env.GITHUB_SERVER_URL || "https://github.com")}/${name}`;
  const folder = cache ?? mkdtempSync(join(tmpdir(), "cardwarden-"));
  try {
    const remote = { url: `${webUrl}.git`, token, env: gitProxyEnv(webUrl), retryMs: timing?.retryMs };
    const repository = new RemoteRepository(
      api,
      new GitMirror(join(folder, "files"), remote),
      new GitMirror(join(folder, "graph"), remote),
      await checkoutAt(options.checkout),
    );
    return await work({ api, repository, webUrl, settings: { config, failOn, now, parents } });
  } finally {
    await smallReadsEnded(folder);
    if (!cache) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
