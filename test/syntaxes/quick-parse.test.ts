import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { json } from "../../src/syntaxes/json/index.js";
import { yaml } from "../../src/syntaxes/yaml/index.js";
import { fullLocator } from "../../src/syntaxes/yaml/parser.js";
import { plainLocator } from "../../src/syntaxes/yaml/plain-locator.js";
import { jsonLocator } from "../../src/syntaxes/json/locator.js";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { stringify } from "yaml";
import { parseFully } from "../../src/syntaxes/parse.js";
import { allFormats } from "../../src/rules/catalogue.js";

const samples = (await allFormats()).flatMap(({ sample }) => sample?.data ?? []);
const RUNS = Number(process.env.PROPERTY_RUNS ?? 2000);

/** The keys of every value in this one. An index is a number. */
const pathsIn = (value) => [
  [],
  ...Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([key, child]) =>
    pathsIn(child).map((keys) => [Array.isArray(value) ? Number(key) : key, ...keys]),
  ),
];

/** How many places the quick locator of YAML found. Each must be the full parser's. */
function placesAgree(text, documents) {
  const [quick, full] = [plainLocator(text), fullLocator(text)];
  const asked = documents.flatMap((data, index) => pathsIn(data).map((keys) => [index, keys.map(String)]));
  const found = asked.filter((pointer) => quick(...pointer));
  expect(found.map((pointer) => quick(...pointer))).toEqual(found.map((pointer) => full(...pointer)));
  return found.length;
}

/** Whether the quick path answered. If it did, the full parser must give the same values, in the same order. */
async function agrees(text, language = "yaml") {
  const quick = { json, yaml }[language].parseQuickly(text);
  if (quick === undefined) return false;
  const full = await parseFully(text, { json, yaml }[language]);
  expect(quick).toEqual(full);
  expect(JSON.stringify(quick)).toBe(JSON.stringify(full));
  if (language === "yaml") placesAgree(text, quick);
  return true;
}

/** The share keeps a generator honest: one whose texts are all declined would prove nothing. */
async function agreesOn(texts, leastShare, language = "yaml") {
  let answered = 0;
  const property = fc.asyncProperty(texts, async (text) => void (answered += Number(await agrees(text, language))));
  await fc.assert(property, { seed: 8, numRuns: RUNS });
  expect(answered / RUNS).toBeGreaterThan(leastShare);
}

// prettier-ignore
const PIECES = [
  "a", "b c", "é", "😀", "1", "1.10", "-0", "+1e3", "007", ".5", "0x1F", "0o7", ".inf", "1_0", "true", "NULL", "~", "no", "x:y", "http://h/#f",
  " ", "  ", "\n", "\n\n", "\n  ", "\r\n", "\r", "\t", "\xa0", "\u2028", "\ufeff", ":", ": ", "-", "- ", "#", " #", " # c", ",", ", ", "?", "? ",
  "[", "]", "{", "}", "[]", "{}", "'", "''", '"', '""', "\\", "\\n", "\\u00e9", "\\ud800", "|", ">", "|-", ">-", "|+", "|2", "&a ", "*a", "!!str ",
  "%", "@", "`", "---", "...", "<<", "<<<<<<< ", "__proto__", "k: ", "constructor",
];
const piece = fc.constantFrom(...PIECES);
const word = fc.constantFrom(...PIECES.slice(0, 20));
const joined = (part, maxLength, glue = "") => fc.array(part, { maxLength }).map((parts) => parts.join(glue));
const phrase = fc.oneof(word, joined(word, 12, " "), joined(word, 4, "\n"), joined(piece, 3));

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    phrase,
    fc.constantFrom(null, true, 0, -1.5, 1e21),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom("a", "b c", "1.10", "null", "x/y", "é", ""), tie("value"), { maxKeys: 3 }),
  ),
}));
const style = fc.record({
  indent: fc.constantFrom(1, 2, 4),
  indentSeq: fc.boolean(),
  lineWidth: fc.constantFrom(0, 0, 40),
  defaultKeyType: fc.constantFrom("PLAIN", "PLAIN", "QUOTE_DOUBLE"),
  defaultStringType: fc.constantFrom("PLAIN", "PLAIN", "QUOTE_DOUBLE", "QUOTE_SINGLE", "BLOCK_FOLDED", "BLOCK_LITERAL"),
});
const written = fc
  .tuple(value, value, style, fc.constantFrom("\n", "\r\n"))
  .map(([a, b, options, end]) => stringify({ a, b }, options).replaceAll("\n", end));
const mutated = (texts) =>
  fc
    .tuple(
      texts,
      fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.oneof(piece, fc.constant(""))), { minLength: 1, maxLength: 2 }),
    )
    .map(([start, edits]) =>
      edits.reduce((text, [seed, cut, insert]) => {
        const at = seed % (text.length + 1);
        return text.slice(0, at) + insert + text.slice(at + cut);
      }, start),
    );

