import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compareSchemas } from "../../src/json-schema/compatibility/index.js";
import { withValue } from "../../src/model/json.js";

const worst = (before, after, direction) => {
  const impacts = compareSchemas(before, after, direction, "").map((change) => change.impact);
  return ["breaking", "additive", "editorial"].find((impact) => impacts.includes(impact)) ?? "none";
};
const [text, number, integer, nothing] = ["string", "number", "integer", "null"].map((type) => ({ type }));
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const tagged = (kind, more = {}) => object({ kind: { const: kind }, ...more }, { required: ["kind"] });
const tree = (value) => ({
  $ref: "#/$defs/node",
  $defs: { node: object({ value, children: { type: "array", items: { $ref: "#/$defs/node" } } }) },
});

describe("from a narrow schema to a loose one", () => {
  test.each([
    ["integer to number", integer, number],
    ["a second type", text, { type: ["string", "null"] }],
    ["nullable", text, { ...text, nullable: true }],
    ["a larger enum", { enum: ["a"] }, { enum: ["a", "b"] }],
    ["const to enum", { const: 1 }, { enum: [1, 2] }],
    ["an enum to its type", { enum: ["a"] }, text],
    ["a lower minimum", { minimum: 1 }, { minimum: 0 }],
    ["an inclusive bound", { exclusiveMaximum: 5 }, { maximum: 5 }],
    ["a draft 4 bound", { minimum: 0, exclusiveMinimum: true }, { minimum: 0 }],
    ["a divisor of multipleOf", { multipleOf: 4 }, { multipleOf: 2 }],
    ["a longer text", { maxLength: 3 }, { maxLength: 4 }],
    ["no pattern", { ...text, pattern: "^a" }, text],
    ["no format", { ...text, format: "uri" }, text],
    ["fewer items", { minItems: 2 }, { minItems: 1 }],
    ["repeated items", { uniqueItems: true }, { uniqueItems: false }],
    ["looser items", { items: integer }, { items: number }],
    ["a tuple to a list", { prefixItems: [integer], items: false }, { items: number }],
    ["a draft 7 tuple", { items: [integer] }, { items: [number] }],
    ["looser contains", { contains: integer }, { contains: number }],
    ["an optional field", object({ a: text }, { required: ["a"] }), object({ a: text })],
    ["an open object", object({}, { additionalProperties: false }), object({})],
    ["unevaluated fields", object({}, { unevaluatedProperties: false }), object({})],
    ["looser map values", { additionalProperties: integer }, { additionalProperties: number }],
    ["looser pattern fields", { patternProperties: { "^x": integer } }, { patternProperties: { "^x": number } }],
    ["no dependency", { dependentRequired: { a: ["b"] } }, {}],
    ["a recursive definition", tree(integer), tree(number)],
    ["another alternative", { anyOf: [text] }, { anyOf: [number, text] }],
    ["an optional value", text, { anyOf: [text, nothing] }],
    ["another tagged branch", { oneOf: [tagged("a")] }, { oneOf: [tagged("b"), tagged("a")] }],
    ["one part fewer", { allOf: [{ minimum: 1 }, { maximum: 5 }] }, { allOf: [{ maximum: 5 }] }],
    ["a narrower not", { not: { enum: [1, 2] } }, { not: { enum: [1] } }],
    ["a looser then", { if: number, then: { minimum: 2 } }, { if: number, then: { minimum: 1 } }],
    ["no schema", text, undefined],
    ["from false", false, text],
  ])("%s", (_name, narrow, loose) => {
    expect([worst(narrow, loose, "input"), worst(loose, narrow, "input")]).toEqual(["additive", "breaking"]);
    expect([worst(narrow, loose, "output"), worst(loose, narrow, "output")]).toEqual(["breaking", "additive"]);
  });
});

test.each([
  ["key and set order", { required: ["a", "b"], enum: [1, 2] }, { enum: [2, 1], required: ["b", "a"] }, "none", "none"],
  ["branch order", { oneOf: [{ minimum: 1 }, number] }, { oneOf: [number, { minimum: 1 }] }, "none", "none"],
  ["tuple order", { prefixItems: [text, number] }, { prefixItems: [number, text] }, "breaking", "breaking"],
  ["order inside a value", { const: { enum: [1, 2] } }, { const: { enum: [2, 1] } }, "breaking", "breaking"],
  ["a description", text, { ...text, description: "A name." }, "editorial", "editorial"],
  ["a default", { default: 1 }, { default: 2 }, "additive", "editorial"],
  ["an inlined definition", { $ref: "#/$defs/a", $defs: { a: text } }, text, "editorial", "editorial"],
  ["an unused definition", { $defs: { a: text } }, { $defs: { a: number } }, "editorial", "editorial"],
  ["types as alternatives", { type: ["string", "null"] }, { anyOf: [nothing, text] }, "editorial", "editorial"],
  ["the same whole numbers", { ...integer, exclusiveMinimum: 0 }, { ...integer, minimum: 1 }, "editorial", "editorial"],
  ["another type", text, number, "breaking", "breaking"],
  ["a field added", object({}), object({ a: text }), "additive", "additive"],
  ["a required field added", object({}), object({ a: text }, { required: ["a"] }), "breaking", "additive"],
  ["a field removed", object({ a: text }), object({}), "breaking", "breaking"],
  ["a field named constructor", object({ constructor: text }), object({}), "breaking", "breaking"],
  [
    "a map key retyped",
    { additionalProperties: text },
    { additionalProperties: text, properties: { a: number } },
    "breaking",
    "additive",
  ],
  [
    "a field that another part has",
    { allOf: [object({ a: text }), object({})] },
    { allOf: [object({ a: text }), object({ a: number })] },
    "breaking",
    "additive",
  ],
])("%s", (_name, before, after, input, output) => {
  expect([worst(before, after, "input"), worst(before, after, "output")]).toEqual([input, output]);
});

