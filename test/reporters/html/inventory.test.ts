import { expect, test } from "vitest";
import { renderHtml } from "../../../src/reporters/html/index.js";
import { inventoryOf } from "../../../src/reporters/html/inventory.js";
import { finding, sampleReport } from "./sample-report.js";

test.each([
  ["its card's", {}, "refund-issuer"],
  ["a past commit's, from before a move", { path: "old.yaml", commit: "abc" }, "refund-issuer"],
  ["a namesake's that is gone", { path: "old.yaml" }, undefined],
  ["its file's", { card: undefined }, undefined],
  ["another repository's", { repository: "other" }, undefined],
])("a finding that is %s", (_name, patch, owner) => {
  const { cards, loose } = inventoryOf(sampleReport({ findings: [finding(patch)] }));
  expect(cards.find(({ findings }) => findings.length > 0)?.id).toBe(owner);
  expect(loose).toHaveLength(owner ? 0 : 1);
});

test("a card with no identity keeps its findings", () => {
  const card = { ...sampleReport().cards[0], id: "a.json", path: "a.json" };
  const report = sampleReport({ cards: [card], findings: [finding({ path: "a.json", card: undefined })] });
  expect(inventoryOf(report).cards[0].findings).toHaveLength(1);
});

test("the page is harmless in a terminal and in a runner's log, and spells out hidden characters", () => {
  const text = "\n::error::x ##[group] \x1b[31m \x9b \u202e";
  const page = renderHtml(sampleReport({ repository: text, findings: [finding({ message: text })] }));
  for (const harmful of ["##[", "\x1b", "\x9b", "\u202e"]) expect(page).not.toContain(harmful);
  expect(page).not.toMatch(/^\s*::/m);
  expect(page).toContain("[U+202E]");
});

test("the page's policy allows its own script and style, and nothing else", () => {
  expect(renderHtml(sampleReport())).toMatch(/"default-src 'none'; script-src 'sha256-\S+'; style-src 'sha256-\S+';/);
});
