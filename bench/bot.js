// Sends 1,000 signed deliveries over 100 pull requests in 10 repositories to the built bot, against the local GitHub.
// Usage: node bench/bot.js [path to cli.js]. It reads memory from /proc, and so needs Linux.
import { execFileSync, fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";
import { LocalApp } from "../test/support/github/app.js";
import { BotProcess, sign } from "../test/support/github/bot-process.js";
import { nextId, userOf } from "../test/support/github/routes.js";
import { GitHubServer } from "../test/support/github/server.js";

const [REPOSITORIES, PULLS_EACH, DELIVERIES_EACH, CARDS_EACH] = [10, 10, 10, 20];
/** A real pull-request delivery has about this size. */
const PADDING = "x".repeat(25_000);
const SCENARIOS = {
  steady: { perSecond: 50 },
  burst: { atOnce: 10 },
  "kill -9": { perSecond: 50, kill: true },
};
const CLI = resolve(process.argv[2] ?? fileURLToPath(new URL("../dist/cli.js", import.meta.url)));
const ENV = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: "/dev/null" };

const card = (name, fields) =>
  stringify({
    rail: name,
    version: "1.0",
    agent: "Invoice drafter",
    function: "Billing",
    level: "L2",
    risk: "medium",
    job: "Prepare one invoice for a shipped order.",
    trigger: "A clerk marks an order as shipped.",
    data_scope: "The order and its price list.",
    tool_scope: { read: "get_order", propose: "draft_invoice", execute: "None." },
    output_contract: "An invoice with its amount and the order number.",
    gate: "The billing lead approves each invoice, never the person who asked for it. On timeout it is dropped.",
    limits: "Up to 500 EUR an invoice and 40 invoices a day.",
    ledger: "Each draft and decision is written to the billing log.",
    evaluation: "Fifty closed orders are replayed every month.",
    main_metric: "Invoices approved without correction.",
    owner: "Billing manager",
    kill_switch:
      "Disable the invoices flag. Two corrections in an hour pause the rail. Open drafts go back to the queue.",
    never: "Never change a price.",
    where_it_runs: "A model hosted in our own cloud account.",
    ...fields,
  });
const PROMOTION = {
  version: "1.1",
  level: "L3",
  tool_scope: { read: "get_order", propose: "draft_invoice", execute: "send_invoice" },
};
/** Every pull request opens with a fault, and then takes one of these turns. */
const ENDINGS = [
  { fields: { job: "Prepare an invoice.", version: "1.1" }, conclusion: "success" },
  { fields: { job: "Prepare the invoice." }, conclusion: "failure" },
  { fields: PROMOTION, conclusion: "action_required" },
  { fields: PROMOTION, approved: true, conclusion: "success" },
];

/** Gives each pull request's two commits, and how it must end. */
function buildRepository(folder, name) {
  mkdirSync(folder);
  const identity = ["-c", "user.name=requester", "-c", "user.email=requester@users.noreply.github.com"];
  const git = (...args) =>
    execFileSync("git", [...identity, ...args], { cwd: folder, env: ENV, encoding: "utf8" }).trim();
  const write = (index, fields) => writeFileSync(join(folder, `${index}.rail.yaml`), card(`rail-${index}`, fields));
  const commit = () => (git("add", "-A"), git("commit", "-qm", name), git("rev-parse", "HEAD"));
  git("init", "-q", "--template=", "-b", "main");
  for (let index = 0; index < CARDS_EACH; index++) write(index);
  commit();
  return Array.from({ length: PULLS_EACH }, (_, index) => {
    const ending = ENDINGS[index % ENDINGS.length];
    git("checkout", "-q", "--detach", "main");
    const [first, last] = [{ job: "Prepare invoices." }, ending.fields].map(
      (fields) => (write(index, fields), commit()),
    );
    git("update-ref", `refs/pull/${index + 1}/head`, last);
    return { ...ending, name, folder, number: index + 1, first, last };
  });
}

/** Moves a pull request on, and gives the delivery for that round. Most are duplicates, and some name the old head. */
function advance({ number, first, last, approved, name }, round, repository) {
  if (round === 0)
    repository.pulls.push({
      number,
      state: "open",
      user: userOf("requester"),
      base: { ref: "main" },
      head: { sha: first },
      reviews: [],
      timeline: [],
    });
  const pull = repository.pulls.find((candidate) => candidate.number === number);
  const pushRound = 3 + (number % 6);
  const isReview = approved && round === pushRound + 1;
  if (round === pushRound) pull.head = { sha: last };
  if (isReview)
    pull.reviews.push({
      id: nextId(),
      user: userOf("reviewer"),
      state: "APPROVED",
      commit_id: last,
      submitted_at: new Date().toISOString(),
    });
  const payload = {
    action: isReview ? "submitted" : round === 0 ? "opened" : "synchronize",
    pull_request: { number, head: { sha: round % 3 === 0 ? first : pull.head.sha } },
    repository: { full_name: name },
    installation: { id: 1 },
  };
  return { event: isReview ? "pull_request_review" : "pull_request", payload };
}

/** The clock runs in a process of its own, so that the local GitHub's work does not count as the bot's. */
function serveAsSender() {
  const agent = new Agent({ keepAlive: true });
  process.on("disconnect", () => agent.destroy());
  process.on("message", ({ id, url, event, payload }) => {
    const body = JSON.stringify({ ...payload, padding: PADDING });
    const headers = { "x-github-event": event, "x-github-delivery": randomUUID(), "x-hub-signature-256": sign(body) };
    const started = performance.now();
    const report = (status) => process.send({ id, status, ms: performance.now() - started });
    request(`${url}/api/github/webhooks`, { method: "POST", headers, agent }, (response) =>
      response.resume().on("end", () => report(response.statusCode)),
    )
      .on("error", () => report(0))
      .end(body);
  });
  process.send({ id: "ready" });
}

