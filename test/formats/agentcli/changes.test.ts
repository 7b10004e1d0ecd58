import { expect, test } from "vitest";
import { diffOf } from "../../support/judge.js";
import { A, H, manifest, RICH, S, W } from "./support.js";

const changesOf = async (was, now) =>
  (await diffOf(manifest({ ...RICH, ...was }), manifest({ ...RICH, ...was, ...now }))).changes;
const classes = (changes) =>
  [...new Set(changes.map(({ kind, impact, authority }) => `${kind} ${impact} ${authority}`))].sort();

const [P, PROOF] = ["/identity_profiles/0", "/authorization_proof_profiles/0"];
const [shell, agent] = manifest().workflows[0].tasks;

/** A place, its tighter value, its looser one, and the kind and impact of that move. */
const WIDENINGS = [
  [`${A}/enabled`, false, undefined, "task-switched additive"],
  [`${A}/trigger/condition`, "contains:x", undefined, "condition-changed breaking"],
  [`${A}/trigger/on`, "failure", "complete", "invocation-changed breaking"],
  [`${A}/approval/policy`, "auto-reject", "manual", "gate-changed breaking"],
  [`${A}/approval/auto`, undefined, "approve", "gate-changed breaking"],
  [`${A}/approval/policy`, "manual", "auto-approve", "gate-changed breaking"],
  [`${A}/approval/policy`, "manual", undefined, "gate-changed breaking"],
  [`${A}/approval/risk_level`, "high", undefined, "gate-changed breaking"],
  [`${A}/approval/approver_scope`, "finance", undefined, "gate-changed breaking"],
  [`${W}/contract/sandbox`, "permissive", undefined, "limit-changed additive"],
  [`${W}/contract/network`, "none", "restricted", "limit-changed additive"],
  [`${W}/contract/max_cost_usd`, 0, undefined, "limit-changed additive"],
  [`${A}/budgets/max_fanout`, 3, undefined, "limit-changed additive"],
  [`${A}/budgets/max_context_items`, undefined, 6, "limit-changed additive"],
  [`${A}/budgets/max_iterations`, 900, undefined, "limit-changed additive"],
  [`${A}/reliability/max_retries`, undefined, 1, "limit-changed additive"],
  [`${A}/runtime/timeout_ms`, 1, 2, "limit-changed additive"],
  [`${W}/contract/allowed_paths`, ["/a"], ["/b", "/a"], "paths-changed additive"],
  [`${W}/contract/allowed_paths`, ["/a"], undefined, "paths-changed additive"],
  [`${W}/contract/audit`, undefined, "on-failure", "control-changed breaking"],
  [`${W}/contract/required_trust_level`, "untrusted", undefined, "control-changed breaking"],
  [`${W}/contract/trust_enforcement`, "advisory", undefined, "control-changed breaking"],
  [`${W}/authorization/on_error`, undefined, "warn", "control-changed breaking"],
  [`${W}/authorization_proof/verify/required`, true, false, "control-changed breaking"],
  [`${W}/verify/on_failure`, undefined, "warn", "control-changed breaking"],
  [`${PROOF}/method`, "jwt", "none", "control-changed breaking"],
  ["/evidence_profiles/0/provider", "ssh", "none", "control-changed breaking"],
  [`${P}/trust/level`, "restricted", undefined, "autonomy-changed additive"],
  [`${P}/trust/constraints/max_autonomy`, "autonomous", undefined, "autonomy-changed additive"],
  [`${P}/subject/delegation_mode`, undefined, "on-behalf-of", "autonomy-changed additive"],
  [`${P}/auth/delegation_policy/max_depth`, 2, 3, "autonomy-changed additive"],
  [`${A}/intent/mode`, "plan", undefined, "autonomy-changed additive"],
  [`${A}/intent/read_only`, true, undefined, "autonomy-changed additive"],
  [`${W}/child_credential_policy`, "downscope", "independent", "autonomy-changed additive"],
  [`${P}/auth/scopes`, undefined, ["a"], "grants-changed additive"],
  [`${P}/auth/delegation_policy/allowed_delegators`, ["a"], ["a", "b"], "grants-changed additive"],
  [
    `${P}/presentation/bindings`,
    undefined,
    [{ source: "token", target: { kind: "stdin" } }],
    "grants-changed additive",
  ],
];

