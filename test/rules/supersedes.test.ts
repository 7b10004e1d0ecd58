import { describe, expect, test } from "vitest";
import { addressOf } from "../../src/cards/card.js";
import { POLICY, rail, RAIL } from "../support/cards.js";
import { judge, rulesOf, validateFiles } from "../support/judge.js";
import { bare, bundle, idOf, mint, record } from "../support/treeship.js";

const [MISSING, UNKNOWN, STALE, FOREIGN, CYCLE] = ["missing", "unknown", "stale", "foreign", "cycle"].map(
  (name) => `error supersedes/${name}`,
);
const NOWHERE = `art_${"0".repeat(32)}`;
const check = async (_name, base, head, rules) => expect(rulesOf(await judge({ base, head }))).toEqual(rules);

describe("signed chains", () => {
  const step = (version, link, day, patch) => mint({ "/version": version, "/supersedes": link, ...patch }, { day });
  const c1 = mint();
  const c2 = step("1.1.0", idOf(c1), 2);
  const c3 = step("1.2.0", idOf(c2), 3);
  const fork = step("1.3.0", idOf(c1), 4);
  const stranger = mint({ "/agent": "agent://other" });
  const files = (cards) => Object.fromEntries(Object.entries(cards).map(([name, card]) => [`${name}.json`, card]));

  test.each([
    ["a successor beside its predecessor", { c1 }, { c2 }, []],
    ["a successor in its predecessor's file", { c1 }, { c1: c2 }, []],
    ["two steps side by side", { c1 }, { c2, c3 }, []],
    ["two steps through one file", { c1 }, [{ c1: c2 }, { c1: c3 }], []],
    ["a whole new chain", {}, { c1, c2, c3 }, []],
    ["a chain minted within one second", {}, { c1, a: step("1.1.0", idOf(c1), 1) }, []],
    ["copies in a bundle", { c1, c2: record(c2) }, { all: bundle(c1, c2, c3) }, []],
    ["a new card both alone and in a bundle", { c1 }, { c2, all: bundle(c1, c2) }, []],
    ["a bundle that grows", { all: bundle(c1, c2) }, { all: bundle(c1, c2, c3) }, []],
    ["earlier cards filled in", { c3 }, { all: bundle(c1, c2, c3) }, []],
    ["the oldest card pruned", { c1, c2 }, { c1: null }, []],
    ["the successor of a bare card", { a: bare() }, { a: step("1.0.1", addressOf(bare()), 2) }, []],
    ["a bare card signed as it is", { a: bare() }, { a: c1 }, []],
    ["an agent renamed", { stranger }, { stranger: step("1.0.0", idOf(stranger), 2) }, []],
    ["no link", { c1 }, { a: step("1.1.0", null, 2) }, [MISSING]],
    ["no link, in the same file", { c1 }, { c1: step("1.1.0", undefined, 2) }, [MISSING]],
    ["no link, and dated before the base's card", { c2 }, { a: step("1.2.0", undefined, 1) }, [MISSING]],
    ["no link in the second of two new cards", {}, { c1, a: step("1.1.0", undefined, 2) }, [MISSING]],
    ["a link to nothing", { c1 }, { a: step("1.1.0", NOWHERE, 2) }, [UNKNOWN]],
    ["a first card with a link", {}, { c2 }, [UNKNOWN]],
    ["a step that no commit had", { c1 }, { c1: c3 }, [UNKNOWN]],
    ["a fork from the base", { c1, c2 }, { fork }, [STALE]],
    ["a fork within the branch", { c1 }, { c2, fork }, [STALE]],
    ["a fork that deletes its rival", { c1, c2 }, { c2: fork }, [STALE]],
    ["a fork from a pruned card", { c2 }, { c2: fork }, [STALE]],
    ["a fork from inside a bundle", { all: bundle(c1, c2) }, { fork }, [STALE]],
    ["another agent's card", { c1, stranger }, { a: step("1.1.0", idOf(stranger), 2) }, [FOREIGN]],
    [
      "a second step under the first's version",
      { c1 },
      { c2, a: step("1.1.0", idOf(c2), 3) },
      ["error version/not-bumped"],
    ],
    ["the latest card deleted", { c1, c2 }, { c2: null }, ["warning card/removed"]],
    ["a rollback", { c2 }, { c2: c1 }, [MISSING, "error version/decreased"]],
  ])("%s", (name, base, head, rules) => check(name, files(base), [head].flat().map(files), rules));

  test("the remedy names the latest card, and offers no edit of a signed one", async () => {
    const [finding] = (await judge({ base: files({ c1, c2, c3 }), head: files({ fork }) })).findings;
    expect([finding.help, finding.fix]).toEqual([expect.stringContaining(idOf(c3)), undefined]);
  });

  test("a successor is a modification of its agent's latest card", async () => {
    const { cards } = await judge({ base: files({ c1, c2 }), head: files({ c3 }) });
    expect(cards).toMatchObject([{ status: "modified", version: { base: "1.1.0", head: "1.2.0" } }]);
    expect(cards[0].basePath).toBeUndefined();
  });

  test("two branches that each add a successor cannot both merge", async () => {
    const report = await judge({ base: files({ c1 }), head: files({ fork }), meanwhile: files({ c2 }) });
    expect(rulesOf(report)).toEqual(["error card/behind"]);
  });

  test.each([
    ["a sound chain", { c1, c2, c3 }, []],
    ["a chain whose start is pruned", { c2, c3 }, []],
    ["a gap", { c1, c3 }, [UNKNOWN]],
    ["a fork", { c1, c2, fork }, [STALE]],
  ])("as it stands: %s", async (_name, cards, rules) =>
    expect(rulesOf(await validateFiles(files(cards)))).toEqual(rules),
  );

  describe("and a bare card's art_ link", () => {
    const draft = (link, version = "1.2.0") => bare({ "/version": version, "/supersedes": link });
    test.each([
      ["the latest signed card", { c1, c2, a: bare() }, { a: draft(idOf(c2)) }, []],
      ["minted in the same branch", { c1, c2, a: bare() }, { a: draft(idOf(c2)), c3 }, []],
      ["the signed card that it replaces", { c1 }, { c1: draft(idOf(c1), "2.0.0") }, []],
      ["a superseded one", { c1, c2, a: bare() }, { a: draft(idOf(c1)) }, [STALE]],
      ["none of the agent's", { c1, a: bare() }, { a: draft(NOWHERE) }, [UNKNOWN]],
      ["another agent's", { stranger, a: bare() }, { a: draft(idOf(stranger)) }, [FOREIGN]],
      ["no signed card to check it by", { a: bare() }, { a: draft(NOWHERE) }, ["warning supersedes/unknown"]],
      ["left behind", { a: draft(NOWHERE) }, { a: draft(NOWHERE, "1.3.0") }, [STALE]],
    ])("%s", (name, base, head, rules) => check(name, files(base), files(head), rules));
  });
});