test.each([
  ["a pattern", { pattern: "^a" }, { pattern: "^[ab]" }],
  ["a remote reference", { $ref: "https://example.com/a" }, { $ref: "https://example.com/b" }],
  [
    "a definition behind an anchor",
    ...[text, number].map((a) => ({ $ref: "#a", $defs: { a: { $anchor: "a", ...a } } })),
  ],
  ["overlapping branches", { oneOf: [{ minimum: 5 }, { maximum: 1 }] }, { oneOf: [{ minimum: 0 }, { maximum: 1 }] }],
  ["a condition", { if: integer, then: { minimum: 1 } }, { if: number, then: { minimum: 1 } }],
  ["a malformed keyword", { minimum: "1" }, { minimum: "2" }],
])("what cannot be decided is breaking and says so: %s", (_name, before, after) => {
  expect(compareSchemas(before, after, "input", "")).toMatchObject([
    { effect: "undecided", impact: "breaking", message: expect.stringContaining("cannot be decided") },
  ]);
});

test("one edit is one change, placed where it was made", () => {
  expect(
    compareSchemas(tree({ ...text, minLength: 1 }), tree({ ...number, minimum: 0 }), "input", "/in"),
  ).toMatchObject([
    {
      kind: "type-changed",
      pointer: "/in/$defs/node/properties/value/type",
      message: "Input field `value` changed from `string` to `number`.",
    },
  ]);
});

describe("bounded work", () => {
  const ladder = (length, rung, last) => ({
    $ref: "#/$defs/0",
    $defs: { ...Array.from({ length }, (_, i) => rung({ $ref: `#/$defs/${i + 1}` })), [length]: last },
  });
  test.each([
    ["doubling references", 60, (next) => ({ allOf: [next, next] }), "additive"],
    ["doubling fields", 60, (next) => object({ a: next, b: next }), "additive"],
    ["a chain too deep to follow", 5000, (next) => object({ a: next }), "breaking"],
  ])("%s", (_name, length, rung, impact) => {
    expect(worst(ladder(length, rung, integer), ladder(length, rung, number), "input")).toBe(impact);
  });

  test("a reference to itself", () => {
    expect(worst({ $ref: "#", title: "a" }, { $ref: "#", title: "b" }, "input")).toBe("editorial");
  });
});

