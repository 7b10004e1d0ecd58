import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { compileManifest } from "../../../src/agentcli/compile.js";
import { CAPABILITIES } from "../../../src/agentcli/github-actions/capabilities.js";
import { readPlan } from "../../../src/agentcli/read-plan.js";
import { patched } from "../../support/cards.js";
import { CLEAN_ENV, scratchFolder } from "../../support/process.js";
import { applied, child, nightly, root } from "./support.js";

const workflowOf = (tasks, options) => parse(applied(nightly(...tasks), options).edits[0].after);
const manual = { approval: { policy: "manual" } };
const every = (cron, tz) => ({ schedule: { cron, tz } });
const PROFILES = {
  authorization_proof_profiles: [{ id: "p", method: "none" }],
  authorization_profiles: [{ id: "p", provider: "none" }],
  evidence_profiles: [{ id: "p", provider: "ssh" }],
};

test.each([
  ["prompt", { target: { session_target: "isolated" }, shell: null, prompt: "Tidy up." }],
  ["contract.sandbox", { contract: { sandbox: "permissive" } }],
  ["contract.network", { contract: { network: "restricted" } }],
  ["contract.allowed_paths", { contract: { allowed_paths: [] } }],
  ["contract.max_cost_usd", { contract: { max_cost_usd: 0 } }],
  ["contract.required_trust_level", { contract: { required_trust_level: "untrusted" } }],
  ["identity", { identity: { subject: { run_as: "ci" } } }],
  ["auth_profile", { auth_profile: "ops" }],
  ["child_credential_policy", { child_credential_policy: "downscope" }],
  ...["authorization_proof", "authorization", "evidence"].map((block) => [`${block}.ref`, { [block]: { ref: "p" } }]),
  ["shell.env", { shell: { program: "x", env: { A: "b" } } }],
  ["shell.stdin", { shell: { program: "x", stdin: "" } }],
  ["intent.mode", { intent: { mode: "plan" } }],
  ["intent.read_only", { intent: { read_only: true } }],
  ["delivery.mode", { delivery: { mode: "announce", to: "@ops" } }],
  ["reliability.guarantee", { reliability: { guarantee: "at-least-once" } }],
  ["delete_after_run", { delete_after_run: true }],
  ["approval", manual, []],
  ["approval.approver_scope", { approval: { policy: "manual", approver_scope: "ops" } }],
  ["approval.auto", { approval: { policy: "manual", auto: "approve" } }],
  ["approval.timeout_s", { approval: { policy: "manual", timeout_s: 3_000_000 } }],
  ["runtime.timeout_ms", { runtime: { timeout_ms: 7_200_000 }, reliability: { max_retries: 2 } }],
  ["budgets.max_fanout", { budgets: { max_fanout: 1 } }],
  ...[
    "@daily",
    "* * * * *",
    "0,58 * * * *",
    "0 0 0 * *",
    "0 0 * * 7",
    "0 0 L * *",
    "0 0 * FOO *",
    "0 5-2 * * *",
    "0 0 * * ${{x}}",
  ].map((cron) => ["schedule.cron", every(cron)]),
  ...["Mars/Base", "+02:00", "Europe/PARIS"].map((tz) => ["schedule.tz", every("0 0 * * *", tz)]),
])("refuses %s by name, case %#", (field, fields, environments = ["production"]) => {
  const { refusals, edits } = applied(
    { ...nightly(root("", fields), child("a"), child("b")), ...PROFILES },
    { environments },
  );
  expect([refusals, edits]).toEqual([[{ task: "nightly/root", field, reason: expect.any(String) }], []]);
});

test("refuses a delay or an argument past GitHub's limits", () => {
  expect(applied(nightly(root(), child("a", { delay_s: 21_600 }))).refusals).toMatchObject([
    { field: "trigger.delay_s" },
  ]);
  expect(applied(nightly(root("x".repeat(200_000)))).refusals).toMatchObject([
    { reason: expect.stringContaining("too large") },
  ]);
});

test("accepts fields that ask for nothing", () => {
  const idle = {
    contract: { sandbox: "none", network: "unrestricted", audit: "always" },
    intent: { read_only: false },
    approval: { policy: "auto-approve" },
  };
  expect(applied(nightly(root("", idle)))).toMatchObject({ refusals: [], edits: [{ before: undefined }] });
});

test("each schedule gets a file, with its time zone", () => {
  const { edits } = applied(
    nightly(root(), root("", { id: "Root", ...every("*/5  9-17 * jan MON-FRI", "Asia/Kolkata") })),
  );
  expect(new Set(edits.map(({ name }) => name.toLowerCase())).size).toBe(2);
  expect(edits.map(({ after }) => parse(after).on)).toEqual([
    { schedule: [{ cron: "0 2 * * *" }] },
    { schedule: [{ cron: "*/5 9-17 * jan MON-FRI", timezone: "Asia/Kolkata" }] },
  ]);
});

test("jobs wait for each other in queue order, with siblings in source order", () => {
  const { jobs } = workflowOf([child("grandchild", { parent: "b" }), root(), child("b"), child("a")]);
  expect(Object.entries(jobs).map(([id, { needs }]) => [id, needs])).toEqual([
    ["task-root", undefined],
    ["task-b", ["task-root"]],
    ["task-a", ["task-root", "task-b"]],
    ["task-grandchild", ["task-b", "task-a"]],
  ]);
});

