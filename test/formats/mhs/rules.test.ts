import { describe, expect, test } from "vitest";
import { validateFiles } from "../../support/judge.js";
import { mhs, placesOf, SPEED } from "./support.js";

const reportOn = (patch) => validateFiles({ "class.json": mhs(patch) });
const IN = "/input_schema/properties";
const OUT = "/output_schema/properties";
const CORE = { "/capability_id": "cap.fluid.stir.v1" };
const number = (unit, more) => ({ type: "number", "x-mhs-unit": unit, ...more });
const joints = (limits, more) => ({
  [`${IN}/joints`]: { type: "array", items: number("rad"), minItems: 2, maxItems: 2 },
  "/units/joints": "rad",
  "/limits": limits,
  ...more,
});
const position = { [`${IN}/at`]: { type: "object", properties: { x: number("mm") } }, "/units/at.x": "mm" };
const mode = { [`${IN}/mode`]: { type: "string" }, "/limits/mode": { allowed: ["slow"] } };

test.each([
  ["R2 without a permit", { "/risk_class": "R2" }],
  ["a permit at R1", { "/requires_permit": true }],
  ["R0 with effects and hazards", { "/risk_class": "R0" }],
  ["R3 in simulation only", { "/risk_class": "R3", "/modes": ["simulated"] }],
  ["a nested permit", { "/risk_class": "R3", "/safety": { requires_permit: true } }],
  [
    "a read that captures",
    { "/verb": "read", "/effects": ["measurement.capture"], "/constraints": { concurrency: "shared" } },
  ],
  ["an integer without a unit", { [`${IN}/count`]: { type: "integer" } }],
  ["no units map", { "/units": undefined }],
  ["a method as the replacement", { "/status": "deprecated", "/x-mhs-replaced-by": "mhs.resource.read" }],
  ["a limit with only a reason, on an object", { ...position, "/limits/at": { reason: "Per binding." } }],
  ["a limit left to the operator", { "/limits/speed": "operator_required" }],
  ["a budget below one call's maximum", { "/limits/speed": { max: 100, per: "session" } }],
  ["a write without limits", { "/verb": "write", "/limits": undefined }],
  ["an open nested object", { ...CORE, [`${IN}/options`]: { type: "object", additionalProperties: true } }],
  ["replay for an invoke", { "/modes": ["replay"] }],
  ["a core class that returns nothing", { ...CORE, "/output_schema": {} }],
  ["an extension's own unit", { [`${OUT}/field`]: number("mT"), "/units/field": "mT" }],
  ["a unit behind a reference", { "/input_schema/$defs": { s: number("/min") }, [SPEED]: { $ref: "#/$defs/s" } }],
  ["a unit above alternatives", { [SPEED]: { "x-mhs-unit": "/min", anyOf: [{ type: "number" }, { type: "null" }] } }],
  ["a recursive input", { [`${IN}/next`]: { $ref: "#" } }],
  [
    "list limits",
    joints({
      joints: { min: -1, max: [1, 2], names: ["a", "b"] },
      "joints[*]": { max: 2 },
      "joints[1]": { max: 2, unit: "rad" },
    }),
  ],
  ["an exclusive whole bound", { [`${IN}/n`]: { type: "integer", exclusiveMaximum: 11 }, "/limits/n": { max: 10 } }],
  ["a decimal step", { [`${SPEED}/multipleOf`]: 0.1, "/examples/0/speed": 300.7 }],
  ["fields named like keywords", { [`${IN}/title`]: { type: "string" }, "/examples/0/title": "A" }],
  [
    "the generic setter",
    {
      "/capability_id": "cap.device.configure.v1",
      "/resource_kinds": ["*"],
      "/effects": ["state.write"],
      "/hazards": [],
      "/input_schema/additionalProperties": true,
    },
  ],
])("sound: %s", async (_name, patch) => {
  expect(await reportOn(patch)).toMatchObject({ findings: [], skipped: [] });
});

