import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { cardHiddenText } from "../../src/rules/card-hidden-text.js";
import { cardSecret } from "../../src/rules/card-secret.js";
import { rail } from "../support/cards.js";
import { validateFiles } from "../support/judge.js";

const token = ["ghp", "k3Vb9Qx2Lm7Rt5Wz8Nc4Hd6Jf1Sg0YpAeUoI"].join("_");
const PIECES = [
  "word ",
  "é",
  "\n",
  '"',
  "\\",
  "/",
  "\u200b",
  "\u001b",
  "\u007f",
  "\u{e0041}",
  token,
  " db://user",
  ":Zq81kd0Lw@host",
];
const escapeAll = (card) =>
  JSON.stringify(card).replace(/[^ -~]|[gZ/]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
const SPELLINGS = [
  ["a.json", JSON.stringify],
  ["a.json", escapeAll],
  ["a.yaml", (card) => stringify(card)],
  ["a.yaml", (card) => stringify(card, { defaultStringType: "QUOTE_DOUBLE", lineWidth: 20, minContentWidth: 5 })],
];

test("one search of a file's text finds what a search of every value does", async () => {
  const rules = [cardSecret, cardHiddenText];
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }),
      fc.constantFrom(...SPELLINGS),
      async (pieces, [path, spell]) => {
        const data = rail({ "/x_note": pieces.join("") });
        const wanted = rules.filter((rule) => [...rule.checkCard({ data })].length > 0).map(({ id }) => id);
        const { findings } = await validateFiles({ [path]: spell(data) });
        expect(findings.map(({ rule }) => rule).sort()).toEqual(wanted.sort());
        for (const id of wanted) seen.add(id);
      },
    ),
    { seed: 5, numRuns: 400 },
  );
  expect(seen.size).toBe(2);
});