test.each([
  ["skip", true],
  ["queue", true],
  ["allow", false],
])("overlap %s has a concurrency group: %s", (overlap_policy, grouped) => {
  expect("concurrency" in workflowOf([root("", { reliability: { overlap_policy } })]).jobs["task-root"]).toBe(grouped);
});

test("a task's own environment beats the general one, and only gates get one", () => {
  const tasks = [root(), child("a", {}, manual), child("b", {}, manual)];
  const { jobs } = workflowOf(tasks, { environments: ["nightly/b=finance", "production"] });
  expect(["root", "a", "b"].map((id) => jobs[`task-${id}`].environment)).toEqual([undefined, "production", "finance"]);
  for (const wrong of ["nightly/root=x", "${{ vars.X }}", ""])
    expect(() => workflowOf(tasks, { environments: [wrong] })).toThrow(/environment|approval/);
});

test("no text of a task can become an expression", () => {
  const text = "${{ secrets.KEY }}";
  const tasks = [root(text, { name: text, verify: { shell: text } }), child("a", { condition: `contains:${text}` })];
  expect(applied(nightly(...tasks)).edits[0].after).not.toContain("${{ secrets");
});

test("says which tasks can never run", () => {
  const tasks = [
    root(),
    child("off", {}, { enabled: false }),
    child("no", {}, { approval: { policy: "auto-reject" } }),
    child("next", { parent: "no" }),
  ];
  expect(applied(nightly(...tasks)).notes).toEqual([
    "nightly/off is left out: it is disabled.",
    "nightly/no is left out: it is always rejected.",
    "nightly/next is left out: no running schedule leads to it.",
  ]);
});

describe("files that are already there", () => {
  const [{ name, after }] = applied(nightly(root())).edits;
  const other = patched(nightly(root()), { "/workflows/0/id": "weekly" });

  test("its own is updated, whatever its line endings", () => {
    expect(applied(nightly(root("date")), {}, { [name]: after.replaceAll("\n", "\r\n") }).edits).toEqual([
      { name, before: after, after: expect.stringContaining("date") },
    ]);
  });

  test.each([
    ["another's", "on: push\n"],
    ["an empty one", ""],
    ["an edited one", `${after}# mine\n`],
  ])("%s is never overwritten", (_name, text) => {
    expect(applied(nightly(root()), {}, { [name]: text })).toMatchObject({ refusals: [{ field: name }], edits: [] });
  });

  test("a task that no longer runs loses its file", () => {
    expect(applied(nightly(root("", { enabled: false })), {}, { [name]: after }).edits).toEqual([
      { name, before: after },
    ]);
  });

  test("another manifest's file goes only with `prune`, and a stranger's never", () => {
    const removed = (prune) =>
      applied(other, { prune }, { [name]: after, "ci.yml": "on: push" }).edits.filter((edit) => !edit.after);
    expect([removed(false), removed(true)]).toEqual([[], [{ name, before: after }]]);
  });
});

const T = "/workflows/0/tasks/1";

test.each([
  ["/target", "openclaw-scheduler"],
  ["/handoff_version", 4],
  ["/workflows/0/id", "../ci"],
  ["/workflows/0/edges", []],
  [`${T}/source/task_id`, "${{ x }}"],
  [`${T}/source/workflow_id`, "other"],
  [`${T}/id`, "0".repeat(32)],
  [`${T}/parent_compiled_id`, null],
  [`${T}/invocation/on`, "x') || ('"],
  [`${T}/invocation/parent`, "nobody"],
  [`${T}/invocation/condition`, "regex:("],
  [`${T}/contract`, undefined],
  [`${T}/contract/gpu`, "none"],
  [`${T}/approval/policy`, "manual"],
  [`${T}/execution/payload/env`, { A: "b" }],
  [`${T}/execution/payload/args`, ["\0"]],
  [`${T}/reliability/max_retries`, "9"],
])("a plan with %s set to %j is invalid", (place, value) => {
  expect(readPlan(patched(compileManifest(nightly(root(), child("a"))), { [place]: value })).errors).not.toHaveLength(
    0,
  );
});

test("the capability map declines handoff v4", () => {
  expect(CAPABILITIES).toMatchObject({ handoff_version: null, features: { handoff_v4_artifact: false } });
  expect(readPlan({ schema: "openclaw.scheduler.handoff-artifact", handoff_version: 4 })).toHaveProperty("errors");
});

const actionlint = (args, input) =>
  spawnSync("actionlint", args, { cwd: scratchFolder(), env: CLEAN_ENV, input, encoding: "utf8" });

test("actionlint finds nothing in the workflows", ({ skip }) => {
  if (actionlint(["-version"]).error) skip("actionlint is not on PATH");
  const tasks = [
    root("echo ${{ x }}", {
      ...every("15 */2 1,15 * *", "America/New_York"),
      on_failure: { shell: { program: "true" } },
    }),
    child("1.a", { on: "complete", condition: "regex:^ok$", delay_s: 90 }, manual),
    child("1-A", { parent: "1.a", on: "failure", delay_s: 5 }, { runtime: { timeout_ms: 1 } }),
    root("", { id: "gated", ...manual }),
    root("", { id: "alone" }),
  ];
  const { edits } = applied(nightly(...tasks), { environments: ["production"] });
  expect(edits.map(({ after }) => actionlint(["-"], after))).toMatchObject(Array(3).fill({ status: 0, stdout: "" }));
});
