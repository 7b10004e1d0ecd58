import fc from "fast-check";
import { expect, test } from "vitest";
import { POLICY, RAIL, rail } from "../../support/cards.js";
import { diffOf, judge, validateFiles } from "../../support/judge.js";
import { L3 } from "./support.js";

const changesOf = async (before, after) =>
  (await diffOf(rail(before), rail({ ...before, ...after }))).changes.map(
    ({ kind, authority }) => `${kind} ${authority}`,
  );

test.each([
  ["L2", "L3", "level-raised widens"],
  ["L0", "L1", "level-raised widens"],
  ["L2", "L2 to L3", "level-raised widens"],
  ["L2 to L3", "L3", "level-raised widens"],
  ["L1", "L1, L4 pause", "level-raised widens"],
  ["L1, L4 pause", "L3", "level-raised widens"],
  ["L1, L4 pause", "L1, L4 refund", "level-raised widens"],
  ["L4, L3 refunds", "L4", "level-raised widens"],
  ["L4 on routing only", "L4", "level-raised widens"],
  ["L4 on routing only", "L3", "level-raised widens"],
  ["L4 on routing only", "L4 on routing and refunds", "level-raised widens"],
  ["L3", "L2", "level-lowered narrows"],
  ["L3", "L2 to L3", "level-lowered narrows"],
  ["L2 to L3", "L2", "level-lowered narrows"],
  ["L4", "L4, L3 refunds", "level-lowered narrows"],
  ["L4", "L4 on routing only", "level-lowered narrows"],
  ["L4, L3 refunds", "L3", "level-lowered narrows"],
  ["L1, L4 pause", "L1", "level-lowered narrows"],
  ["L1, L4 pause", "L1, L3 pause", "level-lowered narrows"],
  ["L4 on routing only", "L3 on routing", "level-lowered narrows"],
  ["L4 on routing only", "L0", "level-lowered narrows"],
  ["level three", "L0", "level-lowered narrows"],
  ["level three", "L1", "control-edited unknown"],
  ["L4 on routing only", "L4 on routing", "control-edited unknown"],
])("level %s to %s", async (from, to, expected) =>
  expect((await changesOf({ "/level": from }, { "/level": to }))[0]).toBe(expected),
);

const CONTROLS = "trigger data_scope gate ledger owner kill_switch never where_it_runs".split(" ");

test.each([
  [{}, { "/risk": "low" }, ["risk-lowered widens"]],
  [{}, { "/risk": "high" }, ["risk-raised narrows"]],
  [{}, { "/kill_switch": "None." }, ["control-edited widens", "control-edited unknown"]],
  [{}, { "/tool_scope/execute": "issue_refund" }, ["tools-granted widens"]],
  [{}, { "/tool_scope/execute": "None, except issue_refund." }, ["tools-granted widens"]],
  [{}, { "/tool_scope/execute": "None. Drafts only." }, ["control-edited unknown"]],
  [{}, { "/tool_scope/propose": "None." }, ["tools-withdrawn narrows"]],
  [{}, { "/tool_scope/admin": "drop_table" }, ["control-edited unknown"]],
  ...CONTROLS.map((field) => [{}, { [`/${field}`]: "Something else." }, ["control-edited unknown"]]),
  [{}, { "/x_cap": { daily: 5 } }, ["extension-edited unknown"]],
  [{ "/x_cap": 5 }, { "/x_cap": undefined }, ["extension-edited unknown"]],
  [{}, { "/x_supersedes": "refund-drafter@1.0", "/version": "1.1" }, []],
  [{}, { "/job": "Draft a refund." }, ["description-edited same"]],
  [{ "/risk": "high" }, { "/job": "Draft a refund." }, ["description-edited unknown"]],
  [{ "/level": "L2 to L3" }, { "/job": "Draft a refund." }, ["description-edited unknown"]],
  [L3, { "/level": "L0", "/job": "Draft a refund." }, ["description-edited unknown", "level-lowered narrows"]],
  [L3, { "/job": rail().job.toLowerCase() }, ["description-edited same"]],
])("%j edited by %j", async (before, after, expected) => expect(await changesOf(before, after)).toEqual(expected));

const EXECUTE = "/tool_scope/execute";
const editOf = async (pointer, before, after) =>
  (await diffOf(rail({ ...L3, [pointer]: before }), rail({ ...L3, [pointer]: after }))).changes;
const summary = ({ authority, capability: { name, before, after } = {} }) =>
  [authority, name, before, after].filter(Boolean).join(" ");

