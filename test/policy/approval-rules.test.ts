import { expect, test } from "vitest";
import { sample as a2a } from "../../src/formats/a2a/sample.js";
import { parseCodeOwners } from "../../src/policy/code-owners.js";
import { patched, POLICY, PROMOTION, RAIL, rail } from "../support/cards.js";
import { judge, rulesOf } from "../support/judge.js";
import { AGENT, auditOf, gaining, holding, severitiesOf } from "./support.js";

const ruling = (...rules) => ({ [POLICY]: { approval: { rules } } });
const sre = ruling({ when: { capability: "tool", name: "prod.*" }, from: "@acme/sre" });
const askedOf = ({ approval }) => approval.requirements?.flatMap(({ from }) => from?.join(" ") ?? []) ?? [];
const executing = (text) => rail({ ...PROMOTION, "/tool_scope/execute": text });
const hiding = (digest) => patched(holding(), { "/capabilities/tools_sd": [digest] });

test.each([
  ["the tool", AGENT, holding(), holding("prod.restart"), true],
  ["a pattern over it", AGENT, holding(), holding("*"), true],
  ["another tool beside it", AGENT, holding("prod.restart"), holding("prod.restart", "docs.search"), false],
  ["a new card with it", AGENT, null, holding("prod.restart"), true],
  ["a new card without it", AGENT, null, holding("docs.search"), false],
  ["an edit of a hidden list", AGENT, hiding("4f"), hiding("5a"), true],
  ["prose in place of a name", RAIL, executing("issue_refund"), executing("Restarts whatever is down."), true],
  ["prose in place of nothing", RAIL, executing("None."), executing("Restarts whatever is down."), true],
])("a rule on a tool, and %s", async (_, path, before, after, isAsked) =>
  expect(askedOf(await judge({ base: { ...sre, [path]: before }, head: { [path]: after } }))).toEqual(
    isAsked ? ["@acme/sre"] : [],
  ),
);

test("the report ties each change to its capability and its requirements", async () =>
  expect((await gaining(sre, ["docs.search", "prod.restart"])).approval.changes).toMatchObject([
    { capability: { kind: "tool", name: "docs.search" }, pointer: "/capabilities/tools/1", requirements: [0] },
    { capability: { kind: "tool", name: "prod.restart" }, pointer: "/capabilities/tools/2", requirements: [0, 1] },
  ]));

const moreSkills = patched(a2a.data, { "/skills": [...a2a.data.skills, { ...a2a.data.skills[0], id: "more" }] });
test.each([
  ["a new skill", a2a.data, moreSkills, "missing"],
  ["a new card", null, a2a.data, "missing"],
  ["a removed card", a2a.data, null, "missing"],
  ["a new description", a2a.data, patched(a2a.data, { "/description": "Other words." }), "not-needed"],
])("`always` on skills, and %s", async (_, before, after, state) => {
  for (const always of [true, false]) {
    const base = { ...ruling({ when: { capability: "skill" }, always }), [a2a.path]: before };
    const { approval } = await judge({ base, head: { [a2a.path]: after }, reviews: [] });
    expect(approval.state).toBe(always ? state : "not-needed");
  }
});

test("an account under `never` does not count", async () => {
  const files = { [POLICY]: { approval: { never: ["@Release-Agent"] } } };
  expect((await gaining(files, ["x"], { reviews: [{ login: "release-agent" }] })).approval).toMatchObject({
    state: "missing",
    setAside: [{ reason: expect.stringContaining("approval.never") }],
  });
});

test.each([
  ["*.json @a", "x/y.json", ["@a"]],
  ["* @a\r\n/cards/ @b @c/d # why\r\n", "cards/x/y.json", ["@b", "@c/d"]],
  ["/cards/ @a", "x/cards/y.json", []],
  ["cards/ @a", "x/cards/y.json", ["@a"]],
  ["x/cards @a", "y/x/cards/z.json", []],
  ["cards/* @a", "cards/x/y.json", []],
  ["**/cards @a", ".x/cards/y/z.json", ["@a"]],
  ["/Cards/ @a", "cards/y.json", []],
  ["* @a\n/cards/", "cards/y.json", []],
  ["* @a\n/cards/ nobody", "cards/y.json", ["@a"]],
  ["* @a\n!cards @b", "cards/y.json", ["@a"]],
  ["* @a\n*.[jt]s @b", "y.js", ["@a"]],
  ["/app/\\[id\\]/ @a", "app/[id]/y.json", ["@a"]],
  ["/my\\ cards/ a@acme.test", "my cards/y.json", ["a@acme.test"]],
])("CODEOWNERS %j gives %s to %j", (text, path, owners) => expect(parseCodeOwners(text)(path)).toEqual(owners));

const owned = { ...ruling({ from: ["CODEOWNERS"] }), "docs/CODEOWNERS": "/a/ @acme/a\n/b/ @b\nCODEOWNERS @keeper\n" };
test.each([
  ["each file's owners", {}, { "a/x.json": holding(), "b/x.yaml": rail() }, ["@acme/a", "@b"]],
  ["anyone, for a file with none", {}, { "c/x.json": holding() }, []],
  ["the first of GitHub's three files", { CODEOWNERS: "* @root" }, { "a/x.json": holding() }, ["@root"]],
  ["both owners of a move", { "a/x.yaml": rail() }, { "a/x.yaml": null, "b/x.yaml": rail() }, ["@acme/a", "@b"]],
  ["the base's owners of a file that would replace it", {}, { ".github/CODEOWNERS": "* @friend" }, ["@keeper"]],
])("`CODEOWNERS` asks %s", async (_, base, head, asked) => {
  const report = await judge({ base: { ...owned, ...base }, head, reviews: [] });
  expect([report.approval.state, askedOf(report)]).toEqual(["missing", asked]);
});

test("CODEOWNERS is not guarded while no rule relies on it", async () =>
  expect(rulesOf(await judge({ base: sre, head: { CODEOWNERS: "* @friend" }, reviews: [] }))).toEqual([]));

const typo = ruling({ when: { kind: "level-raise" } });
test.each([
  [typo, /Did you mean `level-raised`/],
  [ruling({ when: { format: "a2a", kind: ["skill-added", "level-raised"] } }), /`level-raised` is not .* of `a2a`/],
  [{ [POLICY]: { deny: [{ capability: "host", when: { format: "rail" } }] } }, /`host` is not .* of `rail`/],
])("the dead rule in %j is named, and cannot be added", async (policy, says) => {
  const found = (severity, rule) => [{ severity, rule, path: POLICY, message: expect.stringMatching(says) }];
  expect((await auditOf([{ ...policy, [RAIL]: rail() }])).findings).toMatchObject(found("warning", "policy/dead-rule"));
  expect((await judge({ head: policy })).findings.slice(0, -1)).toMatchObject(found("error", "policy/invalid"));
});

test("an old dead rule is silent until a card changes, and does not block another edit of the policy", async () => {
  expect(rulesOf(await judge({ base: typo, head: { "a.md": "a" } }))).toEqual([]);
  expect(severitiesOf(await gaining(typo, ["x"]), "policy/dead-rule")).toEqual(["warning"]);
  const head = ruling({ required: 2 }, { when: { kind: "level-raise" }, required: 3 });
  expect(rulesOf(await judge({ base: typo, head }))).toEqual(["warning policy/changed"]);
});