test.each(WIDENINGS)("%s from %j to %j widens, and the reverse narrows", async (place, tight, loose, expected) => {
  expect(classes(await changesOf({ [place]: tight }, { [place]: loose }))).toEqual([`${expected} widens`]);
  expect(classes(await changesOf({ [place]: loose }, { [place]: tight }))).toEqual([
    `${expected.split(" ")[0]} breaking narrows`,
  ]);
});

const at = (expected, ...edits) => edits.map((edit) => [edit, [expected].flat()]);
const sibling = { [`${W}/tasks/2`]: { ...agent, id: "file" } };

test.each([
  ...at(
    "label-changed editorial same",
    { [`${W}/name`]: "x" },
    { [`${S}/name`]: "x" },
    { [`${P}/subject/display_name`]: "x" },
  ),
  ...at(
    "respelled editorial same",
    { [`${A}/contract/sandbox`]: "strict" },
    { [`${A}/contract/audit`]: "always" },
    { [`${A}/approval`]: { required: true, risk_level: "high", auto: "reject", timeout_s: 3600 } },
    { [`${A}/authorization_proof`]: { ref: "jwt", verify: { required: false } } },
    { "/evidence_profiles/1": { id: "unused", provider: "none" } },
    { [`${P}/id`]: "renamed", [`${W}/identity/ref`]: "renamed" },
  ),
  ...at("task-added additive widens", sibling, { [`${A}/on_failure`]: { prompt: "x" } }),
  ...at("task-removed breaking narrows", { [H]: undefined }),
  ...at(["task-added additive widens", "task-removed breaking narrows"], { [`${A}/id`]: "x" }),
  ...at(["workflow-added additive widens", "workflow-removed breaking narrows"], { [`${W}/id`]: "x" }),
  ...at(
    "action-changed breaking unknown",
    { [`${A}/prompt`]: "x" },
    { [`${S}/shell/args`]: [] },
    { [`${S}/shell/env`]: undefined },
    { [`${S}/shell/stdin`]: "" },
    { [`${A}/target/session_target`]: "main" },
    { [`${A}/delivery/to`]: "@all" },
  ),
  ...at(
    "action-changed breaking widens",
    { [`${S}/shell/program`]: "rm" },
    { [`${S}/shell/env/DB_PASSWORD`]: "$DB" },
    { [`${W}/verify/shell`]: "true" },
    { [`${A}/target/agent_id`]: "root" },
  ),
  ...at(
    "identity-changed breaking widens",
    { [`${A}/auth_profile`]: "x" },
    { [`${P}/subject/run_as`]: "root" },
    { [`${A}/identity/auth/provider_config/subject_token_env`]: "X" },
  ),
  ...at(
    "identity-changed breaking unknown",
    { [`${P}/subject/principal`]: undefined },
    { [`${P}/provider`]: "none" },
    { [`${P}/auth/audience`]: "x" },
    { [`${P}/provider_config/x`]: 1 },
    { [`${P}/auth/inputs/a/b`]: 1 },
  ),
  ...at(
    "verifier-changed breaking unknown",
    { [`${PROOF}/jwks_uri`]: "https://x.example.com" },
    { [`${PROOF}/issuer`]: "x" },
    { [`${W}/authorization_proof/claims`]: undefined },
    { "/authorization_profiles/0/provider_config/endpoint": "x" },
    { [`${W}/authorization/decision/allow_values`]: ["deny"] },
  ),
  ...at(
    "invocation-changed breaking same",
    { [`${S}/schedule/tz`]: "Asia/Tokyo" },
    { [`${A}/trigger/on`]: "failure" },
    { [`${H}/delay_s`]: 1 },
    { [`${A}/trigger`]: undefined, [`${A}/schedule`]: shell.schedule },
  ),
  ...at(
    "control-removed breaking widens",
    ...["authorization_proof", "authorization", "evidence"].map((block) => ({
      [`${W}/${block}`]: undefined,
    })),
  ),
  ...at(["control-removed breaking unknown", "control-removed breaking widens"], { [`${W}/verify`]: undefined }),
  ...at("gate-changed breaking narrows", { [`${A}/approval/policy`]: "auto-reject" }),
  ...at(["paths-changed breaking narrows", "paths-changed breaking unknown"], { [`${W}/contract/allowed_paths`]: [] }),
  ...at("invocation-changed breaking widens", { [`${A}/trigger/on`]: undefined }),
  ...at("limit-changed breaking unknown", { [`${W}/contract/sandbox`]: "stirct" }),
  ...at(["grants-changed breaking narrows", "grants-changed breaking unknown"], {
    [`${P}/auth/delegation_policy/allowed_delegators`]: undefined,
  }),
  ...at(
    "setting-changed breaking same",
    { [`${W}/model_policy/model`]: "x" },
    { [`${S}/output/format`]: "json" },
    { [`${S}/reliability/overlap_policy`]: "allow" },
    { [`${S}/delete_after_run`]: true },
    { [`${A}/approval/timeout_s`]: 1 },
  ),
])("%j is %j", async (edit, expected) => expect(classes(await changesOf({}, edit))).toEqual(expected));

