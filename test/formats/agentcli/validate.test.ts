import { describe, expect, test } from "vitest";
import { validateManifest } from "../../../src/formats/agentcli/validate.js";
import { A, errorPaths, findings, H, manifest, pathOf, RICH, S, W } from "./support.js";

const V1 = { "/version": "0.1" };
const capped = {
  [`${W}/identity`]: { trust: { constraints: { max_autonomy: "restricted" } } },
  [`${W}/contract/trust_enforcement`]: "strict",
};

test.each([
  ["version 0.2", RICH],
  ["version 0.1", { ...V1, [`${W}/identity`]: { principal: "bot@example.com", run_as: "ci", attestation: "by ci" } }],
  [
    "null for optional fields",
    { [`${S}/trigger`]: null, [`${S}/prompt`]: null, [`${A}/approval/auto`]: null, "/evidence_profiles": null },
  ],
  ["any key in a free-form object", { ...RICH, "/identity_profiles/0/subject/attributes": { a: { b: 1 } } }],
  ["tabs and line breaks", { [`${A}/prompt`]: "One\r\n\tTwo", [`${S}/shell/stdin`]: "" }],
  ["a parent that is declared later", { [`${W}/tasks`]: manifest().workflows[0].tasks.toReversed() }],
  ["one task id in two workflows", { "/workflows/1": { ...manifest().workflows[0], id: "other" } }],
  ["a handler that is a shell task by its payload", { [H]: { shell: { program: "true" } } }],
  ["a pattern that would be slow to run", { [`${A}/trigger/condition`]: "regex:(?<=x)(a+)+$" }],
  ["an unknown provider in 0.1", { ...V1, "/identity_profiles": [{ id: "a", provider: "keyring" }] }],
  ["an unknown nested key in 0.1", { ...V1, [`${S}/schedule/jitter`]: 5 }],
])("accepts %s", async (_name, patch) => {
  expect(validateManifest(manifest(patch))).toEqual({ ok: true, errors: [], warnings: [] });
  expect(await findings(patch)).toEqual([]);
});

describe("a field of the wrong form is one error at its own path", () => {
  test.each([
    ["/version", "0.3"],
    ["/version", 0.2],
    ["/workflows", []],
    [`${W}/tasks`, []],
    [`${W}/name`, undefined],
    [`${W}/name`, null],
    [`${A}/id`, "two words"],
    [`${A}/name`, " "],
    [`${A}/enabled`, "yes"],
    [`${A}/target`, undefined],
    [`${A}/target`, null],
    [`${A}/target/session_target`, "remote"],
    [`${A}/trigger`, "export"],
    [`${A}/trigger/on`, undefined],
    [`${A}/trigger/delay_s`, 1.5],
    [`${S}/schedule/cron`, undefined],
    [`${S}/shell/program`, "make all"],
    [`${S}/shell/args/0`, ""],
    [`${S}/shell/args/0`, null],
    [`${S}/shell/env/A-B`, "x"],
    [`${S}/shell/env/A`, 1],
    [`${S}/output/preview_bytes`, 63],
    [`${S}/budgets/max_fanout`, 0],
    [`${W}/contract/max_cost_usd`, -1],
    [`${S}/command`, null],
    [`${S}/on_failure`, []],
    ["/identity_profiles", {}],
  ])("%s as %j", async (pointer, value) => {
    for (const version of [{}, V1]) {
      expect(errorPaths({ ...version, [pointer]: value })).toEqual([pathOf(pointer)]);
      expect(await findings({ ...version, [pointer]: value })).toEqual([`card/schema ${pointer}`]);
    }
  });

  test("a control character", () => expect(errorPaths({ [`${A}/prompt`]: "a\x7f" })).toEqual([pathOf(`${A}/prompt`)]));
  test("a flat identity in 0.1", () =>
    expect(errorPaths({ ...V1, [`${S}/identity/run_as`]: "a b" })).toEqual([pathOf(`${S}/identity/run_as`)]));
});

test.each([
  "/revision",
  `${W}/owner`,
  `${S}/schedule/jitter`,
  `${W}/identity/principal`,
  `${H}/verify`,
  "/identity_profiles/0/trust/constraints/cap",
])("0.2 rejects the unknown key %s", (pointer) =>
  expect(errorPaths({ ...RICH, [pointer]: null })).toEqual([pathOf(pointer)]),
);

