import { describe, expect, test } from "vitest";
import { allFormats, allRules } from "../../src/rules/catalogue.js";
import { exampleFiles, sampleFor } from "../../src/rules/examples.js";
import { judge, validateFiles } from "../support/judge.js";

const rules = await allRules();

async function findingsOf(rule, example) {
  return (await judge({ ...exampleFiles(example, await sampleFor(rule)), reviews: example.reviews })).findings;
}

test("rule ids are unique", () => expect(new Set(rules.map(({ id }) => id)).size).toBe(rules.length));

test.each(await allFormats())("the sample $name card is sound", async ({ sample }) => {
  const report = await validateFiles({ [sample.path]: sample.data, ...sample.files });
  expect([report.cards.length, report.findings]).toEqual([1, []]);
});

describe.each(rules.filter((rule) => !rule.examples.bad.audit))("$id", (rule) => {
  test("fires on its failing example", async () => {
    expect((await findingsOf(rule, rule.examples.bad)).map((finding) => finding.rule)).toContain(rule.id);
  });

  test("its passing example passes", async () => {
    const findings = await findingsOf(rule, rule.examples.good);
    expect(
      findings.filter((finding) =>
        finding.rule === rule.id
          ? finding.severity !== "notice" || rule.severity === "notice"
          : finding.severity === "error",
      ),
    ).toEqual([]);
  });
});
