import { expect, test } from "vitest";
import { CAPABILITIES } from "../../../src/agentcli/github-actions/capabilities.js";
import { POLICY } from "../../support/cards.js";
import { judge, validateFiles } from "../../support/judge.js";
import { A, findings, H, manifest, RICH, S, W } from "./support.js";

const P = "/identity_profiles/0";
const paths = (...allowed) => ({ ...RICH, [`${A}/contract/allowed_paths`]: allowed });
const anonymous = { ...RICH, "/identity_profiles/1": { id: "anon", provider: "none" } };

test.each([
  ["a gate that opens", { [`${A}/approval/auto`]: "approve" }, [`approves-on-timeout ${A}/approval/auto`]],
  ["no gate, so nothing to open", { [`${A}/approval`]: { auto: "approve" } }, []],
  [
    "high risk, approved by itself",
    { [`${A}/approval/policy`]: "auto-approve" },
    [`ungated-risk ${A}/approval/risk_level`],
  ],
  ["high risk, always rejected", { [`${A}/approval/policy`]: "auto-reject" }, []],
  ["high risk behind `required`", { [`${A}/approval`]: { required: true, risk_level: "high" } }, []],
  ["high risk behind a misspelt policy", { [`${A}/approval/policy`]: "manul" }, [`card/schema ${A}/approval/policy`]],
  [
    "a profile above its cap, once",
    { ...RICH, [`${P}/trust/level`]: "autonomous" },
    [`trust-above-cap ${P}/trust/level`],
  ],
  [
    "an override above the profile's cap",
    { ...RICH, [`${A}/identity/trust/level`]: "autonomous" },
    [`trust-above-cap ${A}/identity/trust/level`],
  ],
  [
    "a cycle",
    { [`${S}/schedule`]: null, [`${S}/trigger`]: { parent: "remind", on: "success" } },
    [`trigger-cycle ${S}/trigger/parent`],
  ],
  ["a looser sandbox", { [`${A}/contract/sandbox`]: "permissive" }, [`looser-task ${A}/contract/sandbox`]],
  [
    "a higher cost",
    { [`${W}/contract/max_cost_usd`]: 1, [`${A}/contract/max_cost_usd`]: 2 },
    [`looser-task ${A}/contract/max_cost_usd`],
  ],
  ["a folder inside the workflow's", paths("/srv/in/today/"), []],
  ["a folder beside it", paths("/srv/inbox"), [`looser-task ${A}/contract/allowed_paths`]],
  ["a folder that climbs out", paths("/srv/in/../.."), [`looser-task ${A}/contract/allowed_paths`]],
  ["a profile with no cap", { ...anonymous, [`${A}/identity/ref`]: "anon" }, [`looser-task ${A}/identity/ref`]],
  [
    "a handler that sheds a limit",
    { ...RICH, [`${S}/contract/network`]: "none" },
    [`looser-handler ${H}/contract/network`],
  ],
  [
    "a handler looser than both, once",
    { ...RICH, [`${H}/contract/sandbox`]: "none" },
    [`looser-task ${H}/contract/sandbox`],
  ],
  [
    "unenforced trust, once",
    { [`${W}/contract/required_trust_level`]: "restricted" },
    [`unenforced-trust ${W}/contract/required_trust_level`],
  ],
  [
    "a policy that may be skipped",
    { ...RICH, [`${W}/authorization/on_error`]: "warn" },
    [`fails-open ${W}/authorization/on_error`],
  ],
  [
    "a `warn` under a `deny`",
    { ...RICH, [`${W}/authorization/on_error`]: "warn", "/authorization_profiles/0/on_error": "deny" },
    [],
  ],
  [
    "a password in a variable",
    { [`${S}/shell/env`]: { DB_PASSWORD: "plum", TOKEN_FILE: "/run/t", API_KEY: "${KEY}" } },
    [`inline-secret ${S}/shell/env/DB_PASSWORD`],
  ],
  [
    "a literal input",
    { ...RICH, [`${P}/auth/inputs/x/value_from/literal`]: "plum" },
    [`inline-secret ${P}/auth/inputs/x/value_from/literal`],
  ],
  [
    "a command in an override",
    { [`${A}/identity/auth/inputs/x/value_from/command`]: "get" },
    [`credential-command ${A}/identity/auth/inputs/x/value_from/command`],
  ],
])("%s", async (_name, patch, expected) => expect(await findings(patch)).toEqual(expected));

test("an inline secret is not repeated", async () => {
  const report = await validateFiles({ "jobs.json": manifest({ [`${S}/shell/env/API_KEY`]: "plum-orchard" }) });
  expect(report.findings).toHaveLength(1);
  expect(JSON.stringify(report)).not.toContain("plum-orchard");
});

const lacking = async (runtime, patch) =>
  (
    await judge({
      base: { [POLICY]: { runtime: "runtime.json" }, "runtime.json": runtime },
      head: { "jobs.json": manifest(patch) },
    })
  ).findings
    .filter(({ rule }) => rule === "agentcli/runtime-feature")
    .map(({ message }) => /`(\w+)`\.$/.exec(message)[1]);

test.each([
  ["root_approval_gate", { [`${S}/approval/policy`]: "manual" }],
  ["approval_scope_enforcement", { [`${A}/approval/approver_scope`]: "finance" }],
  ["structured_output_format", { [`${S}/output/format`]: "json" }],
  ["authorization_hook", { [`${W}/authorization/ref`]: "opa" }],
  ["trust_evaluation", { [`${W}/contract/required_trust_level`]: "restricted" }],
  ["evidence_generation", { [`${W}/evidence/ref`]: "ssh" }],
  ["credential_handoff", { [`${W}/identity/presentation/handoff`]: "downscope" }],
  ["credential_handoff", { [`${W}/child_credential_policy`]: "downscope" }],
])("a task that needs %s fails unless the runtime advertises it", async (feature, patch) => {
  expect(await lacking({ features: {} }, patch)).toEqual([feature]);
  expect(await lacking({ features: { [feature]: "false" } }, patch)).toEqual([feature]);
  expect(await lacking({ features: { [feature]: true } }, patch)).toEqual([]);
});

test("the adapter's own map refuses at review time what `apply` would", async () => {
  expect((await lacking(CAPABILITIES)).sort()).toEqual([
    "agent_execution",
    "network_enforcement",
    "sandbox_enforcement",
  ]);
});
