import fc from "fast-check";
import { expect, test } from "vitest";
import { json } from "../../src/syntaxes/json/index.js";
import { yaml } from "../../src/syntaxes/yaml/index.js";
import { parse, stringify } from "yaml";
import { setValues } from "../../src/syntaxes/set-value.js";

const LINK = "/extensions/supersedes";
async function set(language, text, pointer, value, document = 0) {
  const written = await setValues(text, { json, yaml }[language], [{ document, pointer, value }]);
  return "refused" in written.results[0] ? written.results[0] : { text: written.text, ...written.results[0] };
}

test("of many values, those that can be written are, and the others say why not", async () => {
  const text = "a: &v one\nb: *v\nc: two\n---\nc: two # kept\n";
  const wanted = [
    [0, "/a"],
    [0, "/c"],
    [1, "/c"],
    [1, "/d"],
    [1, "/e"],
  ];
  expect(
    await setValues(
      text,
      yaml,
      wanted.map(([document, pointer]) => ({ document, pointer, value: "new" })),
    ),
  ).toEqual({
    text: "a: &v one\nb: *v\nc: new\n---\nc: new # kept\nd: new\ne: new\n",
    results: [{ refused: expect.stringContaining("anchor") }, { before: "two" }, { before: "two" }, {}, {}],
  });
});

test.each([
  ['{"v": "1.0" , "a": 1.50}', "/v", '{"v": "x@1" , "a": 1.50}'],
  ['{"v":null}', "/v", '{"v":"x@1"}'],
  ['{"a":1,"b":2}', LINK, '{"a":1,"b":2,"extensions":{"supersedes":"x@1"}}'],
  ['{ "a": 1 }', "/v", '{ "a": 1, "v": "x@1" }'],
  ['{\n    "2": [],\n    "1": 0\n}\n', "/v", '{\n    "2": [],\n    "1": 0,\n    "v": "x@1"\n}\n'],
  ['{\r\n\t"a" : 1\r\n}', LINK, '{\r\n\t"a" : 1,\r\n\t"extensions" : {\r\n\t\t"supersedes" : "x@1"\r\n\t}\r\n}'],
  ['{\n  "extensions": {}\n}', LINK, '{\n  "extensions": {\n    "supersedes": "x@1"\n  }\n}'],
  ['{"extensions":{}}', LINK, '{"extensions":{"supersedes":"x@1"}}'],
  ['{"extensions": null}', LINK, '{"extensions": { "supersedes": "x@1" }}'],
  ['{"l": [{"a": 1}, {"a": 2}]}', "/l/1/v", '{"l": [{"a": 1}, {"a": 2, "v": "x@1"}]}'],
])("JSON %j at %s", async (text, pointer, want) => expect((await set("json", text, pointer, "x@1")).text).toBe(want));

