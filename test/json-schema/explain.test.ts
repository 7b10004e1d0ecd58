import { describe, expect, test } from "vitest";
import { compileSchema } from "../../src/json-schema/compile.js";
import { schemaFaults } from "../../src/json-schema/explain.js";

const words = (wording) => (typeof wording === "function" ? wording("1.10") : wording);
const explain = (schema, data) =>
  schemaFaults(compileSchema(schema), data).map(
    ({ pointer, message, help }) => `${pointer}: ${words(message)} ${words(help)}`,
  );

const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const closed = (properties) => object(properties, { required: Object.keys(properties), additionalProperties: false });

test.each([
  [
    { type: "string" },
    1.1,
    'must be text, but `1.10` without quotes is read as the number 1.1. Put it in quotes: `"1.10"`.',
  ],
  [{ type: "boolean" }, "yes", "must be `true` or `false`, but is the text `yes`. Write `true`, without quotes."],
  [{ type: "array" }, "a", 'must be a list, but is the text `a`. Put it in a list: `["a"]`.'],
  [{ type: "array", items: { type: "object" } }, 5, "must be a list, but is `5`. Replace it with a list."],
  [{ enum: ["low", "high"] }, "hihg", "cannot be `hihg`. Did you mean `high`? Write `high`."],
  [{ enum: ["low", "high"] }, "severe", "cannot be `severe`. Use `low` or `high`."],
  [{ enum: ["application/json"] }, "application/x-foo", "cannot be `application/x-foo`. Use `application/json`."],
  [{ not: { const: "root" } }, "root", "cannot be `root`. Use another value."],
  [{ maximum: 3 }, 4, "must be at most `3`, but is `4`. Use a number that is at most `3`."],
  [{ minItems: 1 }, [], "is empty. Give it at least 1 item."],
  [{ uniqueItems: true }, ["a", "a"], "holds `a` twice. Remove one of the two."],
  [{ contains: { const: "a" } }, ["b", "c"], "lacks the item `a`. Add it."],
  [{ format: "date" }, "soon", "is `soon`, which is not a valid `date`. Write a date, such as `2027-03-01`."],
  [
    { pattern: "^a", "x-expected": "an A word", "x-reason": "we like them", "x-help": "Try one." },
    "b",
    "must be an A word, but is `b`: we like them. Try one.",
  ],
  [
    { anyOf: [{ type: "string" }, { type: "array" }] },
    {},
    "must be text or a list, but is an object. Replace it with text or a list.",
  ],
  [{ anyOf: [{ enum: ["auto"] }, { type: "integer" }] }, true, "cannot be `true`. Use `auto` or a whole number."],
  [
    { anyOf: [{ enum: ["auto"] }, { type: "integer", minimum: 1 }] },
    0,
    "must be at least `1`, but is `0`. Use a number that is at least `1`.",
  ],
])("%j refuses %j", (schema, value, sentence) => {
  expect(explain(object({ x: schema }), { x: value })).toEqual([`/x: \`x\` ${sentence}`]);
});

describe("keys", () => {
  const schema = closed({ name: {}, meta: closed({ owner: {} }) });

  test.each([
    [{ nmae: 1, meta: { owner: 1 } }, "/nmae: `nmae` is not a known field. Did you mean `name`? Rename it to `name`."],
    [{ meta: { owner: 1 } }, "/name: The required field `name` is missing. Add `name`."],
    [
      { name: 1, meta: {}, owner: 1 },
      "/owner: `owner` is in the wrong place: it belongs under `meta`. Move it under `meta`.",
    ],
    [
      { meta: { owner: 1, name: 1 } },
      "/meta/name: `meta.name` is in the wrong place: it belongs at the top level. Move it to the top level.",
    ],
    [
      JSON.parse('{"name":1,"meta":{"owner":1},"__proto__":1}'),
      "/__proto__: `__proto__` is not a known field. Remove it.",
    ],
  ])("%j", (data, fault) => expect(explain(schema, data)).toEqual([fault]));

  test("a misspelt key of an open object is still the mistake", () => {
    expect(explain({ required: ["licence"] }, { licnce: 1 })).toEqual([
      expect.stringMatching(/^\/licnce: .*mean `licence`/),
    ]);
  });
});

const pets = { cat: closed({ kind: { const: "cat" }, lives: {} }), dog: closed({ kind: { const: "dog" }, breed: {} }) };

describe.each([
  ["oneOf", object({ pet: { oneOf: [pets.cat, pets.dog] } })],
  ["anyOf of $ref", object({ pet: { anyOf: [{ $ref: "#/$defs/cat" }, { $ref: "#/$defs/dog" }] } }, { $defs: pets })],
])("the branch that was meant, in %s", (_name, schema) => {
  test.each([
    [{ kind: "dgo", breed: 1 }, /^\/pet\/kind: .*mean `dog`/],
    [{ kind: "fish" }, /Use `cat` or `dog`/],
    [{ kind: "dog", bred: 1 }, /^\/pet\/bred: .*mean `breed`/],
    [{ breed: 1 }, /^\/pet\/kind: .*It can be `dog`/],
    [3, /^\/pet: `pet` must be an object/],
  ])("%j", (pet, fault) => expect(explain(schema, { pet })).toEqual([expect.stringMatching(fault)]));
});

test.each([
  [{}, /needs `licence` or `licenceFile`/],
  [{ licnce: 1 }, /^\/licnce: .*mean `licence`/],
  [{ licence: 1, licenceFile: 1 }, /has `licence` and `licenceFile`, which exclude each other/],
])("exactly one of two fields: %j", (data, fault) => {
  const schema = { oneOf: [{ required: ["licence"] }, { required: ["licenceFile"] }] };
  expect(explain(schema, data)).toEqual([expect.stringMatching(fault)]);
});

test.each([
  [{ risk: "high" }, "/approver: Since `risk` is `high`, the required field `approver` is missing. Add `approver`."],
  [{ risk: "high", approver: 1, auto: 1 }, "/auto: Since `risk` is `high`, `auto` is not allowed here. Remove it."],
  [{ risk: "low", approver: 1 }, "/approver: Since `risk` is `low`, `approver` is not allowed here. Remove it."],
  [{ risk: "low", card: 1 }, "/expiry: Since `card` is present, the required field `expiry` is missing. Add `expiry`."],
])("a condition is given as the reason: %j", (data, fault) => {
  const schema = {
    if: { required: ["risk"], properties: { risk: { const: "high" } } },
    then: { required: ["approver"], properties: { auto: false } },
    else: { not: { required: ["approver"] } },
    dependentRequired: { card: ["expiry"] },
  };
  expect(explain(schema, data)).toEqual([fault]);
});

test("a failed choice does not swallow its neighbour's fault", () => {
  const choice = { anyOf: [{ required: ["x"] }, { required: ["y"] }] };
  const schema = object({ v: { allOf: [{ $ref: "#/$defs/base" }, choice] } }, { $defs: { base: { required: ["b"] } } });
  expect(explain(schema, { v: {} }).sort()).toEqual([
    "/v/b: `v` lacks the required field `b`. Add `b`.",
    "/v: `v` needs `x` or `y`. Add one of them.",
  ]);
});

test("a fault deep in a recursive choice is shown where it is", () => {
  const tree = { anyOf: [{ $ref: "#/$defs/leaf" }, { type: "array", items: { $ref: "#/$defs/tree" } }] };
  const schema = { $ref: "#/$defs/tree", $defs: { tree, leaf: { type: "string" } } };
  expect(explain(schema, ["a", [{}]])).toEqual([expect.stringMatching(/^\/1\/0: .*must be text or a list/)]);
});