test.each([
  ...[
    "cap.fluid.v1.stir.v2",
    "cap.fluids.stir.v1",
    "cap.fluid.v1",
    "x-cap.stir.v1",
    "cap.x.stir.v1",
    "cap.x.v1",
    "cap.x.acme..stir.v1",
  ].map((id) => [{ "/capability_id": id }, "mhs/id /capability_id"]),
  [{ "/capability_id": "stir" }, "card/schema /capability_id"],
  [{ "/deprecated_at": "2026-01-01" }, "card/schema /deprecated_at"],
  [{ "/limits/speed": { maxx: 1 } }, "card/schema /limits/speed/maxx"],
  [{ "/limits/speed/source": "vendor_doc" }, "card/schema /limits/speed/ref"],
  [{ "/limits/a b": { max: 1 } }, "card/schema /limits/a b"],
  [{ "/domain": "world", "/profile": "sim", "/modes": ["hardware"] }, "card/schema /modes/0"],
  [{ [`${SPEED}/type`]: "numbr" }, `mhs/io-schema ${SPEED}/type`],
  [{ "/output_schema/required": "steady" }, "mhs/io-schema /output_schema/required"],
  [{ [SPEED]: { $ref: "#/$defs/gone" } }, `mhs/io-schema ${SPEED}/$ref`],
  [{ [`${OUT}/a`]: { pattern: "(" } }, `mhs/io-schema ${OUT}/a/pattern`],
  [{ "/output_schema/additionalProperties": true }, "mhs/open-root /output_schema/additionalProperties"],
  [{ ...CORE, "/input_schema/additionalProperties": undefined }, "mhs/open-root /input_schema/additionalProperties"],
  [
    { ...CORE, "/input_schema/additionalProperties": true, "/input_schema/x-mhs-open": true },
    "mhs/open-root /input_schema/additionalProperties",
  ],
  [{ "/tags": ["a", "b", "a"] }, "mhs/tags /tags"],
  [{ ...CORE, "/effects": ["x-acme.vortex"] }, "mhs/effects /effects/0"],
  [{ "/hazards": undefined, "/risk_class": undefined, "/safety": { risk_class: "R2" } }, "mhs/hazards /hazards"],
  [{ "/hazards": ["none"] }, "mhs/hazards /hazards"],
  [{ "/verb": "read", "/concurrency": "shared" }, "mhs/read-effects /effects/0"],
  [{ "/verb": "read", "/effects": [] }, "(w) mhs/read-shared /concurrency"],
  [{ [`${SPEED}/x-mhs-unit`]: undefined }, `mhs/unit-missing ${SPEED}`],
  [
    { [`${OUT}/log`]: { items: { properties: { t: { type: ["number", "null"] } } } } },
    `mhs/unit-missing ${OUT}/log/items/properties/t`,
  ],
  [{ ...CORE, [`${SPEED}/x-mhs-unit`]: "rpm" }, `mhs/unit-code ${SPEED}/x-mhs-unit`],
  [{ [`${SPEED}/x-mhs-unit`]: "°C" }, `mhs/unit-code ${SPEED}/x-mhs-unit`],
  [{ [`${OUT}/ramp`]: number("K/min"), "/units/ramp": "K/min" }, `mhs/unit-delta ${OUT}/ramp/x-mhs-unit`],
  [{ [`${OUT}/ramp`]: number("Cel/min") }, `mhs/unit-delta ${OUT}/ramp/x-mhs-unit`],
  [{ [`${OUT}/ramp`]: number("Cel/min", { "x-mhs-delta": true }) }, `mhs/unit-delta ${OUT}/ramp/x-mhs-unit`],
  [{ "/units": {} }, "mhs/units-map /units/speed"],
  [{ "/units": { sped: "/min" } }, "mhs/units-map /units/sped"],
  [{ "/units/extra": "s" }, "mhs/units-map /units/extra"],
  [{ [`${OUT}/speed`]: number("Hz") }, `mhs/units-map ${OUT}/speed/x-mhs-unit`],
  [{ "/examples/0/speed": 9000 }, "mhs/example-input /examples/0/speed"],
  [{ "/examples/0": {} }, "mhs/example-input /examples/0/speed"],
  [{ "/safety": { limits: { constructor: { max: 1 } } } }, "mhs/limit-path /safety/limits/constructor"],
  [{ "/limits/speed[*]": { max: 1 } }, "mhs/limit-path /limits/speed[*]"],
  [joints({ "joints[2]": { max: 1 } }), "mhs/limit-path /limits/joints[2]"],
  [{ ...position, "/limits/at": { max: 1 } }, "mhs/limit-bounds /limits/at/max"],
  [{ ...position, "/limits/at.x": { max: 1, unit: "m" } }, "mhs/limit-bounds /limits/at.x/unit"],
  [joints({ joints: { max: [1, 2, 3] } }), "mhs/limit-bounds /limits/joints/max"],
  [joints({ joints: { names: ["a"] } }), "mhs/limit-bounds /limits/joints/names"],
  [{ "/limits/speed/max": [1500] }, "mhs/limit-bounds /limits/speed/max"],
  [{ "/limits/speed/min": 2000 }, "mhs/limit-bounds /limits/speed/min"],
  [{ "/limits/speed/min": 100 }, `mhs/input-limits ${SPEED}/minimum`],
  [
    joints({ joints: { max: 1 } }, { [`${IN}/joints/items/maximum`]: 2 }),
    `mhs/input-limits ${IN}/joints/items/maximum`,
  ],
  [{ ...mode, [`${IN}/mode/enum`]: ["slow", "fast"] }, `mhs/input-limits ${IN}/mode/enum`],
  [{ ...mode, "/examples/0/mode": "fast" }, "mhs/example-limits /examples/0/mode"],
  [joints({ joints: { max: [2, 1] } }, { "/examples/0/joints": [2, 2] }), "mhs/example-limits /examples/0/joints/1"],
  [{ "/status": "deprecated", "/x-mhs-replaced-by": "cap.x.acme.stir.v1" }, "mhs/replacement /x-mhs-replaced-by"],
  [{ "/capability_id": "cap.world.stir.v1", "/modes": ["hardware"] }, "mhs/sim-profile /modes/0"],
  [{ ...CORE, "/profile": "sim" }, "mhs/sim-profile /profile"],
  [{ "/resource_kinds": ["*"] }, "mhs/resource-kinds /resource_kinds/0"],
  [{ "/resource_kinds": ["robot.amr"] }, "mhs/resource-kinds /resource_kinds/0"],
  [{ ...CORE, "/resource_kinds": ["lab.stirrer"] }, "mhs/resource-kinds /resource_kinds/0"],
  [{ "/resource_kinds": ["lab.stirrer"] }, "(w) mhs/resource-kinds /resource_kinds/0"],
  [{ "/risk_class": "R3", "/requires_permit": false }, "mhs/permit /requires_permit"],
  [{ "/requires_permit": true, "/safety": { requires_permit: false } }, "(w) mhs/conflict /safety/requires_permit"],
])("one fault: %j", async (patch, place) => {
  expect(placesOf(await reportOn(patch))).toEqual([place]);
});

