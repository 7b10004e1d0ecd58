import { onTestFinished } from "vitest";
import { PROMOTION, RAIL, rail } from "../support/cards.js";
import { LocalApp } from "../support/github/app.js";
import { BotProcess } from "../support/github/bot-process.js";
import { Hosted, startGitHub } from "../support/github/hosted.js";
import { CLEAN_ENV, CLI, scratchFolder } from "../support/process.js";

export const promoted = { [RAIL]: rail(PROMOTION) };
export const unbumped = { [RAIL]: rail({ "/job": "Prepare a refund." }) };
export const reworded = (job = "Prepare a refund.") => ({ [RAIL]: rail({ "/job": job, "/version": "1.1" }) });

/** A local GitHub with the App installed on one repository, and the bot that serves it. */
export class World {
  cacheFolder = scratchFolder();

  constructor(public server) {
    this.app = new LocalApp(server);
    this.repo = this.addRepository("acme/agents");
  }

  static async create() {
    return new World(await startGitHub());
  }

  static async withBot(env) {
    const world = await World.create();
    await world.start(env);
    return world;
  }

  addRepository(name, installation = 1) {
    this.app.install(installation, name);
    return Object.assign(new Hosted(this.server, { [RAIL]: rail() }, name), { installation });
  }

  /** Starts a bot, and waits for its first sweep and the jobs of it. */
  async start(env) {
    const bot = (this.bot = new BotProcess(CLI, this.server, { ...CLEAN_ENV, CACHE_DIR: this.cacheFolder, ...env }));
    onTestFinished(() => bot.stop("SIGKILL"));
    return (await bot.listening()).idle();
  }

  async restart(env) {
    await this.bot.stop("SIGKILL");
    return this.start(env);
  }

  deliver(event, payload, { name, installation } = this.repo) {
    const repository = { full_name: name, default_branch: "main" };
    return this.bot.deliver(event, { ...payload, repository, installation: { id: installation } });
  }

  announce({ number, head }, repo) {
    return this.deliver("pull_request", { action: "synchronize", pull_request: { number, head } }, repo);
  }

  /** Delivers, waits for the work, and gives the conclusion. */
  async judge(pull, repo) {
    await this.announce(pull, repo);
    await this.bot.idle();
    return this.conclusionOf(pull);
  }

  conclusionOf(pull) {
    return this.app.conclusionOf(pull.head.sha);
  }

  /** Keeps the first request that matches waiting until `release` is called. */
  hold(pattern) {
    const held = {};
    const released = new Promise((resolve) => (held.release = resolve));
    held.reached = new Promise((resolve) => {
      this.server.intercept = (line) => {
        if (!pattern.test(line)) return undefined;
        this.server.intercept = () => undefined;
        resolve();
        return released;
      };
    });
    return held;
  }

  /** Puts a pull request into the merge queue. */
  enqueue(pull) {
    const { repo } = this;
    const base = repo.git("rev-parse", "main");
    repo.git("checkout", "-q", "--detach", "main");
    const [head, ref] = [
      repo.mergeCommit(pull.head.sha),
      `refs/heads/gh-readonly-queue/main/pr-${pull.number}-${base}`,
    ];
    repo.git("update-ref", ref, head);
    repo.git("checkout", "-q", "main");
    return { head_sha: head, head_ref: ref, base_sha: base, base_ref: "refs/heads/main" };
  }
}
