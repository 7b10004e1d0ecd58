import { expect, test } from "vitest";
import { jsonc } from "../../src/syntaxes/jsonc/index.js";
import { parseFully } from "../../src/syntaxes/parse.js";
import { toml } from "../../src/syntaxes/toml/index.js";

const TOML = `when = 2026-01-02
"__proto__".polluted = inf
[a.b.c]
list = [1, { d = 'x' }]
[a.b]
e.f = false
[[g]]
h = 1
[[g]]
h = 2
`;
const JSONC = '// Ours\n{ "a": 1, /* twice */ "a": [{ "b": "//" },], "__proto__": null, }';

test.each([
  [
    toml,
    TOML,
    '{"when":"2026-01-02","__proto__":{"polluted":"inf"},"a":{"b":{"c":{"list":[1,{"d":"x"}]},"e":{"f":false}}},"g":[{"h":1},{"h":2}]}',
  ],
  [toml, "", "{}"],
  [jsonc, JSONC, '{"a":[{"b":"//"}],"__proto__":null}'],
  [jsonc, "// Nothing", "{}"],
])("$0.name reads text %#", async (syntax, text, expected) => {
  expect(JSON.stringify(await parseFully(text, syntax))).toBe(`[${expected}]`);
});

test.each([
  [toml, TOML, "a/b/c/list/1/d", "'x'", true],
  [toml, TOML, "g/1/h", "2", true],
  [toml, TOML, "a/b/missing", "a.b", false],
  [jsonc, JSONC, "a/0/b", '"//"', true],
])("$0.name finds $2", async (syntax, text, path, found, exact) => {
  const place = (await syntax.load()).locator(text)(0, path.split("/"));
  expect([text.slice(place.value.start, place.value.end), place.exact]).toEqual([found, exact]);
});

test.each([
  [toml, "a = 1\na = 2", "file/syntax", 6],
  [toml, "a = 1\n<<<<<<< ours", "file/syntax", 6],
  [toml, `${"a.".repeat(500)}a = 1`, "file/limit", 0],
  [jsonc, '{ "a": 1 "b": 2 }', "file/syntax", 9],
])("$0.name refuses text %#", async (syntax, text, rule, offset) => {
  expect(await parseFully(text, syntax)).toMatchObject({ rule, offset });
});

test.each([
  [toml, "a = "],
  [jsonc, ""],
])("$0.name refuses very deep nesting", async (syntax, start) => {
  expect(await parseFully(start + "[".repeat(20_000) + "]".repeat(20_000), syntax)).toMatchObject({
    rule: "file/limit",
  });
});
