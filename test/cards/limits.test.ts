// Each case runs the real command under a 512 MB heap, beside a card with one fault that must still be reported.
import { expect, test } from "vitest";
import { LIMITS } from "../../src/model/limits.js";
import { contentOf, rail, RAIL } from "../support/cards.js";
import { CLI, runNode } from "../support/process.js";
import { Repo } from "../support/repo.js";
import { SAMPLES } from "./samples.js";

const YAML = contentOf(RAIL, rail());
const jsonWith = (value) => JSON.stringify(rail()).replace("{", () => `{"x_a":${value},`);
const ofSize = (bytes) => jsonWith(`"${"a".repeat(bytes - jsonWith('""').length)}"`);
const nested = (depth) => "[".repeat(depth - 1) + "]".repeat(depth - 1);
const objects = (count) => `[${"{},".repeat(count)}{}]`;
const doubling = Array.from({ length: 40 }, (_, i) => `x_a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`).join("");

async function rulesFor(files) {
  const repo = new Repo();
  repo.write({ ...files, "other.yaml": rail({ "/rail": "other", "/risk": "severe" }) });
  const { findings } = await repo.report("validate", ".");
  expect(findings).toContainEqual(expect.objectContaining({ path: "other.yaml", rule: "card/schema" }));
  return findings.filter(({ path }) => path !== "other.yaml").map(({ rule }) => rule);
}

test.each([
  ["json", "the largest size", () => ofSize(LIMITS.fileBytes)],
  ["json", "the deepest nesting", () => jsonWith(nested(LIMITS.depth))],
  ["yaml", "the deepest nesting", () => `${YAML}x_a: ${nested(LIMITS.depth)}`],
  ["json", "nearly the most values", () => jsonWith(objects(LIMITS.values - 100))],
  ["yaml", "nearly the most tokens", () => `${YAML}x_a: [${"a,".repeat(LIMITS.yamlTokens / 3 - 200)}]`],
])("%s with %s is read", async (language, _name, content) => {
  expect(await rulesFor({ [`a.${language}`]: content() })).toEqual([]);
});

test.each([
  ["json", "one byte too many", () => ofSize(LIMITS.fileBytes + 1)],
  ["json", "one level too many", () => jsonWith(nested(LIMITS.depth + 1))],
  ["yaml", "one level too many", () => `${YAML}x_a: ${nested(LIMITS.depth + 1)}`],
  ["json", "two million levels", () => jsonWith(nested(2e6))],
  ["yaml", "a million levels", () => `${YAML}x_a:\n${"- ".repeat(1e6)}a`],
  ["json", "too many values", () => jsonWith(objects(LIMITS.values))],
  ["json", "many values under one long key", () => jsonWith(`{"${"k".repeat(1e6)}":${objects(30_000)}}`)],
  ["yaml", "too many tokens", () => `${YAML}x_a: [${"a,".repeat(1e6)}]`],
  ["yaml", "a block of too many lines", () => `${YAML}x_a: |\n a${"\n".repeat(4e6)} b`],
  ["yaml", "doubling aliases", () => `${YAML}x_a0: &a0 [x]\n${doubling}`],
  ["yaml", "a long text repeated by aliases", () => `${YAML}x_a: &a ${"a".repeat(1e6)}\nx_b: [${"*a,".repeat(1000)}]`],
  ["yaml", "endless merging", () => `${YAML}x_a: &a {a: 1, b: 2, c: 3}\nx_b: {<<: [${"*a,".repeat(70_000)}]}`],
])("%s with %s is past a limit", async (language, _name, content) => {
  expect(await rulesFor({ [`a.${language}`]: content() })).toEqual(["file/limit"]);
});

test.each([
  ["stray brackets", () => YAML + "]".repeat(590_000)],
  ["bad escapes", () => `${YAML}x_a: "${"\\q".repeat(1e6)}"`],
])("YAML with endless %s gives one syntax error", async (_name, content) => {
  expect(await rulesFor({ "a.yaml": content() })).toEqual(["file/syntax"]);
});

test("of more heavy cards than the heap holds, those that fit are judged and the rest are named", async () => {
  const heavy = jsonWith(objects(LIMITS.values - 100));
  const files = Object.fromEntries(Array.from({ length: 50 }, (_, i) => [`a${i}.json`, heavy]));
  expect(await rulesFor(files)).toEqual(Array(43).fill("file/limit"));
});

test("more small cards than the heap holds end the run with a plain refusal, and fewer are judged", async () => {
  const repo = new Repo();
  const card = (i) => JSON.stringify(rail({ "/rail": `rail-${i}`, "/x_a": Array(10_000).fill({}) }));
  const inFolder = (folder, length) => Array.from({ length }, (_, i) => [`${folder}/${i}.json`, card(i)]);
  repo.write(Object.fromEntries([...inFolder("few", 40), ...inFolder("many", 200)]));
  const validate = (folder) => runNode(["--max-old-space-size=64", CLI, "validate", folder], { cwd: repo.folder });
  expect((await validate("few")).stdout).toContain("Passed: 40 cards");
  expect(await validate("many")).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/^cardwarden: There are more cards than fit in 64 MB of memory.*\n$/),
  });
});

test("many cards with thousands of faults each are judged, and the findings that are left out are counted", async () => {
  const repo = new Repo();
  const base = repo.commit();
  const card = (i) => JSON.stringify(rail({ "/rail": `rail-${i}`, "/x_a": Array(10_000).fill("\u200b") }));
  repo.write(Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`a${i}.json`, card(i)])));
  for (const command of [
    ["validate", "."],
    ["check", "--base", base],
  ]) {
    const { stdout } = await runNode(["--max-old-space-size=64", CLI, ...command, "--format", "json"], {
      cwd: repo.folder,
    });
    const { findings } = JSON.parse(stdout);
    expect(findings).toHaveLength(20 * LIMITS.findingsPerRule);
    expect(findings[0].message).toContain("9,950 more findings");
  }
});

test("a card with hundreds of thousands of faults gives a short report", async () => {
  const card = { ...SAMPLES.find(({ name }) => name === "a2a").data, skills: Array(100_000).fill({}) };
  expect(await rulesFor({ "a.json": JSON.stringify(card) })).toEqual(Array(LIMITS.findingsPerRule).fill("card/schema"));
});
