import { describe, expect, test } from "vitest";
import { allFormats, allRules } from "../../src/rules/catalogue.js";
import { exampleFiles, sampleFor } from "../../src/rules/examples.js";
import { audit, check } from "../../src/index.js";
import { judge, memoryRepository, NOW, reviewFacts, validateFiles } from "../support/judge.js";

const rules = await allRules();

async function findingsOf(rule, { reviews, ...example }) {
  const sample = await sampleFor(rule);
  const files = exampleFiles(example, sample);
  if (example.earlier) {
    const [base, ...later] = example.earlier.map((was) => exampleFiles({ was }, sample).base);
    const repository = memoryRepository({ base, head: [...later, files.base, files.head] });
    const options = { repository, base: `head${later.length + 1}`, head: "branch", history: true };
    return (await (example.audit ? audit : check)(options)).findings;
  }
  if (!example.audit) return (await judge({ ...files, reviews })).findings;
  const arrivalOf = async () => ({ pullRequest: 1, requester: "requester", review: () => reviewFacts(reviews) });
  const evidence = reviews && { since: new Date(0), arrivalOf };
  return (await audit({ repository: memoryRepository(files), head: "branch", now: NOW, evidence })).findings;
}

test("rule ids are unique", () => expect(new Set(rules.map(({ id }) => id)).size).toBe(rules.length));

test.each((await allFormats()).filter(({ sample }) => sample))("the sample $name card is sound", async ({ sample }) => {
  const report = await validateFiles({ [sample.path]: sample.data, ...sample.files });
  expect([report.cards.length, report.findings]).toEqual([1, []]);
});

describe.each(rules)("$id", (rule) => {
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
