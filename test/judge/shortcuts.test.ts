import fc from "fast-check";
import { expect, test } from "vitest";
import { allFormats } from "../../src/rules/catalogue.js";
import { validate } from "../../src/judge/validate.js";
import { MOST_FRAMES, renderText } from "../../src/reporters/text.js";
import { patched, rail } from "../support/cards.js";
import { judge, snapshotOf } from "../support/judge.js";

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

test("leaving out what the text never shows changes nothing in it", async () => {
  const patch = fc.constantFrom({}, { "/risk": "severe" }, { "/colour": 1, "/size": 2 }, { "/rail": "twin" });
  const textOf = async (files, shortcuts) => {
    const sources = new Map();
    const onSource = (path, text) => sources.set(path, text);
    const report = await validate({ snapshot: snapshotOf(files), onSource, ...shortcuts });
    return { text: await renderText(report, { sources }), kept: sources.size };
  };
  const patches = fc.sample(patch, { seed: 8, numRuns: 2 * MOST_FRAMES });
  const files = Object.fromEntries(patches.map((own, i) => [`${i}.json`, rail({ "/rail": `rail-${i}`, ...own })]));
  const plain = await textOf(files);
  expect(plain.kept).toBeGreaterThan(MOST_FRAMES);
  expect(await textOf(files, { countsCards: true, framedFindings: MOST_FRAMES })).toEqual({
    text: plain.text,
    kept: MOST_FRAMES,
  });
});