test.each([
  [EXECUTE, "a_b, c_d.", "a_b, c_d, e_f, g_h.", ["widens e_f", "widens g_h"]],
  [EXECUTE, "a_b, through billing.", "a_b and c_d, through billing.", ["widens c_d"]],
  [EXECUTE, "a_b, for small orders.", "a_b, c_d.", ["widens c_d", "unknown"]],
  [EXECUTE, "a_b, c_d.", "c_d", ["narrows a_b"]],
  [EXECUTE, "a_b, c_d.", "c_d and a_b", ["same"]],
  [EXECUTE, "a_b", "c_d", ["widens c_d", "narrows a_b"]],
  [EXECUTE, "a_b, but never c_d.", "a_b, c_d.", ["widens c_d", "unknown"]],
  [EXECUTE, "a_b, for small orders.", "a_b.", ["unknown"]],
  [EXECUTE, "Sends the reply.", "Sends the refund.", ["unknown"]],
  [EXECUTE, "Sends the reply.", "None.", ["narrows Sends the reply."]],
  [EXECUTE, "None.", "Sends the reply.", ["widens Sends the reply."]],
  [EXECUTE, "None.", "a_b and any other tool", ["widens a_b", "unknown"]],
  [EXECUTE, "a_b", "None. Pays the customer instead.", ["unknown a_b", "unknown"]],
  [EXECUTE, "a_b", "None. Calls stripe.pay instead.", ["widens stripe.pay", "unknown", "narrows a_b"]],
  ["/limits", "Up to 200 EUR a refund.", "Up to 2,000 EUR a refund.", ["widens EUR a refund 200 2,000"]],
  ["/limits", "At most 5 runs and 9 rows.", "At most 6 runs and 8 rows.", ["widens runs 5 6", "narrows rows 9 8"]],
  ["/limits", "At most 20 runs a day.", "at most 20 runs  a day", ["same"]],
  ["/limits", "At most 20 runs a day.", "At most 10 runs a minute.", ["unknown runs a minute 20 10", "unknown"]],
  ["/limits", "At least 60 seconds apart.", "At least 1 seconds apart.", ["unknown"]],
  ["/limits", "Up to 9 runs. EU only.", "Up to 5 runs.", ["unknown", "narrows runs 9 5"]],
])("%s from %j to %j", async (pointer, before, after, expected) =>
  expect((await editOf(pointer, before, after)).map(summary)).toEqual(expected),
);

test("an unknown edit names the words that changed, and carries both texts", async () => {
  const [before, after] = ["Never write to a customer.", "Never write to a new customer."];
  expect(await editOf("/never", before, after)).toMatchObject([
    { impact: "editorial", message: "`never` was edited: `new` was added.", text: { before, after } },
  ]);
});

test.each([
  ["tools-granted", EXECUTE, "None.", "a_b"],
  ["tools-granted", EXECUTE, "a_b", "a_b, c_d"],
  ["tools-granted", EXECUTE, "a_b", "c_d"],
  ["control-edited", EXECUTE, "a_b", "a_b, c_d"],
  ["control-edited", EXECUTE, "a_b, c_d", "a_b"],
  ["control-edited", EXECUTE, "a_b, c_d", "c_d, a_b"],
  ["control-edited", "/limits", "Up to 9 runs.", "Up to 5 runs."],
  ["control-edited", "/never", "Never pay.", "never pay"],
  ["description-edited", "/job", "Draft one refund.", "Draft one refund"],
])("a policy rule on %s catches %s from %j to %j", async (kind, pointer, before, after) => {
  const policy = { approval: { rules: [{ when: { kind }, required: 3 }] } };
  const report = await judge({
    base: { [RAIL]: rail({ ...L3, [pointer]: before }), [POLICY]: policy },
    head: { [RAIL]: rail({ ...L3, [pointer]: after, "/version": "1.1" }) },
  });
  expect(report.approval.required).toBe(3);
});

test.each([
  [{}, false],
  [L3, false],
  [{ ...L3, "/x_on_timeout": "proceed" }, true],
  [{ ...L3, "/gate": "None." }, true],
  [{ "/level": "L1, L4 pause" }, true],
  [{ "/level": "high" }, undefined],
])("%j is unattended: %s", async (patch, expected) =>
  expect((await validateFiles({ [RAIL]: rail(patch) })).cards[0].unattended).toBe(expected),
);

const OFF = { "/level": "L0" };
test.each([
  ["adding a card that is off", undefined, OFF, "not-needed"],
  ["adding a card that runs", undefined, {}, "missing"],
  ["leaving L0", OFF, {}, "missing"],
  ["pulling the brake", { ...L3, "/risk": "high" }, { ...L3, "/risk": "high", ...OFF }, "not-needed"],
  ["lowering by a step", { ...L3, "/level": "L4" }, L3, "not-needed"],
])("approval for %s", async (_name, before, after, state) => {
  const head = { [RAIL]: rail({ ...after, "/version": "1.1" }) };
  const report = await judge({ base: before ? { [RAIL]: rail(before) } : {}, head, reviews: [] });
  expect(report.approval.state).toBe(state);
});

const SEEDED = { seed: 7, numRuns: 150 };
const pointers = [...Object.keys(rail()), "tool_scope/read", "tool_scope/execute", "x_approver", "x_requester"]
  .filter((field) => field !== "version")
  .map((field) => `/${field}`);
const mutation = fc.tuple(
  fc.constantFrom(...pointers),
  fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant(undefined)),
);

test("key order and YAML are no change", () =>
  fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(Object.entries(rail()), { minLength: 20 }), async (entries) => {
      const head = { "card.json": null, [RAIL]: Object.fromEntries(entries) };
      const report = await judge({ base: { "card.json": rail() }, head });
      expect([report.findings, report.cards.flatMap(({ changes }) => changes)]).toEqual([[], []]);
    }),
    { ...SEEDED, numRuns: 20 },
  ));

test("any mutation is judged, and reported as a change", () =>
  fc.assert(
    fc.asyncProperty(mutation, async ([pointer, value]) => {
      const card = rail({ [pointer]: value });
      fc.pre(JSON.stringify(card) !== JSON.stringify(rail()));
      expect((await validateFiles({ "card.json": card })).cards).toHaveLength(1);
      expect((await diffOf(rail(), card)).changes).not.toEqual([]);
    }),
    SEEDED,
  ));