describe("properties", () => {
  const name = fc.constantFrom("a", "b", "c");
  const small = fc.integer({ min: 0, max: 3 });
  const scalar = fc.constantFrom(null, true, 0, 1, 2, 3, 1.5, -1, "", "a", "ab", "bcd");
  const type = fc.constantFrom("null", "integer", "number", "string", "array", "object");
  const keywordWith = (inner) =>
    fc.oneof(
      ...Object.entries({
        type: fc.oneof(type, fc.uniqueArray(type, { minLength: 1, maxLength: 3 })),
        enum: fc.uniqueArray(scalar, { minLength: 1, maxLength: 4 }),
        const: scalar,
        ...Object.fromEntries(
          "minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems maxProperties maxContains"
            .split(" ")
            .map((keyword) => [keyword, small]),
        ),
        multipleOf: fc.constantFrom(0.5, 1, 2, 3),
        pattern: fc.constantFrom("^a", "b"),
        required: fc.uniqueArray(name),
        dependentRequired: fc.dictionary(name, fc.uniqueArray(name)),
        uniqueItems: fc.boolean(),
        ...(inner && {
          properties: fc.dictionary(name, fc.oneof(inner, fc.constant({ $ref: "#" }))),
          patternProperties: fc.dictionary(fc.constantFrom("^a", "b"), inner),
          dependentSchemas: fc.dictionary(name, inner),
          ...Object.fromEntries([
            ..."additionalProperties items contains not if then else".split(" ").map((keyword) => [keyword, inner]),
            ..."prefixItems allOf anyOf oneOf"
              .split(" ")
              .map((keyword) => [keyword, fc.array(inner, { minLength: 1, maxLength: 3 })]),
          ]),
        }),
      }).map(([keyword, value]) => fc.tuple(fc.constant(keyword), value)),
    );
  const schemaWith = (inner) => fc.array(keywordWith(inner), { maxLength: 3 }).map(Object.fromEntries);
  const leaf = schemaWith(undefined);
  const schema = schemaWith(fc.oneof(leaf, schemaWith(leaf), fc.boolean()));

  const subschemas = (value, pointer = "", isNames = false) =>
    typeof value !== "object" || value === null
      ? []
      : [
          ...(Array.isArray(value) || isNames ? [] : [pointer]),
          ...Object.entries(value)
            .filter(([key]) => key !== "dependentRequired")
            .flatMap(([key, child]) => subschemas(child, `${pointer}/${key}`, /^(prop|patternP|dependentS)/.test(key))),
        ];
  const edit = fc.tuple(schema, fc.nat(), keywordWith(leaf), fc.boolean()).map(([one, pick, [key, value], swap]) => {
    const places = subschemas(one);
    const other = withValue(one, `${places[pick % places.length]}/${key}`, value);
    return swap ? [one, other] : [other, one];
  });

  const flat = fc.oneof(scalar, fc.array(scalar, { maxLength: 3 }), fc.dictionary(name, scalar));
  const samples = fc.sample(fc.oneof(flat, fc.array(flat, { maxLength: 3 }), fc.dictionary(name, flat)), {
    seed: 1,
    numRuns: 300,
  });
  const values = JSON.parse(JSON.stringify(samples));
  const namesIn = (value) =>
    typeof value === "object" && value !== null
      ? [...(Array.isArray(value) ? [] : Object.keys(value)), ...Object.values(value).flatMap(namesIn)]
      : [];
  // Without `allErrors`, Ajv skips `contains` for a list shorter than `prefixItems`.
  const ajv = new Ajv2020({ allErrors: true, strict: false, validateSchema: false, code: { optimize: false } });
  // Its tracking of evaluated fields, which no keyword here needs, throws on some recursive schemas.
  ajv.opts.unevaluated = false;
  const runs = { seed: 7, numRuns: 1000 };

  test("an input that is called compatible accepts all that it accepted", () => {
    let compatible = 0;
    fc.assert(
      fc.property(edit, ([before, after]) => {
        const changes = compareSchemas(before, after, "input", "");
        if (changes.some(({ impact }) => impact === "breaking")) return;
        compatible++;
        // The convention: a caller does not send a field before it is declared, even to an open object.
        const added = changes.filter(({ kind }) => kind === "property-added").map(({ pointer }) => pointer.at(-1));
        const [accepted, accepts] = [ajv.compile(before), ajv.compile(after)];
        const sent = values.filter((value) => !namesIn(value).some((key) => added.includes(key)) && accepted(value));
        expect(sent.filter((value) => !accepts(value))).toEqual([]);
      }),
      runs,
    );
    expect(compatible).toBeGreaterThan(runs.numRuns / 4);
  });

  test("any JSON can be compared, and differs from itself in nothing", () => {
    const broken = fc.dictionary(
      fc.constantFrom("type", "enum", "$ref", "allOf", "properties", "items"),
      fc.jsonValue(),
    );
    fc.assert(
      fc.property(fc.oneof(broken, fc.jsonValue()), fc.oneof(broken, schema), (a, b) => {
        expect(compareSchemas(a, structuredClone(a), "input", "")).toEqual([]);
        for (const { pointer } of compareSchemas(a, b, "output", "/x")) expect(pointer).toMatch(/^\/x/);
      }),
      { seed: 7, numRuns: 300 },
    );
  });
});

describe("deeply nested alternatives", () => {
  const text = { $ref: "#/$defs/text" };
  const holding = (properties) => ({ type: "object", properties });
  test.each([
    ["directly", (inner) => ({ anyOf: [inner, { type: "null" }] })],
    ["in fields", (inner) => ({ anyOf: [holding({ next: inner }), { type: "null" }] })],
    ["beside a changed rival", (inner, leaf) => ({ anyOf: [holding({ next: inner }), holding({ leaf })] })],
    ["with a shared definition", (inner) => ({ anyOf: [holding({ text, next: inner }), text] })],
    ["in a recursive schema", (inner) => ({ anyOf: [holding({ root: { $ref: "#" }, next: inner }), text] })],
  ])("%s are still decided", (_name, wrap) => {
    const [narrow, wide] = [5, 9].map((maximum) => {
      const leaf = { type: "integer", maximum };
      return {
        ...Array.from({ length: 40 }).reduce((inner) => wrap(inner, leaf), leaf),
        $defs: { text: { type: "string" } },
      };
    });
    const verdicts = (a, b) => [...new Set(compareSchemas(a, b, "input", "").map(({ effect }) => effect))];
    expect([verdicts(narrow, wide), verdicts(wide, narrow)]).toEqual([["loosened"], ["narrowed"]]);
  });
});