test.each([
  ["both ways to start", { [`${A}/schedule`]: { cron: "* * * * *" } }, "invocation", A],
  ["no way to start", { [`${A}/trigger`]: null }, "invocation", A],
  ["a repeated workflow", { "/workflows/1": manifest().workflows[0] }, "duplicate-id", "/workflows/1/id"],
  ["a repeated task", { [`${W}/tasks/2`]: manifest().workflows[0].tasks[1] }, "duplicate-id", `${W}/tasks/2/id`],
  [
    "a repeated profile",
    { "/evidence_profiles": Array(2).fill({ id: "a", provider: "none" }) },
    "duplicate-id",
    "/evidence_profiles/1/id",
  ],
  [
    "a task named as an earlier handler",
    { [H]: { prompt: "x" }, [`${A}/id`]: "export.failure" },
    "duplicate-id",
    `${A}/id`,
  ],
  ["a handler named as its task", { [H]: { id: "export", prompt: "x" } }, "duplicate-id", `${H}/id`],
  ["itself as parent", { [`${A}/trigger/parent`]: "remind" }, "trigger-parent", `${A}/trigger/parent`],
  [
    "a handler as parent",
    { [H]: { prompt: "x" }, [`${A}/trigger/parent`]: "export.failure" },
    "trigger-parent",
    `${A}/trigger/parent`,
  ],
  ["a condition with no kind", { [`${A}/trigger/condition`]: "ok" }, "trigger-condition", `${A}/trigger/condition`],
  ["a blank condition", { [`${A}/trigger/condition`]: "contains: " }, "trigger-condition", `${A}/trigger/condition`],
  ["a handler's broken pattern", { [H]: { prompt: "x", condition: "regex:(" } }, "trigger-condition", `${H}/condition`],
  ["a shell task with no shell", { [`${S}/shell`]: undefined }, "payload", `${S}/shell`],
  ["a shell task with a prompt", { [`${S}/prompt`]: "x" }, "payload", `${S}/prompt`],
  [
    "a shell task of another kind",
    { [`${S}/target/payload_kind`]: "agentTurn" },
    "payload",
    `${S}/target/payload_kind`,
  ],
  [
    "an agent task of the shell kind",
    { [`${A}/target/payload_kind`]: "shellCommand" },
    "payload",
    `${A}/target/payload_kind`,
  ],
  ["an agent task with a shell", { [`${A}/shell`]: { program: "x" } }, "payload", `${A}/shell`],
  ["an empty handler", { [H]: {} }, "payload", `${H}/prompt`],
  [
    "an announcement to nobody",
    { [`${A}/delivery/mode`]: "announce-always" },
    "delivery-recipient",
    `${A}/delivery/to`,
  ],
  ["a ref into another list", { ...RICH, [`${H}/evidence`]: { ref: "opa" } }, "unknown-ref", `${H}/evidence/ref`],
  [
    "a workflow's unreachable trust",
    { ...capped, [`${W}/contract/required_trust_level`]: "supervised" },
    "trust-unreachable",
    `${W}/contract/required_trust_level`,
  ],
  [
    "a task's unreachable trust",
    { ...capped, [`${A}/contract/required_trust_level`]: "supervised" },
    "trust-unreachable",
    `${A}/contract/required_trust_level`,
  ],
])("rejects %s", async (_name, patch, rule, pointer) => {
  expect(validateManifest(manifest(patch)).errors).toEqual([{ path: pathOf(pointer), message: expect.any(String) }]);
  expect(await findings(patch)).toEqual([`${rule} ${pointer}`]);
});

test.each([
  ["an unknown key in 0.1", { ...V1, [H]: { prompt: "x", owner: "ops" } }, "unknown-key", `${H}/owner`],
  ["policy beside required", { [`${A}/approval/required`]: true }, "approval-twice", `${A}/approval`],
  ["a scheduled gate", { [`${S}/approval/required`]: true }, "scheduled-approval", `${S}/approval/required`],
  [
    "two context limits",
    { [`${A}/context/limit`]: 2, [`${A}/budgets/max_context_items`]: 3 },
    "context-limit",
    `${A}/context/limit`,
  ],
  ["a shell task that only plans", { [`${S}/intent/mode`]: "plan" }, "shell-intent", `${S}/intent`],
])("warns of %s", async (_name, patch, rule, pointer) => {
  expect(validateManifest(manifest(patch))).toMatchObject({ ok: true, warnings: [{ path: pathOf(pointer) }] });
  expect(await findings(patch)).toEqual([expect.stringContaining(`${rule} ${pointer}`)]);
});

test.each([
  ["name", { [`${A}/name`]: undefined, [`${A}/nmae`]: "x" }],
  ["schedule", { [`${S}/schedule`]: undefined, [`${S}/shedule`]: { cron: "x" } }],
  ["prompt", { [`${A}/prompt`]: undefined, [`${A}/promt`]: "x" }],
  ["shell", { [`${S}/shell`]: undefined, [`${S}/command`]: "make" }],
  ["target", { [`${S}/target/session_target`]: "shel" }],
  ["choice of target", { [`${S}/target/session_target`]: "main" }],
  ["parent's id", { [`${S}/id`]: undefined }],
  ["recipient", { [`${A}/delivery`]: { mode: "announce", too: "@ops" } }],
  ["list of profiles", { [`${W}/evidence`]: { ref: "a" }, "/evidence_profile": [{ id: "a", provider: "ssh" }] }],
])("one mistake in the %s is several errors of the standard, and one finding", async (_name, patch) => {
  expect(errorPaths(patch).length).toBeGreaterThan(1);
  expect(await findings(patch)).toHaveLength(1);
});

test.each([null, [], "text", 2].map((value) => [value]))("%j is no manifest", (value) => {
  expect(validateManifest(value)).toMatchObject({ ok: false, errors: [{ path: "$" }] });
});

test("a path keeps its keys unescaped, and tells a key from an index", () => {
  expect(errorPaths({ [`${S}/shell/env`]: { "a/b": "x", 0: "x" } })).toEqual(
    ["0", "a/b"].map((key) => `$.workflows[0].tasks[0].shell.env.${key}`),
  );
});

test("the gate's risk rules are no part of the standard", () => {
  expect(validateManifest(manifest({ [`${A}/approval/auto`]: "approve" }))).toEqual({
    ok: true,
    errors: [],
    warnings: [],
  });
});

test("a flood of mistakes gives a bounded answer", () => {
  const { ok, errors } = validateManifest(manifest({ [`${W}/tasks`]: Array(5000).fill({}) }));
  expect([ok, errors.length]).toEqual([false, 2000]);
});
