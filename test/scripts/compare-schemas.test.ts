import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { edited, mutationsOf } from "../../scripts/mutations.js";

const schema = { properties: { size: { maximum: 9 }, kind: { enum: ["round"] } } };
const mutants = (seed) =>
  [...mutationsOf({ size: 1, tags: ["a"] }, [schema], { seed, combined: 20 })].map((edits) =>
    edits.reduce((card, { path, value }) => edited(card, path, value), { size: 1, tags: ["a"] }),
  );

test("mutations reach a schema's bounds, choices and absent fields", () => {
  expect(mutants(1)).toEqual(
    expect.arrayContaining([
      { size: 10, tags: ["a"] },
      { size: 1, tags: ["round"] },
      { size: 1, tags: ["a"], kind: "word" },
      { tags: ["a"] },
    ]),
  );
});

test("the seed alone decides the mutations", () => {
  expect(mutants(1)).toEqual(mutants(1));
  expect(mutants(1)).not.toEqual(mutants(2));
});

test("a folder without the reference schemas is no pass", () => {
  const { status, stderr } = spawnSync(process.execPath, ["scripts/compare-schemas.js", "docs"], { encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringContaining("blocks/agent-card.schema.json")]);
});
