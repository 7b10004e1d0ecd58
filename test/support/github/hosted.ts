import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { ACTION, runNode, scratchFolder } from "../process.js";
import { Repo } from "../repo.js";
import { nextId, userOf } from "./routes.js";
import { GitHubServer } from "./server.js";

export async function startGitHub() {
  const server = await new GitHubServer().start();
  onTestFinished(() => server.stop());
  return server;
}

/** A repository on the local GitHub, and the things that people do to one. `reviewer` and `second` can write to it. */
export class Hosted extends Repo {
  private clock = Date.now() - 3_600_000;

  constructor(
    public server,
    files,
    public name = "acme/agents",
    hash = undefined,
  ) {
    super(undefined, hash);
    this.state = server.addRepository(name, this.folder);
    Object.assign(this.state.permissions, { requester: "write", reviewer: "write", second: "write" });
    this.commit({ "README.md": "Agents\n", ...files });
  }

  static async create(files, hash) {
    return new Hosted(await startGitHub(), files, undefined, hash);
  }

  now() {
    return new Date((this.clock += 1000)).toISOString();
  }

  /** Commits on a pull request's head, as a fork would: no branch of this repository has it. */
  push(pull, files, options) {
    return this.onHeadOf(pull, () => this.commit(files, options));
  }

  onHeadOf(pull, work) {
    this.git("checkout", "-q", "--detach", pull.head.sha);
    work();
    pull.head = { sha: this.git("rev-parse", "HEAD") };
    this.git("update-ref", `refs/pull/${pull.number}/head`, pull.head.sha);
    this.git("checkout", "-q", "main");
    return pull.head.sha;
  }

  openPull(files, fields = {}) {
    const { pulls } = this.state;
    const pull = {
      number: pulls.length + 1,
      state: "open",
      user: userOf("requester"),
      base: { ref: "main" },
      head: { sha: this.git("rev-parse", "main") },
      reviews: [],
      timeline: [],
      ...fields,
    };
    pulls.push(pull);
    this.onHeadOf(pull, () => files && this.commit(files));
    return pull;
  }

  review(pull, login = "reviewer", state = "APPROVED") {
    const review = { id: nextId(), user: userOf(login), state, commit_id: pull.head.sha, submitted_at: this.now() };
    pull.reviews.push(review);
    return review;
  }

  /** A merge commit of `commit` onto the checked-out one. */
  mergeCommit(commit, login = "requester") {
    this.git("-c", `user.email=${login}@users.noreply.github.com`, "merge", "-q", "--no-ff", "-m", "Merge", commit);
    return this.git("rev-parse", "HEAD");
  }

  merge(pull) {
    return Object.assign(pull, {
      state: "closed",
      merged_at: this.now(),
      merge_commit_sha: this.mergeCommit(pull.head.sha),
    }).merge_commit_sha;
  }

  statusOf(sha) {
    return this.state.statuses.findLast((status) => status.sha === sha)?.state;
  }

  /** Runs the bundled Action as a runner would. */
  async action(event, payload, { inputs = {}, workspace = scratchFolder() } = {}) {
    const temp = scratchFolder();
    const files = { GITHUB_EVENT_PATH: JSON.stringify(payload), GITHUB_OUTPUT: "", GITHUB_STEP_SUMMARY: "" };
    const env = {
      GITHUB_API_URL: this.server.apiUrl,
      GITHUB_SERVER_URL: this.server.url,
      GITHUB_REPOSITORY: this.name,
      GITHUB_EVENT_NAME: event,
      GITHUB_WORKSPACE: workspace,
      GITHUB_RUN_ID: "7",
    };
    for (const [name, content] of Object.entries(files)) writeFileSync((env[name] = join(temp, name)), content);
    for (const [name, value] of Object.entries({ token: "test-token", ...inputs }))
      env[`INPUT_${name.toUpperCase()}`] = value;
    const result = await runNode([ACTION], { cwd: workspace, env });
    const outputs = [...readFileSync(env.GITHUB_OUTPUT, "utf8").matchAll(/^([\w-]+)<<.*\r?\n(.*)/gm)].map(
      ([, name, value]) => [name, value],
    );
    const read = (path) => existsSync(join(workspace, path)) && JSON.parse(readFileSync(join(workspace, path), "utf8"));
    return {
      ...result,
      outputs: Object.fromEntries(outputs),
      summary: readFileSync(env.GITHUB_STEP_SUMMARY, "utf8"),
      read,
    };
  }

  actionOn(pull, options, event = "pull_request") {
    return this.action(event, { pull_request: { number: pull.number, head: pull.head } }, options);
  }
}