describe("bare Treeship cards", () => {
  const after = (card, version, patch) => bare({ "/version": version, "/supersedes": addressOf(card), ...patch });
  const v1 = bare();
  const v2 = after(v1, "1.1.0");
  const v3 = after(v2, "1.2.0");
  const unlinked = bare({ "/version": "1.1.0" });
  const respelt = bare({ "/supersedes": null });
  const stranger = bare({ "/agent": "agent://other" });

  test.each([
    ["a link to the base's card", { "a.json": v1 }, { "a.json": v2 }, []],
    ["null for absent is no edit", { "a.json": v1 }, { "a.json": respelt }, []],
    ["through the branch's own commits", { "a.json": v1 }, [{ "a.json": v2 }, { "a.json": v3 }], []],
    ["through a respelling", { "a.json": v1 }, [{ "a.json": respelt }, { "a.json": after(respelt, "1.1.0") }], []],
    ["beside its predecessor", { "a.json": v1 }, { "b.json": v2 }, []],
    ["two steps side by side", { "a.json": v1 }, { "b.json": v2, "c.json": v3 }, []],
    ["the old card filed away", { "a.json": v2 }, { "old.json": v2, "a.json": v3 }, []],
    ["a middle step filed away", { "a.json": v1 }, { "old.json": v2, "a.json": v3 }, []],
    [
      "a successor under a new name",
      { "a.json": stranger },
      { "a.json": null, "b.json": after(stranger, "2.0.0") },
      [],
    ],
    ["no link", { "a.json": v1 }, { "a.json": unlinked }, [MISSING]],
    ["a link left behind", { "a.json": v2 }, { "a.json": after(v1, "1.2.0") }, [STALE]],
    ["a fork beside the chain", { "a.json": v1, "b.json": v2 }, { "c.json": after(v1, "1.3.0") }, [STALE]],
    ["a step that no commit had", { "a.json": v1 }, { "a.json": v3 }, [UNKNOWN]],
    [
      "a state that leads nowhere",
      { "a.json": v1 },
      [{ "a.json": unlinked }, { "a.json": after(unlinked, "1.2.0") }],
      [UNKNOWN],
    ],
    ["another agent's card", { "a.json": v1, "b.json": stranger }, { "a.json": after(stranger, "1.1.0") }, [FOREIGN]],
    [
      "a second step with no bump",
      { "a.json": v1 },
      { "b.json": v2, "c.json": after(v2, "1.1.0") },
      ["error version/not-bumped"],
    ],
    ["an unlinked twin", { "a.json": v1 }, { "b.json": unlinked }, ["error card/duplicate"]],
  ])("%s", check);
});

