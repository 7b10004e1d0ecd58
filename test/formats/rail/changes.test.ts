import fc from "fast-check";
import { expect, test } from "vitest";
import { RAIL, rail } from "../../support/cards.js";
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
  expect(await changesOf({ "/level": from }, { "/level": to })).toEqual([expected]),
);

const CONTROLS = "trigger data_scope gate limits ledger owner kill_switch never where_it_runs tool_scope/read".split(
  " ",
);

test.each([
  [{}, { "/risk": "low" }, ["risk-lowered widens"]],
  [{}, { "/risk": "high" }, ["risk-raised narrows"]],
  [{}, { "/risk": "none" }, ["control-edited unknown"]],
  [{}, { "/tool_scope/execute": "issue_refund" }, ["tools-granted widens"]],
  [{}, { "/tool_scope/execute": "None, except issue_refund." }, ["tools-granted widens"]],
  [{}, { "/tool_scope/execute": "None. Drafts only." }, ["control-edited unknown"]],
  [{}, { "/tool_scope/propose": "None." }, ["tools-withdrawn narrows"]],
  [{}, { "/tool_scope/propose": "None of the admin tools; send_email" }, ["control-edited unknown"]],
  [{}, { "/tool_scope/propose": "None. It calls send_email." }, ["control-edited unknown"]],
  [{}, { "/tool_scope/propose": "None. Calls stripe.payouts.create directly instead." }, ["tools-withdrawn unknown"]],
  [{}, { "/tool_scope/propose": "None. Pays the customer directly instead." }, ["tools-withdrawn unknown"]],
  [{}, { "/tool_scope/admin": "drop_table" }, ["control-edited unknown"]],
  ...CONTROLS.map((field) => [{}, { [`/${field}`]: "Something else." }, ["control-edited unknown"]]),
  [{}, { "/x_cap": { daily: 5 } }, ["extension-edited unknown"]],
  [{ "/x_cap": 5 }, { "/x_cap": undefined }, ["extension-edited unknown"]],
  [{}, { "/x_supersedes": "refund-drafter@1.0", "/version": "1.1" }, []],
  [{}, { "/job": "Draft a refund." }, ["description-edited same"]],
  [{ "/risk": "high" }, { "/job": "Draft a refund." }, ["description-edited unknown"]],
  [{ "/level": "L2 to L3" }, { "/job": "Draft a refund." }, ["description-edited unknown"]],
  [L3, { "/level": "L0", "/job": "Draft a refund." }, ["description-edited unknown", "level-lowered narrows"]],
])("%j edited by %j", async (before, after, expected) => expect(await changesOf(before, after)).toEqual(expected));

test("a prose edit is editorial and carries both texts", async () => {
  const [change] = (await diffOf(rail(), rail({ "/limits": "Up to 20,000 EUR a refund." }))).changes;
  expect(change).toMatchObject({
    impact: "editorial",
    text: { before: rail().limits, after: "Up to 20,000 EUR a refund." },
  });
});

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
