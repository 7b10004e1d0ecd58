import fc from "fast-check";
import { expect, test } from "vitest";
import { compileManifest } from "../../../src/agentcli/compile.js";
import { applyPlan } from "../../../src/agentcli/github-actions/apply.js";
import { readPlan } from "../../../src/agentcli/read-plan.js";
import { validateManifest } from "../../../src/formats/agentcli/validate.js";
import { isObject, pointerTo, withValue } from "../../../src/model/json.js";
import { judge, validateFiles } from "../../support/judge.js";
import { manifest, RICH } from "./support.js";

const rich = manifest(RICH);
const OPTIONS = { seed: 7, numRuns: 150 };

const placesIn = (value, at = "") =>
  typeof value === "object" && value !== null
    ? Object.entries(value).flatMap(([key, child]) => [pointerTo(at, key), ...placesIn(child, pointerTo(at, key))])
    : [];

const anyValue = fc.oneof(
  fc.constantFrom(undefined, null, "", "constructor", "none", [], {}, [null], JSON.parse('{"__proto__":{"ref":"x"}}')),
  fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value))),
);
const mutationsOf = (data) =>
  fc
    .array(fc.tuple(fc.constantFrom(...placesIn(data)), anyValue), { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((mutant, [place, value]) => withValue(mutant, place, value), data));

const reversed = (value) =>
  Array.isArray(value)
    ? value.map(reversed)
    : isObject(value)
      ? Object.fromEntries(
          Object.entries(value)
            .reverse()
            .map(([key, child]) => [key, reversed(child)]),
        )
      : value;

const edited = (head) => judge({ base: { "jobs.json": rich }, head });

test("a manifest with its keys reordered has no change", () =>
  fc.assert(
    fc.asyncProperty(mutationsOf(rich), async (data) => {
      const { cards } = await judge({ base: { "jobs.json": data }, head: { "jobs.json": reversed(data) } });
      expect(cards.flatMap(({ changes }) => changes)).toEqual([]);
    }),
    { ...OPTIONS, numRuns: 40 },
  ));

test("a manifest rewritten as YAML has no change", async () => {
  expect((await edited({ "jobs.json": null, "jobs.yaml": rich })).cards).toMatchObject([{ status: "unchanged" }]);
});

test("no mutation throws, the gate fails what the standard rejects, and what it accepts compiles", () =>
  fc.assert(
    fc.asyncProperty(mutationsOf(rich), async (data) => {
      await edited({ "jobs.json": data });
      const report = await validateFiles({ "jobs.json": data });
      if (validateManifest(data).ok) expect(readPlan(compileManifest(data))).toHaveProperty("plan");
      else if (report.cards.length > 0) expect(report.verdict).toBe("fail");
    }),
    OPTIONS,
  ));

test("a mutated plan is found invalid, refused or applied, and never throws", () => {
  const plan = compileManifest(manifest({ "/workflows/0/contract": null, "/workflows/0/tasks/1": undefined }));
  fc.assert(
    fc.property(mutationsOf(plan), (data) => {
      const read = readPlan(data);
      const { refusals = [], edits = [], notes = [] } = read.plan ? applyPlan(read.plan, new Map()) : {};
      expect([...(read.errors ?? []), ...refusals, ...edits, ...notes]).not.toEqual([]);
    }),
    { ...OPTIONS, numRuns: 500 },
  );
});
