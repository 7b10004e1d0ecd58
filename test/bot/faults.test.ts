import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rail } from "../support/cards.js";
import { PRIVATE_KEY } from "../support/github/app.js";
import { sign, WEBHOOK_SECRET } from "../support/github/bot-process.js";
import { reworded, unbumped, World } from "./world.js";

const cachedRepositories = ({ cacheFolder }) =>
  readdirSync(cacheFolder, { recursive: true }).filter((path) => /[/\\]HEAD$/.test(path));

test("only a signed JSON object of a fair size is taken", async () => {
  const { bot, server } = await World.withBot();
  const post = (body, signature = sign(body)) =>
    bot.post(body, { "x-github-event": "ping", "x-hub-signature-256": signature });
  const huge = " ".repeat(26 * 2 ** 20);
  server.requests.length = 0;
  expect({
    ping: await post('{"zen":"é"}'),
    unsigned: await bot.post("{}", { "x-github-event": "ping" }),
    otherSecret: await post("{}", sign("{}", "another")),
    shortSignature: await post("{}", "sha256=é"),
    unsignedAndBroken: await post("{", sign("{}")),
    empty: await post(""),
    broken: await post("{"),
    noObject: await post("null"),
    huge: await post(huge),
    hugeWithNoLength: await post(new Blob([huge]).stream(), sign(huge)),
    get: (await fetch(`${bot.url}/api/github/webhooks`)).status,
    elsewhere: (await fetch(`${bot.url}/other`)).status,
    health: (await fetch(`${bot.url}/healthz`)).status,
  }).toEqual({
    ping: 200,
    unsigned: 401,
    otherSecret: 401,
    shortSignature: 401,
    unsignedAndBroken: 401,
    empty: 401,
    broken: 400,
    noObject: 400,
    huge: 413,
    hugeWithNoLength: 413,
    get: 405,
    elsewhere: 404,
    health: 200,
  });
  expect(server.requests).toEqual([]);
});

test("a full queue answers 503, a burst still merges, and what was refused is swept up", async () => {
  const world = await World.withBot({ QUEUE_SIZE: "2" });
  const pulls = ["A.", "B.", "C."].map((job) => world.repo.openPull(reworded(job)));
  const held = world.hold(/compare/);
  await world.announce(pulls[0]);
  await held.reached;
  const statuses = [];
  for (const index of [1, 2, 1]) statuses.push(await world.announce(pulls[index]));
  expect(statuses).toEqual([202, 503, 202]);

  held.release();
  await world.bot.until(() => world.conclusionOf(pulls[2]));
  expect(pulls.map((pull) => world.conclusionOf(pull))).toEqual(["success", "success", "success"]);
});

test("SIGTERM refuses new work, finishes what was acknowledged and removes the cache", async () => {
  const world = await World.withBot();
  const { repo, bot } = world;
  const pulls = [repo.openPull(unbumped), repo.openPull(reworded())];
  const held = world.hold(/compare/);
  for (const pull of pulls) await world.announce(pull);
  await held.reached;
  const exit = bot.stop("SIGTERM");
  await bot.until(() => bot.lines("draining")[0]);
  expect([await world.announce(pulls[0]), (await fetch(`${bot.url}/healthz`)).status]).toEqual([503, 503]);

  held.release();
  expect(await exit).toEqual({ status: 0, signal: null });
  expect(pulls.map((pull) => world.conclusionOf(pull))).toEqual(["failure", "success"]);
  expect(readdirSync(world.cacheFolder)).toEqual([]);
});

test("a job that hangs stalls no other repository", async () => {
  const world = await World.withBot();
  const other = world.addRepository("acme/other");
  const [stuck, free] = [world.repo.openPull(reworded()), other.openPull(reworded("Other."))];
  const held = world.hold(/agents\/compare/);
  await world.announce(stuck);
  await held.reached;
  await world.announce(free, other);
  await world.bot.until(() => world.conclusionOf(free));
  expect([world.conclusionOf(stuck), world.conclusionOf(free)]).toEqual([undefined, "success"]);
});

test("a job that outlasts its time ends as a failure", async () => {
  const world = await World.withBot({ JOB_SECONDS: "1" });
  world.hold(/compare/);
  expect(await world.judge(world.repo.openPull(reworded()))).toBe("failure");
  expect(world.app.checkRuns[0].output.title).toContain("stopped after 1 second");
});

