import fc from "fast-check";
import { expect, test } from "vitest";
import { allFormats } from "../../src/rules/catalogue.js";
import { patched } from "../support/cards.js";
import { judge } from "../support/judge.js";

const formats = (await allFormats()).filter(({ name }) => ["rail", "blocks", "treeship", "mhs"].includes(name));
const escaped = (card) =>
  JSON.stringify(card).replaceAll("alpha", "\\u0061lpha").replaceAll("handler.", "h\\u0061ndler.");
const SPELLINGS = [(card) => card, escaped, (card) => Buffer.from(`\ufeff${JSON.stringify(card)}`, "utf16le")];
const identityFor = (format, name, major) => (format.name === "mhs" ? `cap.x.acme.${name}.v${major}` : name);

const card = fc
  .record({
    format: fc.constantFrom(...formats),
    name: fc.constantFrom("alpha", "beta"),
    major: fc.constantFrom(1, 2),
    linked: fc.constantFrom(undefined, undefined, "alpha", "beta"),
    spell: fc.constantFrom(...SPELLINGS),
  })
  .map(({ format, name, major, linked, spell }) =>
    spell(
      patched(format.sample.data, {
        [format.version.pointer]: `${major}.0`,
        [format.identity.pointer]: identityFor(format, name, major),
        [format.link.pointer]: linked && (format.name === "mhs" ? identityFor(format, linked, 1) : `${linked}@1.0`),
        ...(format.name === "blocks" && { "/runtime/handler": "./handler.ts" }),
      }),
    ),
  );
const paths = fc.constantFrom("a.json", "b.json", "c.yaml", "d.yaml", "e.json", "f.json");

test("searching the untouched files by text gives the same report as parsing them all", async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.dictionary(paths, card, { minKeys: 4 }),
      fc.dictionary(paths, fc.option(card), { maxKeys: 2 }),
      fc.boolean(),
      async (cards, edits, dropHandler) => {
        const branch = {
          base: { ...cards, "handler.ts": "" },
          head: { ...edits, ...(dropHandler && { "handler.ts": null }) },
        };
        const report = await judge(branch);
        expect(report).toEqual(await judge({ ...branch, exhaustive: true }));
        for (const { rule } of report.findings) seen.add(rule.replace(/^blocks\/.*/, "blocks"));
      },
    ),
    { seed: 8, numRuns: 400 },
  );
  // These are the findings that depend on untouched files.
  expect([...seen]).toEqual(
    expect.arrayContaining(["card/duplicate", "supersedes/foreign", "supersedes/missing", "blocks"]),
  );
});
