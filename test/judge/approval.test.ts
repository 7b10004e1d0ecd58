import { describe, expect, test } from "vitest";
import { POLICY, PROMOTION, RAIL, rail } from "../support/cards.js";
import { judge, rulesOf } from "../support/judge.js";

const base = { [RAIL]: rail() };
const promoted = { [RAIL]: rail(PROMOTION) };
const WORKFLOW = ".github/workflows/gate.yml";
const gate = "jobs:\n  cards:\n    steps:\n      - uses: acme/cardwarden@v1\n";
const stateOf = async (branch) => (await judge({ reviews: [], ...branch })).approval.state;

describe("what needs approval", () => {
  const lax = { [POLICY]: { overrides: [{ files: "drafts/**", rules: { "rail/owner": "off" } }] } };
  const house = { [POLICY]: { cards: [{ files: "rails/*.yaml", schema: "house.json" }] }, "house.json": {} };
  test.each([
    ["a plain move", base, { [RAIL]: null, "drafts/a.yaml": rail() }, "not-needed"],
    ["a move under other entries", { ...base, ...lax }, { [RAIL]: null, "drafts/a.yaml": rail() }, "missing"],
    ["a move into node_modules", base, { [RAIL]: null, "node_modules/a.yaml": rail() }, "missing"],
    ["deleting one of two equal copies", { ...base, "a.json": rail() }, { "a.json": null }, "not-needed"],
    [
      "breaking a card where that only warns",
      { ...base, [POLICY]: { rules: { "file/syntax": "warning" } } },
      { [RAIL]: "{" },
      "missing",
    ],
    ["editing a schema that the policy names", house, { "house.json": { title: "Lax" } }, "missing"],
    ["adding a policy under its other name", {}, { ".github/cardwarden.yaml": "exclude: []\n" }, "missing"],
    ["taking cardwarden out of a workflow", { [WORKFLOW]: gate }, { [WORKFLOW]: "jobs: {}\n" }, "missing"],
    ["a job that takes the status's name", {}, { [WORKFLOW]: "jobs:\n  cardwarden: {}\n" }, "missing"],
    ["a workflow that only its name gives away", {}, { ".github/workflows/cardwarden.yml": "jobs: {}\n" }, "missing"],
    ["another workflow", {}, { [WORKFLOW]: "# Runs before cardwarden\njobs: {}\n" }, "not-needed"],
  ])("%s", async (_, base, head, state) => expect(await stateOf({ base, head })).toBe(state));
});

describe("approval.rules", () => {
  const under = (rule, required = 1) => ({ ...base, [POLICY]: { approval: { required, rules: [rule] } } });
  test.each([
    [{ level: "L3" }, 2],
    [{ level: "L4" }, 1],
    [{ risk: ["medium", "high"] }, 2],
    [{ risk: "high", format: "rail" }, 1],
    [{ format: "a2a" }, 1],
    [{ files: "rails" }, 2],
    [{ files: "other/**" }, 1],
    [{ kind: "card-added" }, 1],
  ])("when %o, a promotion to L3 needs %i", async (when, required) => {
    expect((await judge({ base: under({ when, required: 2 }), head: promoted })).approval.required).toBe(required);
  });

  test("a rule holds even with `required: 0`, but asks nothing of a harmless change", async () => {
    const base = under({ from: "@Second" }, 0);
    expect(await stateOf({ base, head: promoted, reviews: [{ login: "reviewer" }] })).toBe("missing");
    expect(await stateOf({ base, head: promoted, reviews: [{ login: "second" }] })).toBe("satisfied");
    expect(await stateOf({ base, head: { [RAIL]: rail({ "/version": "1.1", "/job": "Other." }) } })).toBe("not-needed");
  });

  test("an edit of the policy must meet every rule", async () => {
    expect(
      (await judge({ base: under({ when: { format: "mhs" }, required: 3 }), head: { [POLICY]: "" } })).approval
        .required,
    ).toBe(3);
  });
});

test.each([
  ["a version bump", { [RAIL]: rail({ ...PROMOTION, "/version": "2.0" }) }, "satisfied"],
  ["a move", { [RAIL]: null, "a.json": rail(PROMOTION) }, "missing"],
  ["another limit", { [RAIL]: rail({ ...PROMOTION, "/limits": "Up to 900 EUR." }) }, "missing"],
  ["another card", { "a.json": rail({ "/rail": "more" }) }, "missing"],
  ["a policy", { [POLICY]: "" }, "missing"],
])("after the review comes %s: %s", async (_, later, state) => {
  expect(await stateOf({ base, head: [promoted, later], reviews: [{ login: "reviewer", commit: "head1" }] })).toBe(
    state,
  );
});

test("a waiver for one file does not excuse the approval of another", async () => {
  const waivers = [{ rule: "approval/missing", files: "a.json", reason: "Pilot", expires: "2099-01-01" }];
  const added = (name) => ({ [`${name}.json`]: rail({ "/rail": name }) });
  expect(rulesOf(await judge({ base: { [POLICY]: { waivers } }, head: added("a"), reviews: [] }))).toEqual([
    "notice approval/missing",
  ]);
  expect(
    (await judge({ base: { [POLICY]: { waivers } }, head: { ...added("a"), ...added("b") }, reviews: [] })).verdict,
  ).toBe("needs-approval");
});

test.each([
  ["the first policy and workflow", {}, { [POLICY]: "", [WORKFLOW]: gate }, "not-needed"],
  ["the first policy after the workflow", { [WORKFLOW]: gate }, { [POLICY]: "" }, "not-needed"],
  ["the first policy with a card", {}, { [POLICY]: "", ...base }, "missing"],
  ["an edit of the policy", { [POLICY]: "" }, { [POLICY]: "exclude: []\n" }, "missing"],
  ["an edit of the workflow", { [WORKFLOW]: gate }, { [WORKFLOW]: `${gate}\n` }, "missing"],
  ["a first step in an old workflow", { [WORKFLOW]: "jobs: {}\n" }, { [WORKFLOW]: gate }, "not-needed"],
  ["a second workflow", { [WORKFLOW]: gate }, { ".github/workflows/more.yml": gate }, "missing"],
])("an administrator alone, with %s", async (_, base, head, state) =>
  expect(await stateOf({ base, head, facts: { requesterPermission: "admin" } })).toBe(state),
);
