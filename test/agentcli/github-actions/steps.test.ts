import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { child, root, runWorkflow } from "./support.js";

const outcomes = ["success", "failure", "complete"].map((on) => child(on, { on }));

/** GitHub's list of one run's approvals, on loopback. */
async function github(status, approvals) {
  const server = createServer(({ url, headers }, response) => {
    const expected =
      url === "/repos/acme/jobs/actions/runs/7/approvals" && headers.authorization === "Bearer job-token";
    response.writeHead(expected ? status : 404).end(JSON.stringify(approvals));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return {
    GITHUB_API_URL: `http://127.0.0.1:${server.address().port}`,
    GITHUB_REPOSITORY: "acme/jobs",
    GITHUB_RUN_ID: "7",
  };
}

describe.skipIf(process.platform === "win32")("the generated steps", () => {
  test.each([
    ["true", ["root", "success", "complete"]],
    ["exit 3", ["root", "failure", "complete"]],
  ])("a parent that runs `%s` starts the children that fit", async (script, ran) => {
    expect((await runWorkflow([root(script), ...outcomes])).ran).toEqual(ran);
  });

  test("a skipped or disabled task stops its branch, and no other", async () => {
    const follow = (parent) => child(`after-${parent}`, { parent, on: "complete" });
    const tasks = [child("skipped", { on: "failure" }), child("off", {}, { enabled: false }), child("on")];
    expect((await runWorkflow([root(), ...tasks, ...tasks.map(({ id }) => follow(id))])).ran).toEqual([
      "root",
      "on",
      "after-on",
    ]);
  });

  test("conditions read the parent's standard output, case and all", async () => {
    const conditions = {
      text: "contains:Rows=",
      lower: "contains:rows",
      pattern: "regex:s=\\d{2}",
      stderr: "contains:oops",
    };
    const children = Object.entries(conditions).map(([id, condition]) => child(id, { condition }));
    expect((await runWorkflow([root("echo Rows=12; echo oops >&2"), ...children])).ran).toEqual([
      "root",
      "text",
      "pattern",
    ]);
  });

  test("a delay counts from the parent's end, and puts the task behind those that are ready", async () => {
    const { ran, jobs } = await runWorkflow([root(), child("late", { delay_s: 1 }), child("soon")]);
    expect(ran).toEqual(["root", "soon", "late"]);
    expect(jobs["task-late"].outputs.ended - jobs["task-root"].outputs.ended).toBeGreaterThanOrEqual(999);
  });

  test.each([
    [1, "failure", 2],
    [5, "success", 3],
  ])("with %i retries, a task that works the third time ends in %s", async (max_retries, result, attempts) => {
    const { ran, jobs } = await runWorkflow([root("test $(wc -l < ran) -ge 3", { reliability: { max_retries } })]);
    expect([jobs["task-root"].result, ran.length]).toEqual([result, attempts]);
  });

  test("a timeout ends the program and what it started, and counts as a failure", async () => {
    const { jobs } = await runWorkflow([root("sleep 600 & wait", { runtime: { timeout_ms: 200 } }), ...outcomes]);
    expect(jobs["task-root"].log).toContain("it took longer than 200 ms");
    expect(Object.values(jobs).map(({ result }) => result)).toEqual(["failure", "skipped", "success", "success"]);
  });

  test.each([
    ["a missing program", { shell: { program: "./missing" } }, "failure"],
    ["a missing folder", { shell: { program: "true", cwd: "missing" } }, "failure"],
    ["a check that passes", { verify: { shell: "test -s ran" } }, "success"],
    ["a check that fails", { verify: { shell: "false" } }, "failure"],
    ["a check that only warns", { verify: { shell: "false", on_failure: "warn" } }, "success"],
    ["two values as ndjson", { output: { format: "ndjson" } }, "success"],
    ["two values as json", { output: { format: "json" } }, "failure"],
  ])("%s", async (_name, fields, result) => {
    expect((await runWorkflow([root("echo 1; echo 2", fields)])).jobs["task-root"].result).toBe(result);
  });

  test("arguments reach the program as they were written", async () => {
    const args = [
      "${{ github.token }}",
      "$(echo x) `echo y` $HOME",
      "a'b\"c\\",
      "*",
      "one\ntwo",
      "é😀\u2028\u0085",
      "; exit 1 #",
    ];
    const script = "fs.writeFileSync('args', JSON.stringify(process.argv.slice(1)))";
    const { read } = await runWorkflow([root("", { shell: { program: "node", args: ["-e", script, ...args] } })]);
    expect(JSON.parse(read("args"))).toEqual(args);
  });

  test("a task's output is not taken for runner commands", async () => {
    const { log } = (await runWorkflow([root('echo "::error::[$GITHUB_OUTPUT]"')])).jobs["task-root"];
    expect(log).toMatch(/^::stop-commands::([\w-]+)\n::error::\[\]\n\n::\1::\n$/);
  });

  const gated = (approval) => [
    root(),
    child("ship", {}, { approval: { policy: "manual", ...approval } }),
    child("tell", { parent: "ship", on: "complete" }),
  ];
  const review = (state, name) => [{ state, environments: [{ name }] }];

  test.each([
    ["approved", 200, review("approved", "Production"), ["root", "ship", "tell"]],
    ["in an environment with no reviewers", 200, [], ["root"]],
    ["approved for another environment", 200, review("approved", "staging"), ["root"]],
    ["rejected", 200, review("rejected", "production"), ["root"]],
    ["whose approvals cannot be read", 403, review("approved", "production"), ["root"]],
  ])("a gated task %s", async (_name, status, approvals, ran) => {
    const env = await github(status, approvals);
    expect((await runWorkflow(gated(), { environments: ["production"], env })).ran).toEqual(ran);
  });

  test("an approval that comes after the timeout does not count", async () => {
    const env = await github(200, review("approved", "production"));
    const late = (id) => (id === "task-ship" ? sleep(1100) : undefined);
    const { ran, jobs } = await runWorkflow(gated({ timeout_s: 1 }), {
      environments: ["production"],
      env,
      beforeJob: late,
    });
    expect([ran, jobs["task-ship"].log]).toEqual([["root"], "::error::No approval came within 1 s.\n"]);
  });
});