describe("a schema that cannot be run in full", () => {
  const note = (schema, value, more) => ({ [`${IN}/note`]: schema, "/examples/0/note": value, ...more });
  const doubling = (keyword) =>
    note({ $ref: "#/$defs/0" }, "a", {
      "/input_schema/$defs": {
        ...Array.from({ length: 60 }, (_, i) => ({ [keyword]: [1, 2].map(() => ({ $ref: `#/$defs/${i + 1}` })) })),
        60: { type: "null" },
      },
    });

  test.each([
    ["look-ahead", note({ pattern: "^(?=a)" }, "a")],
    ["look-ahead under not", note({ not: { pattern: "^(?=b)" } }, "a")],
    ["doubling allOf", doubling("allOf")],
    ["doubling anyOf", doubling("anyOf")],
    ["a reference to itself", note({ $ref: "#/properties/note" }, "a")],
    ["a loop through allOf", note({ allOf: [{ $ref: "#/properties/note" }] }, "a")],
    ["a remote reference", note({ $ref: "https://example.com/note" }, "a")],
    [
      "a long list of unique objects",
      note(
        { uniqueItems: true },
        Array.from({ length: 20_000 }, (_, i) => ({ i })),
      ),
    ],
  ])("%s is skipped", async (_name, patch) => {
    const { findings, skipped } = await reportOn(patch);
    expect([findings, skipped.map(({ rule }) => rule)]).toEqual([[], expect.arrayContaining(["mhs/example-input"])]);
  });

  test("look-ahead hides no other fault", async () => {
    const report = await reportOn(note({ pattern: "^(?=a)" }, "a", { "/examples/0/speed": "fast" }));
    expect(placesOf(report)).toEqual(["mhs/example-input /examples/0/speed"]);
  });

  test("a pattern that would backtrack is decided", async () => {
    const report = await reportOn(note({ pattern: "^(a+)+$" }, `${"a".repeat(80)}!`));
    expect(placesOf(report)).toEqual(["mhs/example-input /examples/0/note"]);
  });
});
