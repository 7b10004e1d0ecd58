import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { compileManifest } from "../../src/agentcli/compile.js";
import { valueAt } from "../../src/model/json.js";
import { A, H, manifest, RICH, S, W } from "../formats/agentcli/support.js";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const idOf = (task) => sha256(`billing:${task}`).slice(0, 32);
const compiled = (patch, options) => compileManifest(manifest({ ...RICH, ...patch }), options);
const [TASK, HANDLER, CHILD] = [0, 1, 2].map((index) => `${W}/tasks/${index}`);

test("a plan has each handler after its task, and an edge for each trigger", () => {
  const [{ tasks, edges }] = compiled().workflows;
  expect(tasks.map(({ id }) => id)).toEqual(["export", "export.failure", "remind"].map(idOf));
  expect(edges).toEqual([
    { from: idOf("export"), to: idOf("export.failure"), on: "failure", condition: null, delay_s: 10 },
    { from: idOf("export"), to: idOf("remind"), on: "success", condition: null, delay_s: 0 },
  ]);
});

test.each([
  ["a default", {}, `${TASK}/invocation`, { mode: "schedule", cron: "30 6 * * 1", tz: "UTC" }],
  ["a handler's name", {}, `${HANDLER}/name`, "Export overdue invoices Failure Handler"],
  [
    "a name among several workflows",
    { "/workflows/1": manifest({ [`${W}/id`]: "b" }).workflows[0] },
    `${CHILD}/name`,
    "Overdue invoices: Send reminders",
  ],
  ["a handler is disabled with its task", { [`${S}/enabled`]: false }, `${HANDLER}/enabled`, false],
  ["a handler takes its task's agent", { [`${S}/target/agent_id`]: "ops" }, `${HANDLER}/execution/agent_id`, "ops"],
  ["but not its contract", { [`${S}/contract/network`]: "none" }, `${HANDLER}/contract/network`, "restricted"],
  [
    "nor keys that 0.1 ignores",
    { "/version": "0.1", [`${H}/verify`]: { shell: "x" } },
    `${HANDLER}/verify/shell`,
    "test -s out.csv",
  ],
  [
    "the main session's payload",
    { [`${A}/target/session_target`]: "main" },
    `${CHILD}/execution/payload_kind`,
    "systemEvent",
  ],
  [
    "a model, leaf by leaf",
    { [`${W}/model_policy/provider`]: "p", [`${A}/model_policy/model`]: "m" },
    `${CHILD}/execution/model_policy/scheduler_model`,
    "p/m",
  ],
  ["a list is replaced", { [`${A}/contract/allowed_paths`]: ["/x"] }, `${CHILD}/contract/allowed_paths`, ["/x"]],
  [
    "`verify` is replaced",
    { [`${A}/verify`]: { shell: "x" } },
    `${CHILD}/verify`,
    { shell: "x", timeout_seconds: 30, on_failure: "error" },
  ],
  [
    "claims merge, and a required proof stays so",
    { [`${A}/authorization_proof`]: { ref: "jwt", claims: { a: 1 }, verify: { required: false } } },
    `${CHILD}/authorization_proof`,
    { ref: "jwt", claims: { team: "finance", a: 1 }, verify: { required: true }, proof: null },
  ],
  ["evidence without a ref", { [`${W}/evidence`]: { verify: { required: true } } }, `${TASK}/evidence`, null],
  ["profiles are not merged in", {}, `${TASK}/identity/trust/level`, null],
  [
    "a flat identity",
    { "/version": "0.1", [`${W}/identity`]: { run_as: "ci" } },
    `${TASK}/identity`,
    { principal: null, run_as: "ci", attestation: null, subject: null, auth: null },
  ],
  ["a context limit from the budget", { [`${A}/budgets/max_context_items`]: 9 }, `${CHILD}/context/limit`, 9],
  [
    "a gate's defaults",
    { [`${A}/approval`]: { required: true } },
    `${CHILD}/approval`,
    { required: 1, policy: "manual", auto: "reject", timeout_s: 3600, risk_level: "medium", approver_scope: null },
  ],
  [
    "a policy forces the outcome",
    { [`${A}/approval`]: { policy: "auto-reject", auto: "approve" } },
    `${CHILD}/approval/auto`,
    "reject",
  ],
  [
    "variables are hashed in key order",
    { [`${S}/shell/env`]: { B: "2", A: "1" } },
    `${TASK}/execution/payload/env_hash`,
    `sha256:${sha256('{"A":"1","B":"2"}')}`,
  ],
])("%s", (_name, patch, place, expected) => expect(valueAt(compiled(patch), place)).toEqual(expected));

test("a plan holds no value that may be secret", () => {
  const places = [
    ...[`${S}/shell/env/A`, `${S}/shell/stdin`, `${A}/identity/auth/inputs/a`, `${W}/authorization/provider_config/a`],
    ...["provider_config", "auth/provider_config", "subject/attributes"].map(
      (block) => `/identity_profiles/0/${block}/a`,
    ),
    "/evidence_profiles/0/provider_config/a",
  ];
  const patch = Object.fromEntries(places.map((place) => [place, "plum"]));
  const plan = compiled({ ...patch, "/authorization_proof_profiles/0/proof/value_from": { command: "plum" } });
  expect(JSON.stringify(plan)).not.toContain("plum");
});

test("each task is explained on request", () => {
  expect(compiled()).not.toHaveProperty("explain");
  expect(compiled({}, { explain: true }).explain[2]).toEqual({
    workflow_id: "billing",
    task_id: "remind",
    compiled_id: idOf("remind"),
    target: "standalone",
    invocation_mode: "trigger",
    notes: [expect.any(String)],
  });
});
