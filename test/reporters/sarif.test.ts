import { expect, test } from "vitest";
import { renderSarif } from "../../src/reporters/sarif.js";
import { allRules } from "../../src/rules/catalogue.js";
import { contentOf, rail, RAIL } from "../support/cards.js";
import { validateFiles } from "../support/judge.js";

const rules = await allRules();
const runOf = (report) => JSON.parse(renderSarif(report, rules)).runs[0];
const broken = rail({ "/risk": "severe" });
const report = await validateFiles({ [RAIL]: broken });
const withFindings = (...patches) => ({
  ...report,
  findings: patches.flat().map((patch) => ({ ...report.findings[0], ...patch })),
});
const placeOf = (result) => result.locations[0].physicalLocation;
const fingerprintOf = (result) => result.partialFingerprints.primaryLocationLineHash;

test("a finding becomes a result with its place and its rule's help", () => {
  const { results, tool } = runOf(report);
  const { line, column, help } = report.findings[0];
  expect(results).toMatchObject([{ ruleId: "card/schema", level: "error" }]);
  expect(results[0].message.text).toContain(help);
  expect(placeOf(results[0])).toMatchObject({
    artifactLocation: { uri: RAIL },
    region: { startLine: line, startColumn: column },
  });
  expect(tool.driver.rules[results[0].ruleIndex].help.text).toContain("cardwarden explain card/schema");
});

test("a clean report has an empty list of results, which closes old alerts", () => {
  expect(runOf(withFindings()).results).toEqual([]);
});

test("a fingerprint survives moved lines", async () => {
  const [before] = runOf(report).results;
  const [after] = runOf(await validateFiles({ [RAIL]: `\n\n${contentOf(RAIL, broken)}` })).results;
  expect(placeOf(after).region.startLine).toBe(placeOf(before).region.startLine + 2);
  expect(fingerprintOf(after)).toBe(fingerprintOf(before));
});

test("no two results share a fingerprint", () => {
  const { results } = runOf(withFindings({}, {}, { pointer: "/owner" }, { path: "b.json" }, { commit: "abc" }));
  expect(new Set(results.map(fingerprintOf)).size).toBe(5);
});

test.each([
  ["my cards/a#1%?.json", "my%20cards/a%231%25%3F.json"],
  ["c:é.json", "c%3A%C3%A9.json"],
  ["./a.json", "a.json"],
  ["/srv/a b.json", "file:///srv/a%20b.json"],
  ["C:\\cards\\a.json", "file:///C:/cards/a.json"],
  ["\ud800.json", "%EF%BF%BD.json"],
])("the path %j is the URI %s", (path, uri) => {
  expect(placeOf(runOf(withFindings({ path })).results[0]).artifactLocation.uri).toBe(uri);
});

test("a card's text makes no link", () => {
  const [result] = runOf(withFindings({ message: "`[sign in](https://example.com)`" })).results;
  expect(result.message.text).not.toContain("](");
});

test("past GitHub's limit the worst findings stay and the rest are counted", () => {
  const { results, invocations } = runOf(withFindings(Array(5001).fill({ severity: "notice" }), {}));
  expect([results.length, results[0].level, results[1].level]).toEqual([5000, "error", "note"]);
  expect(invocations[0].toolExecutionNotifications.at(-1).message.text).toContain("2 findings did not fit");
});

test("every rule has the descriptions that GitHub requires", () => {
  const described = runOf(withFindings(rules.map(({ id }) => ({ rule: id })))).tool.driver.rules;
  expect(described).toHaveLength(rules.length);
  for (const { shortDescription, fullDescription } of described)
    for (const { text } of [shortDescription, fullDescription]) expect(text).toMatch(/^.{1,1024}$/s);
});