test.each([
  ["v: '1.0' # why\n", "/v", "1.1", "v: '1.1' # why\n"],
  ['v:   "1.0"\n', "/v", "1.1", 'v:   "1.1"\n'],
  ["v: 1.0.0\n", "/v", "1.1.0", "v: 1.1.0\n"],
  ["v: 1.9\n", "/v", "1.10", 'v: "1.10"\n'],
  ["v: 7\n", "/v", "8", "v: 8\n"],
  ["v: !!str 1.0\n", "/v", "1.1", 'v: !!str "1.1"\n'],
  ["v: >-\n  1.0.0\na: 1\n", "/v", "2.0.0", "v: 2.0.0\na: 1\n"],
  ["v: # later\na: 1\n", "/v", "x@1", "v: x@1 # later\na: 1\n"],
  ["v: ~\n", "/v", "x@1", "v: x@1\n"],
  ["v: &unused 1.0.0\n", "/v", "2.0.0", "v: &unused 2.0.0\n"],
  ["a: &a 1.0.0\nv: *a\n", "/v", "2.0.0", "a: &a 1.0.0\nv: 2.0.0\n"],
  ["a: 'b' # c\n# end\n", "/v", "x@1", "a: 'b' # c\nv: 'x@1'\n# end\n"],
  ["a: b\r\nc:", "/v", "x@1", "a: b\r\nc:\r\nv: x@1"],
  ["a:\n    b: 1\n\n", LINK, "x@1", "a:\n    b: 1\nextensions:\n    supersedes: x@1\n\n"],
  ["extensions:\n  b: 1\nz: 2\n", LINK, "x@1", "extensions:\n  b: 1\n  supersedes: x@1\nz: 2\n"],
  ["extensions: # none\nz: 2\n", LINK, "x@1", "extensions: # none\n  supersedes: x@1\nz: 2\n"],
  ["extensions: {}\n", LINK, "x@1", "extensions: {supersedes: x@1}\n"],
  ["a: |\n  text\n", "/v", "x@1", "a: |\n  text\nv: x@1\n"],
  ["a: |+\n  text\n\n", "/v", "x@1", "v: x@1\na: |+\n  text\n\n"],
  ["l:\n- a: 1\n- a: 2\n", "/l/0/v", "x@1", "l:\n- a: 1\n  v: x@1\n- a: 2\n"],
  ["{ a: 1, b: 2 }\n", LINK, "x@1", "{ a: 1, b: 2, extensions: { supersedes: x@1 } }\n"],
  ["{\n  a: 1, # one\n}\n", "/v", "x@1", "{\n  a: 1, # one\n  v: x@1,\n}\n"],
  ["{\n  a: 1 # one\n}\n", "/v", "x@1", "{\n  a: 1, # one\n  v: x@1\n}\n"],
  ["d: &d {v: 1.0.0}\nc:\n  <<: *d\n", "/c/v", "2.0.0", "d: &d {v: 1.0.0}\nc:\n  <<: *d\n  v: 2.0.0\n"],
])("YAML %j at %s", async (text, pointer, value, want) =>
  expect((await set("yaml", text, pointer, value)).text).toBe(want),
);

test("only the named document is edited", async () =>
  expect((await set("yaml", "a: 1\n---\na: 2\n...\n", "/v", "x", 1)).text).toBe("a: 1\n---\na: 2\nv: x\n...\n"));

test.each([
  ["v: &v 1.0.0\nw: *v\n", "/v", /anchor/],
  ["d: &d {a: 1}\nextensions: *d\n", LINK, /anchor/],
  ["extensions: &e {a: 1}\nother: *e\n", LINK, /anchor/],
  ["d: &d {extensions: {a: 1}}\n<<: *d\n", LINK, /anchor/],
  ["v: [1]\n", "/v", /list/],
  ["extensions: none\n", LINK, /not an object/],
  ["v: | # why\n  1\n", "/v", /safely/],
])("%j is refused", async (text, pointer, reason) =>
  expect((await set("yaml", text, pointer, "2.0.0")).refused).toMatch(reason),
);

test("adding a link to any layout sets it, and keeps every character", () => {
  const layouts = [
    ["json", (data) => JSON.stringify(data)],
    ["json", (data) => JSON.stringify(data, null, "\t")],
    ...["block", "flow"].map((collectionStyle) => ["yaml", (data) => stringify(data, { collectionStyle, indent: 3 })]),
  ];
  const text = fc.string({ unit: fc.constantFrom(..."ab1.: #'\"\n-{,"), maxLength: 8 });
  const leaf = fc.oneof(text, fc.constant(null), fc.array(text, { maxLength: 2 }));
  const data = fc.dictionary(fc.constantFrom("a", "b", "1"), fc.oneof(leaf, fc.record({ c: leaf })), { minKeys: 1 });
  return fc.assert(
    fc.asyncProperty(data, text, fc.constantFrom(...layouts), async (card, value, [language, write]) => {
      const before = write(card);
      const after = (await set(language, before, LINK, value)).text;
      expect(parse(after)).toEqual({ ...parse(before), extensions: { supersedes: value } });
      expect([...after].reduce((kept, character) => kept + Number(before[kept] === character), 0)).toBe(before.length);
    }),
    { seed: 11, numRuns: 400 },
  );
});
