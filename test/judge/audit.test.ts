import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { audit } from "../../src/index.js";
import { contentOf, patched, POLICY, PROMOTION, RAIL, rail } from "../support/cards.js";
import { judge, memoryRepository, NOW, rulesOf } from "../support/judge.js";
import { runCli, scratchFolder } from "../support/process.js";
import { Repo } from "../support/repo.js";

const example = JSON.parse(readFileSync("examples/cards/orders/agent-card.json", "utf8"));
const orders = (version, patch) => ({ "orders.json": patched(example, { "/version": version, ...patch }) });
const dropped = { "/skills/0": undefined };
const edit = (patch) => ({ [RAIL]: rail({ "/job": "Prepare a refund.", ...patch }) });
const replay = (base, ...head) =>
  audit({ repository: memoryRepository({ base, head }), head: "branch", history: true, now: NOW });

describe("history", () => {
  const linked = { [RAIL]: rail({ "/x_supersedes": "refund-drafter@0.9" }) };
  test.each([
    ["an edit with no bump", [{ [RAIL]: rail() }, edit()], ["error version/not-bumped"]],
    [
      "the same, after a move",
      [{ [RAIL]: rail() }, edit(), { [RAIL]: null, "a.json": edit()[RAIL] }],
      ["error version/not-bumped"],
    ],
    [
      "the same, bumped later",
      [{ [RAIL]: rail() }, edit(), edit({ "/version": "1.1" })],
      ["notice version/not-bumped"],
    ],
    ["the same, of a card that is gone", [{ [RAIL]: rail(), ...orders("1.0.0") }, edit(), { [RAIL]: null }], []],
    [
      "a break, with too small a bump later",
      [orders("1.0.0"), orders("1.0.0", dropped), orders("1.0.1", dropped)],
      ["error version/not-bumped"],
    ],
    [
      "a break, with a major bump later",
      [orders("1.0.0"), orders("1.0.1", dropped), orders("2.0.0", dropped)],
      ["notice version/too-small"],
    ],
    ["a dropped link", [linked, edit({ "/version": "1.1" })], ["error supersedes/missing"]],
    [
      "a dropped link, with a linked version later",
      [linked, edit({ "/version": "1.1" }), edit({ "/version": "1.2", "/x_supersedes": "refund-drafter@1.1" })],
      ["notice supersedes/missing"],
    ],
  ])("%s", async (_, commits, rules) => expect(rulesOf(await replay(...commits))).toEqual(rules));

  test("a finding names its commit, and a card lists its versions and gains", async () => {
    const report = await replay(
      { [RAIL]: rail() },
      { "a.md": "a" },
      { [RAIL]: rail({ ...PROMOTION, "/version": "1.0" }) },
    );
    expect(report.findings).toMatchObject([{ commit: "head2", line: 2 }]);
    expect(report.cards[0].history).toMatchObject([
      { commit: "base", status: "added", gains: [expect.stringContaining("is added")] },
      { commit: "head2", gains: expect.arrayContaining([expect.stringContaining("L3")]) },
    ]);
  });

  const limit = (version, amount) => ({
    [RAIL]: rail({ "/version": version, "/limits": `Up to ${amount} EUR a refund.` }),
  });
  const tools = (version, read) => ({ [RAIL]: rail({ "/version": version, "/tool_scope/read": read }) });
  const broken = (mark = "") => ({ [RAIL]: `${contentOf(RAIL, rail())}  : [${mark}\n` });
  test.each([
    ["a limit falls, then rises", [limit("1.0", 200), limit("1.1", 100), limit("1.2", 300)], [true, false, true]],
    ["a tool goes", [tools("1.0", "get_order, get_user"), tools("1.1", "get_order")], [true, false]],
    ["a description is reworded", [orders("1.0.0"), orders("1.0.1", { "/description": "Orders." })], [true, false]],
    ["it is repaired with more", [limit("1.0", 200), broken(), broken("x"), limit("1.1", 900)], [true, true]],
    ["it is repaired with less", [limit("1.0", 200), broken(), limit("1.1", 100)], [true, false]],
    ["it is repaired as it was", [limit("1.0", 200), broken(), limit("1.0", 200)], [true]],
    ["it is deleted and added again", [limit("1.0", 200), { [RAIL]: null }, limit("1.0", 200)], [true, true]],
    [
      "it is broken, deleted and added",
      [limit("1.0", 200), broken(), { [RAIL]: null }, limit("1.0", 200)],
      [true, true],
    ],
  ])("which events are gains when %s", async (_, commits, gained) => {
    const { cards, findings } = await replay(...commits);
    expect(cards[0].history.map(({ gains }) => gains.length > 0)).toEqual(gained);
    expect(findings).toEqual([]);
  });

  test("a merged branch counts as one step, and a shallow clone says how far it saw", async () => {
    const repo = new Repo();
    repo.commit({ [RAIL]: rail() });
    repo.git("checkout", "-q", "-b", "change");
    repo.commit(edit());
    repo.commit(edit({ "/version": "1.1" }));
    repo.git("checkout", "-q", "main");
    repo.git("merge", "-q", "--no-ff", "-m", "Merge", "change");
    expect(await repo.report("audit", "--history")).toMatchObject({ findings: [], skipped: [] });

    const clone = scratchFolder();
    repo.git("clone", "-q", "--depth=1", pathToFileURL(repo.folder).href, clone);
    expect((await runCli(["audit", "--history"], { cwd: clone })).stdout).toMatch(/shallow clone: only 1 commit/);
    const { stdout } = await runCli(["audit", "--history", "--format", "json"], { cwd: clone });
    expect(JSON.parse(stdout).cards[0].history).toMatchObject([{ gains: [] }]);
  });
});

