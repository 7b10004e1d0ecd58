import { expect, test } from "vitest";
import { stringify } from "yaml";
import { diffOf, judge } from "../../support/judge.js";
import { mhs, SPEED } from "./support.js";

const verdicts = async (before, after) =>
  (await diffOf(mhs(before), mhs({ ...before, ...after }))).changes.map(
    ({ impact, authority }) => `${impact} ${authority}`,
  );
const [TIGHTER, LOOSER, REVIEW, EDITORIAL] = [
  "breaking narrows",
  "additive widens",
  "additive unknown",
  "editorial same",
];
const set = (pointer, a, b) => [{ [pointer]: a }, { [pointer]: b }];
const NOTE = { "/input_schema/properties/note": { type: "string" } };
const LIMIT = "/limits/speed";

test.each([
  [...set(`${SPEED}/maximum`, 1000, 1200), LOOSER, TIGHTER],
  [...set(`${SPEED}/enum`, [300], [300, 600]), LOOSER, TIGHTER],
  [...set("/input_schema/required", ["speed"], []), LOOSER, TIGHTER],
  [...set("/input_schema/additionalProperties", false, true), LOOSER, TIGHTER],
  [...set("/input_schema/properties/note", undefined, { type: "string" }), REVIEW, TIGHTER],
  [...set(`${SPEED}/type`, "number", "string"), "breaking unknown", "breaking unknown"],
  [...set(`${SPEED}/type`, "integer", "number"), LOOSER, "breaking unknown"],
  [...set(`${SPEED}/type`, "numbr", "number"), LOOSER, REVIEW],
  [...set(`${SPEED}/x-mhs-unit`, "/min", "Hz"), "breaking unknown", "breaking unknown"],
  [...set(`${SPEED}/x-mhs-unit`, undefined, "/min"), REVIEW, "breaking unknown"],
  [...set(`${SPEED}/x-mhs-delta`, undefined, true), "breaking unknown", "breaking unknown"],
  [...set(`${SPEED}/default`, 100, 900), REVIEW, REVIEW],
  [...set(`${SPEED}/description`, undefined, "How fast."), EDITORIAL, EDITORIAL],
  [...set("/output_schema/properties/note", undefined, { type: "string" }), "additive same", "breaking same"],
  [...set("/output_schema/properties/steady/type", "boolean", "string"), "breaking same", "breaking same"],
  [...set("/output_schema/additionalProperties", false, true), LOOSER, "additive same"],
  [...set("/verb", "read", "invoke"), "breaking widens", TIGHTER],
  [...set("/verb", "write", "invoke"), "breaking unknown", "breaking unknown"],
  [...set("/verb", "invok", "invoke"), REVIEW, REVIEW],
  [...set("/limits", { speed: { max: 1500 } }, undefined), LOOSER, TIGHTER],
  [...set(LIMIT, { reason: "Per binding." }, undefined), LOOSER, "additive narrows"],
  [...set(LIMIT, "operator_required", undefined), LOOSER, TIGHTER],
  [...set(LIMIT, "operator_required", { max: 1500 }), "breaking widens", "breaking unknown"],
  [...set(`${LIMIT}/max`, 1500, 2000), LOOSER, TIGHTER],
  [...set(`${LIMIT}/min`, 10, 0), LOOSER, TIGHTER],
  [...set(`${LIMIT}/max`, 1500, undefined), LOOSER, TIGHTER],
  [...set(`${LIMIT}/max`, [1, 2], 2), LOOSER, TIGHTER],
  [...set(`${LIMIT}/allowed`, [1], [2, 1]), LOOSER, TIGHTER],
  [...set(`${LIMIT}/allowed`, [1], undefined), LOOSER, TIGHTER],
  [...set(`${LIMIT}/per`, "session", undefined), LOOSER, TIGHTER],
  [...set(`${LIMIT}/per`, "rolling_7d", "rolling_1h"), LOOSER, TIGHTER],
  [...set(`${LIMIT}/unit`, "/min", "Hz"), REVIEW, REVIEW],
  [...set(`${LIMIT}/reason`, undefined, "The bar slips."), EDITORIAL, EDITORIAL],
  [...set("/safety", { limits: { speed: { max: 900 } } }, undefined), LOOSER, TIGHTER],
  [...set("/constraints", { max_duration_ms: 10 }, { max_duration_ms: 20 }), LOOSER, TIGHTER],
  [...set("/constraints", { rate_limit: { burst: 1 } }, undefined), LOOSER, TIGHTER],
  [...set("/constraints", { requires_session_mode: ["hardware", "hybrid", "replay"] }, undefined), LOOSER, TIGHTER],
  [...set("/requires_permit", true, undefined), LOOSER, TIGHTER],
  [...set("/safety", { requires_permit: true }, { requires_permit: false }), LOOSER, TIGHTER],
  [...set("/safety", { interlocks: ["lid"] }, undefined), LOOSER, TIGHTER],
  [...set("/safety", undefined, { risk_class: "R0" }), REVIEW, REVIEW],
  [...set("/risk_class", "R3", "R2"), LOOSER, TIGHTER],
  [...set("/risk_class", "R2", "R1"), LOOSER, "additive narrows"],
  [...set("/risk_class", "R1", undefined), LOOSER, REVIEW],
  [...set("/resource_kinds", ["device"], ["sensor", "device"]), LOOSER, TIGHTER],
  [...set("/modes", ["simulated"], ["simulated", "hardware"]), LOOSER, TIGHTER],
  [...set("/modes", ["simulated", "hybrid", "replay"], undefined), LOOSER, TIGHTER],
  [...set("/preconditions", ["lid_closed"], undefined), LOOSER, TIGHTER],
  [...set("/postconditions", undefined, ["mixed"]), "additive same", "breaking same"],
  [...set("/effects", undefined, ["energy.heating"]), LOOSER, REVIEW],
  [...set("/hazards", ["splash"], ["burn", "splash"]), REVIEW, REVIEW],
  [...set("/status", undefined, "deprecated"), "additive same", "additive same"],
  [...set("/status", "experimental", "stable"), "additive same", "breaking unknown"],
  [...set("/tags/3", undefined, "spin"), EDITORIAL, EDITORIAL],
  [...set("/examples/1", undefined, { speed: 60 }), EDITORIAL, EDITORIAL],
  [...set("/notes", undefined, "Use a lid."), EDITORIAL, EDITORIAL],
  [...set("/determinism", "exact", "none"), REVIEW, REVIEW],
])("%j to %j", async (a, b, forward, backward) => {
  expect([await verdicts(a, b), await verdicts(b, a)]).toEqual([[forward], [backward]]);
});