test("a control that is added narrows, but its command is reviewed", async () => {
  expect(classes(await changesOf({ [`${W}/evidence`]: undefined }, RICH))).toEqual(["control-added breaking narrows"]);
  expect(classes(await changesOf({ [`${W}/verify`]: undefined }, RICH))).toEqual([
    "control-added breaking narrows",
    "control-added breaking widens",
  ]);
});

test("a removed task takes its gate, limits and identity with it, and none of them counts as lost", async () => {
  const changes = await changesOf({ [`${A}/contract/max_cost_usd`]: 1 }, { [A]: undefined });
  expect(classes(changes)).toEqual(["task-removed breaking narrows"]);
  expect(changes.filter(({ capability }) => ["gate", "guard", "limit"].includes(capability.kind))).toEqual([]);
});

test("a limit moved from the workflow to one task is lost for the others", async () => {
  const changes = await changesOf(
    { [`${W}/contract/max_cost_usd`]: 5 },
    { [`${W}/contract/max_cost_usd`]: undefined, [`${A}/contract/max_cost_usd`]: 4 },
  );
  expect(
    changes.map(({ authority, capability: { scope, before, after } }) => [authority, scope, before, after]),
  ).toEqual([
    ["widens", "billing/export", "5", undefined],
    ["widens", "billing/export.failure", "5", undefined],
    ["narrows", "billing/remind", "5", "4"],
  ]);
});

test("the order of siblings matters, and that of a parent and its child does not", async () => {
  expect(classes(await changesOf(sibling, { [A]: sibling[`${W}/tasks/2`], [`${W}/tasks/2`]: agent }))).toEqual([
    "order-changed breaking same",
  ]);
  expect((await diffOf(manifest(), manifest({ [`${W}/tasks`]: [agent, shell] }))).changes).toEqual([]);
});

test("a change names each task that it reaches, and points at where the value is written", async () => {
  const changes = await changesOf(
    { [`${A}/identity/trust/level`]: "untrusted" },
    { [`${P}/trust/level`]: "supervised" },
  );
  expect(changes.map(({ pointer, message }) => [pointer, message])).toEqual(
    ["export", "export.failure"].map((task) => [
      `${P}/trust/level`,
      `\`identity.trust.level\` of task \`billing/${task}\` changed from \`restricted\` to \`supervised\`.`,
    ]),
  );
});

test("a key that 0.1 ignores cannot hide a change of the profile", async () => {
  const changes = await changesOf(
    { "/version": "0.1", [`${W}/authorization_proof/method`]: "jwt" },
    { [`${PROOF}/method`]: "none" },
  );
  expect(classes(changes)).toEqual(["control-changed breaking widens"]);
});

test("a changed secret is not repeated", async () => {
  const place = `${P}/auth/provider_config/client_secret`;
  const changes = await changesOf({ [place]: "plum".repeat(30) }, { [place]: "pear" });
  expect(classes(changes)).toEqual(["identity-changed breaking unknown"]);
  expect(JSON.stringify(changes)).not.toMatch(/plum|pear/);
});

test("a manifest that would expand past memory is reviewed as a whole", async () => {
  const huge = {
    [`${W}/contract/allowed_paths`]: Array.from({ length: 20_000 }, (_, i) => `/srv/${i}`),
    [`${W}/tasks`]: Array.from({ length: 500 }, (_, i) => ({ ...shell, id: `t${i}` })),
  };
  expect(classes(await changesOf(huge, { [`${S}/name`]: "x" }))).toEqual(["not-expanded breaking unknown"]);
});
