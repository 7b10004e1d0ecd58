import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { json } from "../../src/syntaxes/json/index.js";
import { yaml } from "../../src/syntaxes/yaml/index.js";
import { stringify } from "yaml";
import { parseFully } from "../../src/syntaxes/parse.js";
import { allFormats } from "../../src/rules/catalogue.js";

const samples = (await allFormats()).map(({ sample }) => sample.data);
const RUNS = Number(process.env.PROPERTY_RUNS ?? 2000);

/** Whether the quick path answered. If it did, the full parser must give the same values, in the same order. */
async function agrees(text, language = "yaml") {
  const quick = { json, yaml }[language].parseQuickly(text);
  if (quick === undefined) return false;
  const full = await parseFully(text, { json, yaml }[language]);
  expect(quick).toEqual(full);
  expect(JSON.stringify(quick)).toBe(JSON.stringify(full));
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
