import { expect, test } from "vitest";
import { check } from "../../src/index.js";
import { auditOf } from "../policy/support.js";
import { POLICY, PROMOTION, RAIL, rail } from "../support/cards.js";
import { memoryRepository, rulesOf } from "../support/judge.js";

const at = (version, job) => ({ [RAIL]: rail({ "/version": version, "/job": job }) });
const [first, second, third] = [at("1.0", "Draft."), at("1.1", "Prepare."), at("1.2", "Write.")];
const moved = (files) => ({ [RAIL]: null, "moved.yaml": files[RAIL] });

/** Judges the last of these commits as a branch. */
const lastOf = ([base, ...head], more = {}) =>
  check({
    repository: { ...memoryRepository({ base, head }), ...more },
    base: `head${head.length - 1}`,
    head: "branch",
  });

test.each([
  ["the latest change", [first, second, { "a.md": "a" }, first], "warning version/reverted"],
  ["a change from before a move", [first, second, moved(second), moved(first)], "warning version/reverted"],
  ["two changes", [first, second, third, first], "error version/decreased"],
  ["the version alone", [first, second, at("1.0", "Prepare.")], "error version/decreased"],
  [
    "where links are required",
    [{ ...first, [POLICY]: "supersedes: required" }, second, first],
    "error version/decreased",
  ],
])("undoing %s", async (_, commits, finding) =>
  expect(rulesOf(await lastOf(commits)).filter((rule) => rule.includes("version/"))).toEqual([finding]),
);

test("a rollback that gives authority back needs approval", async () => {
  const wide = { [RAIL]: rail({ ...PROMOTION, "/version": "1.0" }) };
  const report = await lastOf([wide, { [RAIL]: rail({ "/version": "1.1" }) }, wide]);
  expect([rulesOf(report), report.approval.state]).toEqual([["warning version/reverted"], "not-checked"]);
});

test("the history is not read unless a version goes back", async () => {
  const history = () => Promise.reject(new Error("The history was read."));
  expect((await lastOf([first, second, third], { history })).verdict).toBe("pass");
  await expect(lastOf([first, second, first], { history })).rejects.toThrow("was read");
});

const other = at("1.1", "Other.");
test.each([
  ["a rollback", [], []],
  ["the same card again", [second], []],
  ["another card under the withdrawn version", [other], ["error version/reused"]],
  ["that, and then a new version", [other, third], ["notice version/reused"]],
])("the history of %s", async (_, later, rules) =>
  expect(rulesOf(await auditOf([first, second, first, ...later], { history: true })).sort()).toEqual([
    ...rules,
    "notice version/reverted",
  ]),
);

test.each([
  ["2026-12-20", "notice"],
  ["2026-12-19", "error"],
  ["abcdef0", "error"],
])("under the baseline %s, a lapse of 2026-12-20 is a %s", async (baseline, severity) => {
  const report = await auditOf([first, at("1.0", "Prepare."), { [POLICY]: { baseline } }], { history: true });
  expect(rulesOf(report)).toEqual([`${severity} version/not-bumped`]);
  expect(report.skipped.some(({ reason }) => reason.includes("baseline"))).toBe(baseline === "abcdef0");
});
