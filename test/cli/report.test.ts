import { describe, expect, test } from "vitest";
import validate from "../../schemas/report.schema.json?validator";
import { audit } from "../../src/index.js";
import { SAMPLES } from "../cards/samples.js";
import { PROMOTION, rail, RAIL } from "../support/cards.js";
import { judge, memoryRepository, reviewFacts, validateFiles } from "../support/judge.js";
import { Repo } from "../support/repo.js";

const passing = await validateFiles({ [RAIL]: rail() });
const failing = await validateFiles({ [RAIL]: rail({ "/risk": "severe" }) });

function merge(files, ...flags) {
  const repo = new Repo();
  repo.write(files);
  return repo.cli("report", ...Object.keys(files), ...flags);
}
const mergedJson = async (files) => JSON.parse((await merge(files, "--format", "json")).stdout);
const repositoriesOf = (items) => items.map(({ repository }) => repository);

describe("report", () => {
  test("writes a page by default, and succeeds though a repository failed", async () => {
    const { status, stdout } = await merge({ "a.json": passing, "b.json": failing });
    expect([status, stdout]).toEqual([0, expect.stringContaining("<title>Agent cards in 2 repositories</title>")]);
  });

  test("names a report by its repository, its file, or its path, and takes the worst verdict", async () => {
    const report = await mergedJson({
      "x.json": { ...failing, repository: "example/shop" },
      "reports/billing.json": passing,
      "one/report.json": passing,
      "two/report.json": passing,
    });
    expect(repositoriesOf(report.cards)).toEqual(["billing", "example/shop", "one/report", "two/report"]);
    expect([report.verdict, repositoriesOf(report.findings)]).toEqual(["fail", ["example/shop"]]);
    expect(validate(report)).toBe(true);
  });

  test("a merged report can be merged again", async () => {
    const first = await mergedJson({ "a.json": passing, "b.json": passing });
    expect(repositoriesOf((await mergedJson({ "ab.json": first, "c.json": passing })).cards)).toEqual(["a", "b", "c"]);
  });

  test("text names the repository in each path", async () => {
    expect((await merge({ "shop.json": failing }, "--format", "text")).stdout).toContain(`shop/${RAIL}:6:`);
  });

  test("reads what PowerShell redirects, and keeps fields that it does not know", async () => {
    const later = { ...passing, extra: 1, cards: [{ ...passing.cards[0], extra: 2 }] };
    const report = await mergedJson({ "a.json": Buffer.from(`\ufeff${JSON.stringify(later)}`, "utf16le") });
    expect(report.cards[0].extra).toBe(2);
  });

  test.each([
    ["an empty file", "", "It is empty."],
    ["text", "Passed: 1 card", "not valid JSON"],
    ["a card", rail(), "schemaVersion"],
    ["a later generation", { ...passing, schemaVersion: 2 }, "schemaVersion"],
    ["a wrong field", { ...failing, findings: [{ ...failing.findings[0], severity: "x" }] }, "findings[0].severity"],
  ])("refuses %s by name", async (_name, content, reason) => {
    const { status, stdout, stderr } = await merge({ "good.json": passing, "bad.json": content });
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toContain("`bad.json` is not a cardwarden report.");
    expect(stderr).toContain(reason);
  });

  test("refuses two reports of one repository", async () => {
    const named = { ...passing, repository: "example/shop" };
    const { status, stderr } = await merge({ "a.json": named, "b.json": named });
    expect([status, stderr]).toEqual([2, expect.stringContaining("`a.json` and `b.json`")]);
  });
});

describe("the report's schema", () => {
  const base = { [RAIL]: rail() };

  test("describes an audit of every format, with history and evidence", async () => {
    const head = [
      ...SAMPLES.map(({ json, files }) => ({ ...files, [json.path]: json.text })),
      { [RAIL]: rail(PROMOTION) },
    ];
    const arrivalOf = async () => ({ pullRequest: 1, requester: "requester", review: () => reviewFacts([]) });
    const evidence = { since: new Date(0), arrivalOf };
    const report = await audit({
      repository: memoryRepository({ base, head }),
      head: "branch",
      history: true,
      evidence,
    });
    expect([report.approvals.length > 0, report.cards.some(({ history }) => history?.length > 1)]).toEqual([
      true,
      true,
    ]);
    validate(JSON.parse(JSON.stringify(report)));
    expect(validate.errors).toBeNull();
  });

  test.each([
    ["a broken file", { head: { [RAIL]: "rail: [" } }],
    ["an edit with no bump", { head: { [RAIL]: rail({ "/job": "Prepare two refunds." }) } }],
    ["a move", { head: { [RAIL]: null, "moved.json": rail() } }],
    ["a removal", { head: { [RAIL]: null } }],
    ["a new card", { head: { "new.json": rail({ "/rail": "new" }) } }],
    ["an approval", { head: { [RAIL]: rail(PROMOTION) }, reviews: [{ login: "requester" }, { login: "reviewer" }] }],
  ])("describes the report of %s", async (_name, branch) => {
    validate(JSON.parse(JSON.stringify(await judge({ base, ...branch }))));
    expect(validate.errors).toBeNull();
  });
});
