import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Cache } from "../../src/bot/cache.js";
import { jobFor } from "../../src/bot/events.js";
import { Queue } from "../../src/bot/queue.js";
import { WEBHOOK_PATH } from "../../src/bot/server.js";
import { readSettings } from "../../src/bot/settings.js";
import { PRIVATE_KEY } from "../support/github/app.js";
import { ROOT, runCli, scratchFolder } from "../support/process.js";

describe("settings", () => {
  const read = (env) => readSettings({ APP_ID: "1", WEBHOOK_SECRET: "s", PRIVATE_KEY, ...env });

  test("the bot names all that is missing, and does not start", async () => {
    const { status, stderr } = await runCli(["bot"], { env: { APP_ID: "1" } });
    expect(status).toBe(2);
    expect(stderr).toContain("needs PRIVATE_KEY (or PRIVATE_KEY_PATH) and WEBHOOK_SECRET");
  });

  test("the key is taken in each usual form", () => {
    const path = join(scratchFolder(), "key.pem");
    writeFileSync(path, PRIVATE_KEY);
    const forms = [btoa(PRIVATE_KEY), ...["\\n", " ", "\r\n"].map((gap) => PRIVATE_KEY.replaceAll("\n", gap))];
    for (const env of [...forms.map((form) => ({ PRIVATE_KEY: form })), { PRIVATE_KEY: "", PRIVATE_KEY_PATH: path }])
      expect(read(env).privateKey).toBe(read().privateKey);
  });

  test.each([
    [{ APP_ID: "warden" }, "APP_ID must be a whole number"],
    [{ PORT: "70000" }, "from 0 to 65535"],
    [{ PRIVATE_KEY: "-----BEGIN RSA PRIVATE KEY-----" }, "holds no RSA private key"],
    [{ PRIVATE_KEY: "", PRIVATE_KEY_PATH: "no/such.pem" }, "cannot be read (ENOENT)"],
    [{ GITHUB_API_URL: "ghe.example" }, "GITHUB_API_URL must be an address"],
    [{ LOG_LEVEL: "loud" }, "LOG_LEVEL cannot be"],
  ])("%o is refused", (env, message) => expect(() => read(env)).toThrow(message));

  test.each([
    [{}, "https://api.github.com", "https://github.com"],
    [{ GITHUB_API_URL: "https://ghe.example/api/v3/" }, "https://ghe.example/api/v3", "https://ghe.example"],
    [{ GITHUB_SERVER_URL: "https://ghe.example" }, "https://ghe.example/api/v3", "https://ghe.example"],
    [{ GITHUB_SERVER_URL: "https://acme.ghe.com" }, "https://api.acme.ghe.com", "https://acme.ghe.com"],
  ])("%o gives both addresses", (env, apiUrl, serverUrl) => expect(read(env)).toMatchObject({ apiUrl, serverUrl }));
});

describe("deliveries", () => {
  const sha = "a".repeat(40);
  const pull_request = { number: 1, head: { sha } };
  const kindOf = (event, payload) =>
    jobFor(event, { installation: { id: 1 }, repository: { full_name: "acme/agents" }, ...payload }, 7)?.subject.kind;

  test.each([
    ["pull_request", { action: "edited", pull_request }, "pull"],
    ["pull_request", { action: "labeled", pull_request }, undefined],
    ["pull_request", { action: "assigned", pull_request: { ...pull_request, user: { type: "Bot" } } }, "pull"],
    ["pull_request", { action: "opened", pull_request: null }, undefined],
    ["pull_request", { action: "opened", pull_request, installation: undefined }, undefined],
    ["pull_request", { action: "opened", pull_request, repository: { full_name: "acme/.." } }, undefined],
    ["check_run", { action: "completed", check_run: { head_sha: sha } }, undefined],
    ["check_suite", { action: "rerequested", check_suite: { head_sha: sha, app: { id: 8 } } }, undefined],
    ["merge_group", { action: "destroyed", merge_group: { head_sha: sha, head_ref: "x" } }, undefined],
    ["push", { ref: "refs/tags/v1", after: sha }, undefined],
    ["push", { ref: "refs/heads/main", after: "0".repeat(40) }, undefined],
  ])("%s %j", (event, payload, kind) => expect(kindOf(event, payload)).toBe(kind));

  test("the manifest sends them to the bot's path, and cannot write to a repository's contents", () => {
    const manifest = JSON.parse(readFileSync(join(ROOT, "examples", "app-manifest.json"), "utf8"));
    expect(new URL(manifest.hook_attributes.url).pathname).toBe(WEBHOOK_PATH);
    const written = Object.entries(manifest.default_permissions).filter(([, level]) => level !== "read");
    expect(written.map(([name]) => name)).toEqual(["checks", "pull_requests", "statuses"]);
  });
});

describe("queue", () => {
  const job = ([repository, number]) => ({ installation: 1, repository, subject: { kind: "pull", number } });
  function recording(limits) {
    const ran = [];
    const queue = new Queue({ workers: 1, queueSize: 100, ...limits }, async ({ repository, subject }) => {
      ran.push(repository + subject.number);
    });
    return { queue, finish: (how = "idle") => queue[how]().then(() => ran.join(" ")) };
  }

  test("repositories take turns, and a burst on a running job gives one more run", async () => {
    const { queue, finish } = recording();
    for (const name of ["a1", "a1", "a1", "a2", "a3", "b1", "b2"]) queue.offer(job(name));
    expect(await finish()).toBe("a1 b1 a1 b2 a2 a3");
  });

  test("a repository runs one job at a time, and can fill only half of the queue", () => {
    const { queue } = recording({ workers: 2, queueSize: 2 });
    const taken = ["a1", "a2", "a3", "b1", "b2", "c1"].map((name) => queue.offer(job(name)));
    expect([taken, queue.running]).toEqual([[true, true, false, true, true, false], 2]);
  });

  test.each([
    ["idle", "a1 a4 a2 a3"],
    ["drain", "a1 a4"],
  ])("the sweep's jobs take no delivery's room or turn (%s)", async (how, order) => {
    const { queue, finish } = recording({ queueSize: 2 });
    for (const name of ["a1", "a2", "a3"]) queue.add(job(name), "sweep");
    queue.offer(job("a4"));
    expect(await finish(how)).toBe(order);
  });
});

test("the cache evicts the least recently used folder that is not in use", async () => {
  const cache = await Cache.open(scratchFolder(), 3.5 * 2 ** 16);
  const folders = {};
  for (const lane of "abcbd") {
    mkdirSync((folders[lane] = cache.take(lane)), { recursive: true });
    writeFileSync(join(folders[lane], "pack"), Buffer.alloc(2 ** 16));
    await cache.giveBack(lane, { damaged: false });
    if (lane === "a") cache.take(lane);
  }
  expect(Object.keys(folders).filter((lane) => existsSync(folders[lane]))).toEqual(["a", "b", "d"]);
});