describe("versions: on-release", () => {
  const base = { ...orders("1.0.0"), [POLICY]: "versions: on-release\n" };
  const release = (version) => ({
    repository: memoryRepository({ base, head: [orders("1.0.0", dropped), orders(version, dropped)] }),
    base: "head1",
  });

  test("an edit may wait for its version", async () =>
    expect(rulesOf(await judge({ base, head: orders("1.0.0", dropped) }))).toEqual(["notice version/not-bumped"]));

  test("the release answers for the edits before it", async () => {
    expect(await judge(release("1.1.0"))).toMatchObject({
      findings: [{ rule: "version/too-small", fix: { value: "2.0.0" } }],
      cards: [{ version: { needs: "major" } }],
    });
    expect(rulesOf(await judge(release("2.0.0")))).toEqual([]);
  });

  test("the replay holds a past release to the same rule", async () => {
    expect(rulesOf(await replay(base, orders("1.0.0", dropped), orders("1.1.0", dropped)))).toContain(
      "error version/too-small",
    );
  });
});

test.each([
  ["in use", { rule: "card/schema" }, ["notice card/schema"]],
  [
    "on its last day",
    { rule: "card/schema", expires: "2027-01-01" },
    ["notice policy/waiver-expiring", "notice card/schema"],
  ],
  ["run out", { rule: "card/schema", expires: "2026-12-31" }, ["error card/schema", "warning policy/waiver-expired"]],
  [
    "for another file",
    { rule: "card/schema", files: "gone.yaml" },
    ["error card/schema", "warning policy/waiver-unused"],
  ],
  ["of a rule about edits", { rule: "version/not-bumped", files: RAIL }, ["error card/schema"]],
])("a waiver %s", async (_, waiver, rules) => {
  const policy = { waivers: [{ reason: "Pilot", expires: "2099-01-01", ...waiver }] };
  expect(rulesOf(await replay({ [POLICY]: policy, [RAIL]: rail({ "/risk": "unrated" }) }))).toEqual(rules);
});