async function startSender() {
  const child = fork(fileURLToPath(import.meta.url), { env: { BENCH_SENDER: "1" } });
  const waiting = new Map();
  child.on("message", (result) => waiting.get(result.id)(result));
  await new Promise((ready) => waiting.set("ready", ready));
  const send = (delivery) =>
    new Promise((answered) => {
      const id = waiting.size;
      waiting.set(id, answered);
      child.send({ id, ...delivery });
    });
  return { send, stop: () => child.disconnect() };
}

/** Zero for a process that has just ended. */
function megabytes(pid, file, field) {
  try {
    return Number(new RegExp(`^${field}:\\s*(\\d+)`, "m").exec(readFileSync(`/proc/${pid}/${file}`, "utf8"))[1]) / 1024;
  } catch {
    return 0;
  }
}

function familyOf(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return [pid, ...children.flatMap(familyOf)];
  } catch {
    return [pid];
  }
}

async function measure(plans, cacheFolder, { perSecond, atOnce, kill }) {
  const server = await new GitHubServer().start();
  const app = new LocalApp(server);
  for (const { name, folder } of plans.filter(({ number }) => number === 1)) {
    server.addRepository(name, folder).permissions.reviewer = "write";
    app.install(1, name);
  }
  const start = () => new BotProcess(CLI, server, { ...ENV, CACHE_DIR: cacheFolder });
  const sender = await startSender();
  const load = loadavg()[0];
  let bot = start();
  let { url } = await (await bot.listening()).idle();

  const memory = { bot: 0, withGit: 0 };
  const sample = () => {
    const { pid } = bot.child;
    const helpers = familyOf(pid)
      .slice(1)
      .reduce((sum, child) => sum + megabytes(child, "smaps_rollup", "Pss"), 0);
    memory.bot = Math.max(memory.bot, megabytes(pid, "status", "VmHWM"));
    memory.withGit = Math.max(memory.withGit, megabytes(pid, "smaps_rollup", "Pss") + helpers);
  };
  const sampler = setInterval(sample, 250);
  async function restart() {
    sample();
    await bot.stop("SIGKILL");
    ({ url } = await (bot = start()).listening());
  }

  const total = plans.length * DELIVERIES_EACH;
  const started = performance.now();
  const answers = [];
  let restarted;
  function sendNext() {
    const index = answers.length;
    if (kill && index === total / 2) restarted = restart();
    // A step of 37 visits every pull request once a round, and mixes the repositories.
    const plan = plans[(index * 37) % plans.length];
    const delivery = advance(plan, Math.floor(index / plans.length), server.repositories.get(plan.name));
    return (answers[index] = sender.send({ url, ...delivery }));
  }
  async function keepSending() {
    while (answers.length < total)
      if (atOnce) await sendNext();
      else if (performance.now() - started >= (answers.length * 1000) / perSecond) void sendNext();
      else await sleep(2);
  }
  await Promise.all(Array.from({ length: atOnce ?? 1 }, keepSending));
  const times = (await Promise.all(answers))
    .flatMap(({ status, ms }) => (status === 202 ? ms : []))
    .sort((a, b) => a - b);
  await restarted;
  await bot.idle();
  const seconds = (performance.now() - started) / 1000;
  sample();
  clearInterval(sampler);
  sender.stop();
  await bot.stop("SIGTERM");
  await server.stop();

  const percentile = (share) => Number(times[Math.ceil(times.length * share) - 1].toFixed(1));
  const commentsOn = ({ name, number }) =>
    server.repositories.get(name).comments.filter((comment) => comment.number === number);
  return {
    "load before": load,
    acknowledged: times.length,
    "median ms": percentile(0.5),
    "p99 ms": percentile(0.99),
    "slowest ms": percentile(1),
    "right verdict": plans.filter(({ last, conclusion }) => app.conclusionOf(last) === conclusion).length,
    "one comment": plans.filter(
      (plan) => commentsOn(plan).length === 1 && commentsOn(plan)[0].body.includes(plan.last.slice(0, 7)),
    ).length,
    "peak MB": Math.round(memory.bot),
    "with git MB": Math.round(memory.withGit),
    "settled after s": Math.round(seconds),
    "API requests": server.requests.length,
  };
}

async function main() {
  const scratch = mkdtempSync(join(tmpdir(), "cardwarden-bench-"));
  try {
    const plans = Array.from({ length: REPOSITORIES }, (_, index) =>
      buildRepository(join(scratch, String(index)), `acme/agents-${index}`),
    ).flat();
    console.log(`Node ${process.version}, ${availableParallelism()} cores`);
    const results = {};
    for (const [name, scenario] of Object.entries(SCENARIOS)) {
      const result = await measure(plans, join(scratch, "cache"), scenario);
      for (const [figure, value] of Object.entries(result)) (results[figure] ??= {})[name] = value;
      const targets = {
        // What is sent while no bot runs is lost, as it would be on GitHub.
        "all acknowledged": scenario.kill || result.acknowledged === plans.length * DELIVERIES_EACH,
        "99% within 100 ms": result["p99 ms"] <= 100,
        "right verdicts": result["right verdict"] === plans.length,
        "one comment each": result["one comment"] === plans.length,
        "under 300 MB": Math.max(result["peak MB"], result["with git MB"]) < 300,
      };
      const missed = Object.keys(targets).filter((target) => !targets[target]);
      console.log(`${name}: ${missed.length > 0 ? `missed ${missed.join(", ")}` : "met every target"}`);
      if (missed.length > 0) process.exitCode = 1;
    }
    console.table(results);
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

if (process.env.BENCH_SENDER) serveAsSender();
else await main();