const flow = fc.tuple(value, style).map(([data, options]) => stringify(data, { ...options, collectionStyle: "flow" }));
const line = fc
  .tuple(
    fc.constantFrom("", "", "", " ", "  ", "  ", "    "),
    fc.constantFrom("a:", "b:", "c: ", "d: ", "e: ", "- ", "- ", "-", "- f: ", "- - ", "", "", "#", "---"),
    fc.oneof(word, fc.constantFrom("", "", "", "|", ">", ">-", '"q"', "[a]", "# c", "a # c", "a ")),
  )
  .map((parts) => parts.join(""));

describe("the quick path for YAML", () => {
  test.each([
    ["nested blocks", "a:\n  b:\n  - 1\n  - c: 2\n    d:\n      - - x\ne:\n"],
    ["comments", "# top\n---\na: 1 # one\n\n  # two\nb: # three\n  c: x#y\n"],
    ["quotes", `"a b": "x\\n\\"y\\""\n'c': 'it''s' # note\n`],
    ["flow collections", `a: [x, "y, z", [1.5, null]]\nb: { files: "*.yaml", url: https://example.com/a }\nc: {}\n`],
    ["block text", "a: |\n  x\n\n   y\nb: >-\n  x\n  y\n\n  z\n"],
    ["a value that runs on", "a: one\n  two\nb: 1\n"],
    ["CRLF", "a: 1\r\nb: >\r\n  x\r\n"],
    ["several documents", "a: 1\n---\nb: 2"],
    ...samples.map((data, index) => [`sample card ${index + 1}`, stringify(data, { lineWidth: 0 })]),
  ])("reads %s", async (_name, text) => expect(await agrees(text)).toBe(true));

  test.each([
    ["nothing", "# comment\n"],
    ["an anchor", "a: &x 1\nb: *x\n"],
    ["a merge key", "<<: {a: 1}\n"],
    ["a repeated key", "a: 1\n'a': 2\n"],
    ["a tab", "a:\n\tb: 1\n"],
    ["uneven indentation", "a:\n   b: 1\n  c: 2\n"],
    ["a second colon", "a: b: c\n"],
    ["an infinite number", "a: 1e999\n"],
    ["a key too long for YAML", `"${"k".repeat(1100)}": 1\n`],
    ["deep blocks", `${"- ".repeat(101)}x\n`],
    ["deep flow lists", `a: ${"[".repeat(101)}${"]".repeat(101)}\n`],
  ])("leaves %s to the full parser", (_name, text) => expect(yaml.parseQuickly(text)).toBeUndefined());

  test("finds the scalars that fit on their line, and no others", () => {
    const text = "a: 1 # c\r\n\"b:\": 'x'\r\nc:\r\n  - y\r\n  - d: z\r\n      more\r\ne: [1]\r\n";
    expect(placesAgree(text, yaml.parseQuickly(text))).toBe(3);
  });

  test("agrees on written YAML", () => agreesOn(written, 0.3));
  test("agrees on mutated YAML", () => agreesOn(mutated(written), 0.1));
  test("agrees on flow collections", () =>
    agreesOn(
      fc.oneof(flow, mutated(flow)).map((text) => `a: ${text}`),
      0.2,
    ));
  test("agrees on odd scalars", () =>
    agreesOn(
      joined(piece, 4).map((text) => `a: ${text}\nb: 1`),
      0.2,
    ));
  test("agrees on shuffled lines", () =>
    agreesOn(
      joined(line, 5, "\n").map((text) => `z:\n${text}`),
      0.1,
    ));
});

test("the quick path for JSON agrees on mutated JSON, repeated keys included", () => {
  const pairs = fc.array(fc.tuple(fc.constantFrom('"a"', '"\\u0061" ', '"b\\":"', '"__proto__"'), value), {
    maxLength: 3,
  });
  const json = pairs.map((list) => `{${list.map(([key, data]) => `${key}:${JSON.stringify(data)}`).join(",")}}`);
  return agreesOn(fc.oneof(json, mutated(json)), 0.2, "json");
});

test("the locator of JSON finds what jsonc-parser's tree holds, past comments and escapes", () => {
  const gap = fc.constantFrom("\n", "", "\r\n\t", ' /* "] */ ', " // {\n", "/**/");
  const spanOf = (node) => node && { start: node.offset, end: node.offset + node.length };
  const property = fc.property(value, value, gap, fc.boolean(), (a, b, between, escaped) => {
    const text = JSON.stringify({ a, 'b\\"': [b, a] }, null, 1)
      .replaceAll("\n", between)
      .replaceAll('"a"', escaped ? '"\\u0061"' : '"a"');
    const [root, locate] = [parseTree(text), jsonLocator(text)];
    for (const keys of pathsIn({ a, 'b\\"': [b, a] })) {
      const node = findNodeAtLocation(root, keys);
      const key = spanOf(node.parent?.type === "property" ? node.parent.children[0] : undefined);
      const place = { key, value: spanOf(node), exact: true, scalar: !node.children };
      expect(locate(0, keys.map(String))).toEqual(place);
      expect(locate(0, [...keys.map(String), "missing", "a"])).toEqual({ ...place, exact: false });
    }
  });
  fc.assert(property, { seed: 8, numRuns: RUNS / 10 });
});

test("the locator of JSON takes the last of a repeated key, as the parser does", () =>
  expect(jsonLocator('{"a":1,"a":22,}')(0, ["a"]).value).toEqual({ start: 11, end: 13 }));
