import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DETECTORS } from "../../src/formats/index.js";
import { runNode, scratchFolder } from "../support/process.js";

test("--check fails until the pages are written, and the prose around a table stays", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "formats"));
  for (const { name } of DETECTORS)
    writeFileSync(
      join(folder, "formats", `${name}.md`),
      "Before.\n\n<!-- changes:start -->\nOld.\n<!-- changes:end -->\n",
    );
  const docs = (...flags) => runNode(["scripts/docs.js", folder, ...flags]);
  const page = (path) => readFileSync(join(folder, path), "utf8");

  expect(await docs("--check")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("rules.md is out of date"),
  });
  expect([(await docs()).status, (await docs("--check")).status]).toEqual([0, 0]);
  expect(page("formats/treeship.md")).toMatch(/^Before\.\n[^]*`tool-added` +\| additive +\| widens/);
  expect(page("formats/treeship.md")).not.toContain("Old.");
  expect(page("rules.md")).toContain("(rules/version.md#versiontoo-small)");
  expect(page("rules/card.md")).toMatch(/## card\/hidden-text\n[^]*\[U\+200B\]/);
});
