import { describe, expect, test } from "vitest";
import { POLICY, PROMOTION, RAIL, rail } from "../support/cards.js";
import { judge, rulesOf } from "../support/judge.js";

const base = { [RAIL]: rail() };
const reworded = (patch) => rail({ "/job": "Prepare a refund.", ...patch });
const bumped = (patch) => reworded({ "/version": "1.1", ...patch });
const other = rail({ "/rail": "other" });
const documents = (...cards) => cards.map((card) => JSON.stringify(card)).join("\n---\n");

describe("pairing", () => {
  test.each([
    ["a move to another language", { [RAIL]: null, "a.json": rail() }, [], [["a.json", "unchanged"]]],
    [
      "a move with an edit",
      { [RAIL]: null, "a.json": reworded() },
      ["error version/not-bumped"],
      [["a.json", "modified"]],
    ],
    ["a rename in place", { [RAIL]: bumped({ "/rail": "renamed" }) }, [], [[RAIL, "modified"]]],
    [
      "a rename and a move",
      { [RAIL]: null, "a.json": other },
      ["warning card/removed"],
      [
        ["a.json", "added"],
        [RAIL, "removed"],
      ],
    ],
    ["an equal copy", { "a.json": rail() }, [], [["a.json", "added"]]],
    ["a different card under the same name", { "a.json": reworded() }, ["error card/duplicate"], [["a.json", "added"]]],
    ["a card that no longer parses", { [RAIL]: "{" }, ["error file/syntax"], [[RAIL, "modified"]]],
    ["a second document", { [RAIL]: documents(other, rail()) }, [], [[RAIL, "added"]]],
  ])("%s", async (_, head, rules, cards) => {
    const report = await judge({ base, head });
    expect([rulesOf(report), report.cards.map(({ path, status }) => [path, status])]).toEqual([rules, cards]);
  });

  test("two cards that swap files are both unchanged", async () => {
    const report = await judge({ base: { ...base, "b.yaml": other }, head: { [RAIL]: other, "b.yaml": rail() } });
    expect([rulesOf(report), report.cards.map(({ status }) => status), report.approval.state]).toEqual([
      [],
      ["unchanged", "unchanged"],
      "not-needed",
    ]);
  });

  test("editing one of two equal copies is a clash, reported at the edited one", async () => {
    const { findings } = await judge({ base: { "a.json": rail(), "z.json": rail() }, head: { "a.json": bumped() } });
    expect(findings).toMatchObject([{ rule: "card/duplicate", severity: "error", path: "a.json" }]);
  });
});

describe("old faults", () => {
  const faulty = { "/risk": "unrated" };
  test.each([
    ["stay a warning in a touched card", bumped(faulty), ["warning card/schema"]],
    ["count again with another value", bumped({ "/risk": "unknown" }), ["error card/schema"]],
    ["count again when the card gains authority", rail({ ...faulty, ...PROMOTION }), ["error card/schema"]],
  ])("%s", async (_, card, rules) =>
    expect(rulesOf(await judge({ base: { [RAIL]: rail(faulty) }, head: { [RAIL]: card } }))).toEqual(rules),
  );

  test("elsewhere are not reported, even in the same file", async () => {
    const old = rail({ "/rail": "old", ...faulty });
    expect(
      rulesOf(
        await judge({
          base: { "a.yaml": documents(old, rail()), "b/agent-card.json": "{" },
          head: { "a.yaml": documents(old, bumped()) },
        }),
      ),
    ).toEqual([]);
  });

  test("an old malformed version does not excuse the bump", async () => {
    const report = await judge({
      base: { [RAIL]: rail({ "/version": 1.1 }) },
      head: { [RAIL]: reworded({ "/version": 1.1 }) },
    });
    expect(rulesOf(report)).toEqual(["error version/not-bumped", "warning card/schema"]);
  });

  test("an old clash stays a warning whichever card is edited", async () => {
    const base = { "a.json": rail(), "z.json": rail({ "/agent": "Other" }) };
    for (const path of Object.keys(base))
      expect(rulesOf(await judge({ base, head: { [path]: { ...base[path], version: "1.1" } } }))).toEqual([
        "warning card/duplicate",
      ]);
  });
});

describe("card/behind", () => {
  const theirs = { [RAIL]: bumped({ "/job": "Theirs." }) };
  test.each([
    ["both edit the card", { [RAIL]: bumped() }, theirs, true],
    ["the base has moved and edited it", { [RAIL]: bumped() }, { [RAIL]: null, "a.json": theirs[RAIL] }, true],
    ["the base has removed it", { [RAIL]: bumped() }, { [RAIL]: null }, true],
    ["the branch removes it", { [RAIL]: null }, theirs, true],
    ["both add one identity", { "a.json": other }, { "b.json": { ...other, job: "Theirs." } }, true],
    ["both make the same edit", theirs, theirs, false],
    ["the base has only reformatted it", { [RAIL]: bumped() }, { [RAIL]: JSON.stringify(rail()) }, true],
    ["the base has edited another card", { [RAIL]: bumped() }, { "a.json": other }, false],
  ])("%s", async (_, head, meanwhile, behind) =>
    expect(rulesOf(await judge({ base, head, meanwhile })).includes("error card/behind")).toBe(behind),
  );
});

test("--fail-on warning fails on a warning, but not on the notes of an approved policy edit", async () => {
  expect((await judge({ base, head: { [RAIL]: null }, failOn: "warning" })).verdict).toBe("fail");
  expect(
    (await judge({ head: { [POLICY]: "exclude: []\n" }, reviews: [{ login: "reviewer" }], failOn: "warning" })).verdict,
  ).toBe("pass");
});

test("a new card that grants authority is shown whole, and one that is switched off is not", async () => {
  const { cards } = await judge({ head: { "a.json": rail(), "b.json": { ...other, level: "L0" } } });
  expect(cards.map(({ content }) => content)).toEqual([rail(), undefined]);
});