test("list bounds that move both ways break and widen", async () => {
  expect(await verdicts(...set(`${LIMIT}/max`, [1, 2], [2, 1]))).toEqual([LOOSER, TIGHTER]);
});

test("a limit on a new optional input breaks nobody", async () => {
  expect(await verdicts({}, { ...NOTE, "/limits/note": { allowed: ["a"] } })).toEqual([REVIEW, "additive same"]);
});

test.each([
  [
    "the nested form",
    { "/risk_class": undefined, "/limits": undefined, "/safety": { risk_class: "R1", limits: mhs().limits } },
  ],
  ["both forms", { "/safety": { risk_class: "R1", limits: mhs().limits } }],
  ["nested concurrency", { "/concurrency": undefined, "/constraints": { concurrency: "shared" } }],
  ["defaults spelled out", { "/status": "active", "/requires_permit": false, "/preconditions": [] }],
])("%s is no change", async (_name, patch) => {
  expect(await verdicts({ "/concurrency": "shared" }, patch)).toEqual([]);
});

test("a malformed list of kinds needs review, whatever it seems to drop", async () => {
  expect(await verdicts(...set("/resource_kinds", ["device"], "device"))).toContain(REVIEW);
});

test("a limit may go with its field, unless the input still takes that field", async () => {
  const [limited, gone] = [
    { ...NOTE, "/limits/note": { allowed: ["a"] } },
    { "/input_schema/properties/note": undefined, "/limits/note": undefined },
  ];
  expect(await verdicts(limited, gone)).toEqual([TIGHTER, "additive same"]);
  for (const open of [
    { "/input_schema/additionalProperties": true },
    { "/input_schema/patternProperties": { "^n": {} } },
  ])
    expect(await verdicts({ ...limited, ...open }, gone)).toEqual([LOOSER, "breaking unknown"]);
});

test("a precondition named `*` does not stand for the others", async () => {
  expect(await verdicts(...set("/preconditions", ["*", "lid_closed"], ["*"]))).toEqual([LOOSER]);
});

test.each([
  [
    { [`${LIMIT}/max`]: 2000 },
    "limit-relaxed",
    { kind: "limit", name: "speed", scope: "max", before: "1500", after: "2000" },
  ],
  [
    { [`${SPEED}/maximum`]: 1400 },
    "input-constraint-loosened",
    { kind: "guard", name: "speed", scope: "input_schema" },
  ],
  [{ "/effects/1": "energy.heating" }, "effect-added", { kind: "tool", name: "energy.heating", scope: "effects" }],
  [{ "/resource_kinds/1": "robot.arm" }, "resource-kind-added", { kind: "data", name: "robot.arm" }],
  [{ "/risk_class": "R0" }, "risk-lowered", { kind: "guard", before: "R1", after: "R0" }],
])("%j names what was gained", async (patch, kind, capability) => {
  const { changes } = await diffOf(mhs(), mhs(patch));
  expect(changes).toMatchObject([{ kind, authority: "widens", capability }]);
});

test("each edit of one schema is a change of its own", async () => {
  const patch = { ...NOTE, [`${SPEED}/minimum`]: 60, [`${SPEED}/maximum`]: 1400 };
  expect(await verdicts({}, patch)).toEqual([LOOSER, REVIEW, TIGHTER]);
});

const FULL = mhs({
  "/safety": { interlocks: ["lid", "door"], requires_permit: true },
  "/constraints": { concurrency: "shared", max_duration_ms: 10, rate_limit: { burst: 2 } },
  "/limits/speed/allowed": [300, 600],
  "/modes": ["hardware", "hybrid"],
  "/x-vendor": { note: "a" },
});
const reversed = (value) =>
  Array.isArray(value)
    ? value.map(reversed).reverse()
    : typeof value === "object"
      ? Object.fromEntries(
          Object.entries(value)
            .map(([key, child]) => [key, reversed(child)])
            .reverse(),
        )
      : value;

test("a class reordered and rewritten as YAML has no change", async () => {
  const { cards } = await judge({
    base: { "a.json": FULL },
    head: { "a.json": null, "a.yaml": stringify(reversed(FULL)) },
  });
  expect(cards).toMatchObject([{ status: "unchanged", changes: [] }]);
});
