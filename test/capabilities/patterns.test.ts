import fc from "fast-check";
import { expect, test } from "vitest";
import { patternCovers, patternsOverlap } from "../../src/capabilities/patterns.js";

const wordsOver = (letters, length) =>
  length === 0
    ? [""]
    : ["", ...wordsOver(letters, length - 1).flatMap((word) => letters.map((letter) => letter + word))];
const NAMES = wordsOver(["a", "b", "c"], 6);
const matching = (pattern) => {
  const expression = new RegExp(`^${pattern.replaceAll("*", ".*")}$`);
  return NAMES.filter((name) => expression.test(name));
};
const pattern = fc.constantFrom(
  ...wordsOver(["a", "b", "*"], 4).filter((word) => word.replaceAll("*", "").length <= 3),
);

test("covering and overlapping agree with trying every short name", () =>
  fc.assert(
    fc.property(pattern, pattern, (a, b) => {
      const [ofA, ofB] = [new Set(matching(a)), matching(b)];
      expect(patternCovers(a, b)).toBe(ofB.every((name) => ofA.has(name)));
      expect(patternsOverlap(a, b)).toBe(ofB.some((name) => ofA.has(name)));
    }),
    { seed: 3, numRuns: 600 },
  ));
