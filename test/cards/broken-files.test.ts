import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { LIMITS } from "../../src/model/limits.js";
import { rulesOf, validateFiles } from "../support/judge.js";
import { judgeAndRender, SAMPLES, SAVINGS, utf16le } from "./samples.js";

const indented = (text, by = "  ") => text.replace(/^(?=.)/gm, by);
const HUGE = "x".repeat(LIMITS.fileBytes);
const JUNK = Array.from({ length: 20_000 }, (_, i) => `key${i}: 1\n`).join("");

describe.each(SAMPLES)("a $name card under any name", ({ data, json, yaml }) => {
  const minified = JSON.stringify(data);
  const before = (text) => `{${text}${minified.slice(1)}`;

  test.each([
    ["json", "a trailing comma", `${minified.slice(0, -1)},}`],
    ["json", "no last brace", json.text.slice(0, -2)],
    ["json", "a Markdown fence", ["```json", minified, "```"].join("\n")],
    ["json", "no first brace", json.text.slice(1)],
    ["json", "a comment first", `// {"a": [\n/* b */ ${minified}`],
    ["json", "an unclosed object first", before('"x":{"a":1,')],
    ["json", "an unclosed list first", before('"x":[[1,')],
    ["json", "an unclosed string first", before('"x":"a[,')],
    ["json", "a stray brace", before('"x":1},')],
    ["json", "single quotes", minified.replaceAll('"', "'")],
    ["json", "curly quotes", minified.replace(/"([^"]*)"/g, "“$1”")],
    ["json", "bare keys", minified.replace(/"(\w+)":/g, "$1:")],
    [
      "json",
      "escaped keys",
      `${minified.replace(/"([a-z])(?=\w*":)/g, (_, c) => `"\\u00${c.charCodeAt(0).toString(16)}`)},`,
    ],
    ["json", "colons on their own lines", `${minified.replaceAll('":', `"\n${" ".repeat(300)}:`)},`],
    ["json", "conflict markers", `<<<<<<< HEAD\n${minified}\n=======\n>>>>>>> other\n`],
    ["json", "UTF-16 and a stray comma", utf16le(`\ufeff${json.text},`)],
    ["json", "YAML inside", yaml.text],
    ["yaml", "an unclosed quote first", `x: "a\n${yaml.text}`],
    ["yaml", "every line indented", `${indented(yaml.text)}]`],
    ["yaml", "no-break spaces", `${indented(yaml.text, "\xa0")}]`],
    ["yaml", "a broken document before it", `[\n---\n${indented(yaml.text)}`],
    ["yaml", "flow style", `--- ${stringify(data, { collectionStyle: "flow", lineWidth: 0 }).replace(/\n */g, " ")}]`],
    ["yaml", "anchors on its keys", `${yaml.text.replace(/^(?=\w)/gm, "&a ")}]`],
    ["yaml", "20,000 other keys first", `${JUNK}${yaml.text}]`],
  ])("in %s with %s is a syntax error", async (language, _name, content) => {
    expect(rulesOf(await validateFiles({ [`thing.${language}`]: content }))).toEqual(["error file/syntax"]);
  });

  test("is found behind a merge key, in a file with a repeated key", async () => {
    const report = await validateFiles({ "thing.yaml": `x: 1\nx: &card\n${indented(yaml.text)}<<: *card\n` });
    expect(rulesOf(report)).toEqual(["error file/duplicate-key"]);
  });

  test.each([
    ["json", "text first", () => before(`"x":"${HUGE}",`)],
    ["json", "nesting first", () => before(`"x":${"[".repeat(5000)}${"]".repeat(5000)},`)],
    ["yaml", "a comment first, in UTF-16", () => utf16le(`\ufeff# ${HUGE}\n${yaml.text}`)],
  ])("in %s with too much %s is past a limit", async (language, _name, content) => {
    expect(rulesOf(await validateFiles({ [`thing.${language}`]: content() }))).toEqual(["error file/limit"]);
  });

  const schema = { type: "object", properties: Object.fromEntries(Object.keys(data).map((key) => [key, {}])) };
  test.each([
    [
      "yaml",
      "a Helm template",
      () => `{{- if .Values.on }}\nkind: ConfigMap\ndata:\n  card.json: |\n${indented(json.text, "    ")}{{- end }}\n`,
    ],
    ["yaml", "a broken list", () => `- x: 1\n${indented(yaml.text)}]`],
    ["json", "a broken list", () => `[\n${json.text},]`],
    ["json", "a fixture with comments", () => `// note\n${JSON.stringify({ expected: data })}`],
    ["json", "a broken JSON Schema", () => `${JSON.stringify(schema, null, 2)},`],
    ["json", "a huge log", () => JSON.stringify({ seen: [data], text: HUGE })],
  ])("embedded in %s, in %s, gets no finding", async (language, _name, content) => {
    expect((await validateFiles({ [`thing.${language}`]: content() })).findings).toEqual([]);
  });
});

test.each([
  ["tsconfig.json", '{\n  // note\n  "compilerOptions": {},\n}'],
  ["package.json", '{"name": "a", "name": "b", "version": "1.0.0", "description": "skills"}'],
  ["empty.yaml", ""],
  ["image.json", Buffer.from([0x89, 0x50, 0, 0xff, 0xfe])],
  ["model.json", "version https://git-lfs.github.com/spec/v1\n"],
  ["deep.json", "[".repeat(100_000)],
])("%s is broken, and none of our business", async (path, content) => {
  expect((await validateFiles({ [path]: content })).findings).toEqual([]);
});

describe("no bytes crash a judgement or escape from its report", () => {
  async function survives(branch) {
    const { report, outputs } = await judgeAndRender(branch);
    for (const { line, column } of report.findings) expect(Math.min(line, column)).toBeGreaterThan(0);
    // eslint-disable-next-line no-control-regex -- these are what a terminal obeys
    for (const output of Object.values(outputs)) expect(output).not.toMatch(/[\0-\x08\x0b-\x1f\x7f-\x9f]|##\[/);
    expect(outputs.text).not.toMatch(/^\s*::/m);
    return report;
  }
  const piece = fc.constantFrom(
    ...[
      ..."{}[]:,-?#&*!|>\"'%@\\ \t\r\n\0\x1b\x85\ufeff\u2028",
      "---\n",
      "...\n",
      "<<: ",
      "&a ",
      "*a",
      "!!set ",
      "!!omap ",
      "? ",
    ],
    ...["\\u001b", "\\ud800", "null", "1e999", "__proto__", "\n::error::", "##[group]", "%YAML 1.1\n", "%TAG ! x\n"],
  );

  test("noise under a card's name always fails", async () => {
    const noise = fc.oneof(
      fc.uint8Array(),
      fc.array(piece, { maxLength: 12 }).map((parts) => parts.join("")),
    );
    await fc.assert(
      fc.asyncProperty(fc.constantFrom("a.rail.json", "a.rail.yaml"), noise, async (path, content) => {
        expect((await survives({ head: { [path]: content } })).verdict).toBe("fail");
      }),
      { seed: 8, numRuns: Number(process.env.PROPERTY_RUNS ?? 500) },
    );
  });

  test.each(SAMPLES)("a damaged $name card", async ({ json, yaml, files }) => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(8), piece), { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(json, yaml),
        edits,
        fc.constantFrom(...SAVINGS),
        async ({ path, text }, cuts, [, save]) => {
          const damaged = cuts.reduce((now, [seed, length, insert]) => {
            const at = seed % now.length;
            return now.slice(0, at) + insert + now.slice(at + length);
          }, text);
          await survives({ base: { ...files, [path]: text }, head: { [path]: save(damaged) } });
        },
      ),
      { seed: 8, numRuns: Number(process.env.PROPERTY_RUNS ?? 100) },
    );
  });
});
