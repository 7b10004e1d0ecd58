import { expect, test } from "vitest";
import { compileManifest } from "../../../src/agentcli/compile.js";
import { schemaOf } from "../../../src/agentcli/schemas.js";
import { rulesOf, validateFiles } from "../../support/judge.js";
import { A, manifest, S } from "./support.js";

const { workflows } = manifest();

test.each([
  ["a manifest", manifest(), 1],
  ["no version", { workflows }, 1],
  ["a version without quotes", manifest({ "/version": 0.2 }), 1],
  ["no workflow", { version: "0.2", workflows: [] }, 1],
  ["`workflows` misspelt", { version: "0.2", worklfows: workflows }, 1],
  ["one workflow outside a list", { version: "0.2", workflows: workflows[0] }, 1],
  ["a 0.1 manifest dressed as a plan", manifest({ "/version": "0.1", "/target": "x", "/capabilities": {} }), 1],
  ["a plan", compileManifest(manifest()), 0],
  ["the schema of manifests", schemaOf("manifest"), 0],
  ["a CI configuration", { version: 2.1, workflows: { build: { jobs: ["test"] } } }, 0],
  ["another tool's workflows", { version: "1", workflows: [{ tasks: [{ target: "all" }] }] }, 0],
])("%s", async (_name, document, cards) => {
  expect((await validateFiles({ "file.json": document })).cards).toHaveLength(cards);
});

test("a manifest that cannot be parsed is an error", async () => {
  const broken = JSON.stringify(manifest(), null, 2).slice(0, -3);
  expect(rulesOf(await validateFiles({ "jobs.json": broken }))).toEqual(["error file/syntax"]);
});

test("two manifests may share their workflow ids", async () => {
  const report = await validateFiles({ "a.json": manifest(), "b.json": manifest({ [`${A}/prompt`]: "Wait." }) });
  expect([report.cards.map(({ id }) => id), report.findings]).toEqual([["billing", "billing"], []]);
});

test("the inventory has the highest risk, what each enabled task does, and whether one runs unasked", async () => {
  const cardOf = async (patch) => (await validateFiles({ "jobs.json": manifest(patch) })).cards[0];
  const card = await cardOf({});
  expect(card).toMatchObject({ risk: "high", unattended: true });
  expect(card.grants).toEqual([
    "billing/export: command bin/export",
    "billing/export: data *",
    "billing/remind: agent main",
    "billing/remind: data *",
  ]);
  expect(await cardOf({ [`${S}/enabled`]: false })).toMatchObject({ unattended: false, grants: card.grants.slice(2) });
});