test("a verdict stands while GitHub will not name the App, and the comment follows", async () => {
  const world = await World.withBot();
  const pull = world.repo.openPull(unbumped);
  world.server.intercept = (line) => (line === "GET /app" ? "403" : undefined);
  expect([await world.judge(pull), world.repo.state.comments]).toEqual(["failure", []]);
  world.server.intercept = () => undefined;
  await world.bot.until(() => world.repo.state.comments[0]);
  await world.bot.idle();
  expect(world.app.checkRuns).toHaveLength(1);
});

test("a card that takes too much memory fails its own check, and the bot goes on", async () => {
  const world = await World.withBot({ JOB_MEMORY_MB: "32" });
  const { repo } = world;
  const pull = repo.openPull(reworded());
  await world.judge(pull);
  const list = Array.from({ length: 40_000 }, (_, i) => ({ [`k${i}`]: i }));
  repo.push(pull, { "rails/huge.yaml": rail({ "/rail": "huge", "/x_list": list }) });
  expect(await world.judge(pull)).toBe("failure");
  expect(repo.state.comments).toMatchObject([{ body: expect.stringContaining("more than 32 MB") }]);
  expect(cachedRepositories(world)).toEqual([]);
  expect(await world.judge(repo.openPull(reworded("Other.")))).toBe("success");
});

test("a revoked token is renewed, and a passing fault is tried again", async () => {
  const world = await World.withBot();
  world.app.revokeTokens();
  expect(await world.judge(world.repo.openPull(reworded()))).toBe("success");

  const pull = world.repo.openPull(reworded("Other."));
  world.server.intercept = (line) => (line.includes("compare") ? "long rate limit" : undefined);
  expect(await world.judge(pull)).toBe("failure");
  world.server.intercept = () => undefined;
  await world.bot.until(() => world.conclusionOf(pull) === "success");
});

test("an installation cannot reach another's repository, even one that is cached", async () => {
  const world = await World.withBot();
  const stranger = world.addRepository("other/agents", 2);
  const pull = world.repo.openPull(unbumped);
  await world.judge(pull);
  const before = structuredClone([world.app.checkRuns, world.repo.state.comments]);

  const rerun = { action: "rerequested", check_run: { head_sha: pull.head.sha } };
  await world.deliver("check_run", rerun, { name: world.repo.name, installation: 2 });
  await world.bot.idle();
  expect([world.app.checkRuns, world.repo.state.comments]).toEqual(before);

  await world.judge(Object.assign(stranger.openPull(), { head: pull.head }), stranger);
  expect(world.app.checkRuns.at(-1)).toMatchObject({
    repository: "other/agents",
    annotations: [],
    output: { title: expect.stringMatching(/^Could not judge/) },
  });
});

test("no secret reaches the disk, the log, or git's arguments", async () => {
  const world = await World.create();
  // Git's own trace has the arguments of every process that it starts, which is what a process list shows.
  const trace = join(world.cacheFolder, "git-trace");
  await world.start({ GIT_TRACE: trace, LOG_LEVEL: "trace" });
  await world.judge(world.repo.openPull(unbumped));
  world.server.intercept = () => "403";
  await world.judge(world.repo.openPull(reworded()));

  const files = readdirSync(world.cacheFolder, { recursive: true }).map((path) => join(world.cacheFolder, path));
  const seen = [
    JSON.stringify(world.bot.log),
    world.bot.stderr,
    ...files.filter((file) => existsSync(file) && statSync(file).isFile()).map((file) => readFileSync(file, "latin1")),
  ].join("\n");
  expect(readFileSync(trace, "utf8")).toContain("remote-http");
  const tokens = world.app.issued.flatMap((token) => [token, btoa(`x-access-token:${token}`)]);
  for (const secret of [...tokens, WEBHOOK_SECRET, PRIVATE_KEY.split("\n")[1]]) expect(seen).not.toContain(secret);
});

test("a cache with no room keeps nothing, and changes no verdict", async () => {
  const world = await World.withBot({ CACHE_MB: "0" });
  expect(await world.judge(world.repo.openPull(reworded()))).toBe("success");
  expect(cachedRepositories(world)).toEqual([]);
});