describe("rail cards", () => {
  const at = (version, link, patch) => ({ [RAIL]: rail({ "/version": version, "/x_supersedes": link, ...patch }) });
  const name = (version) => `refund-drafter@${version}`;
  const linked = at("1.1", name("1.0"));
  const checker = { "checker.yaml": rail({ "/rail": "refund-checker" }) };

  test.each([
    ["no link where none was used", at("1.0"), at("1.1"), []],
    ["by name", linked, at("1.2", name("1.1")), []],
    ["by address", linked, at("1.2", addressOf(linked[RAIL])), []],
    ["through the branch's own commits", linked, [at("1.2", name("1.1")), at("1.3", name("1.2"))], []],
    ["through either state of one name", linked, [at("1.2", name("1.1")), at("1.2", "x"), at("1.3", name("1.2"))], []],
    [
      "a successor under a new name",
      linked,
      { [RAIL]: null, "new.yaml": at("1.2", name("1.1"), { "/rail": "refunds" })[RAIL] },
      [],
    ],
    ["dropped once used", linked, at("1.2"), [MISSING]],
    ["required by the policy", { ...at("1.0"), [POLICY]: "supersedes: required\n" }, at("1.1"), [MISSING]],
    ["left behind", linked, at("1.2", name("1.0")), [STALE]],
    ["a version that never was", linked, at("1.3", name("1.2")), [UNKNOWN]],
    ["a new card's link to nothing", {}, linked, [UNKNOWN]],
    ["a state that skips the base", linked, [at("1.2", name("1.0")), at("1.3", name("1.2"))], [UNKNOWN]],
    [
      "states that link to each other",
      linked,
      [at("1.2", name("1.3")), at("1.3", name("1.2")), at("1.4", name("1.3"))],
      [UNKNOWN],
    ],
    ["a living rail", { ...linked, ...checker }, at("1.2", "refund-checker@1.0"), [FOREIGN]],
    ["itself", linked, at("1.2", name("1.2")), [CYCLE]],
  ])("%s", check);
});
