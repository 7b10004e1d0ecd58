import { describe, expect, test } from "vitest";
import { globMatcher } from "../../src/policy/globs.js";
import { POLICY, RAIL, rail } from "../support/cards.js";
import { judge, rulesOf } from "../support/judge.js";

test.each([
  ["**/*.json", ".well-known/a.json", true],
  ["./test/**", "test/a/b.json", true],
  ["/test/", "test/a/b.json", true],
  ["test/fixtures", "test/fixtures/a.json", true],
  ["rails/*", "rails/old/a.yaml", false],
  ["#drafts/*", "#drafts/a.json", true],
  ["app/[id]/card.json", "app/[id]/card.json", true],
  [["test/**", "!test/real/**"], "test/real/a.json", false],
  [["!test/**"], "rails/a.json", false],
])("%j on %s is %s", (globs, path, matches) => expect(globMatcher()(globs, path)).toBe(matches));

test.each([
  ["exclud: []", 1, /Did you mean `exclude`/],
  ["rules:\n  version/not-bumpd: off", 2, /Did you mean `version\/not-bumped`/],
  ["rules:\n  kill-switch: off", 2, /Did you mean `rail\/kill-switch`/],
  ["rules:\n  card/schema: warn", 2, /`warning`/],
  ["cards:\n  - { files: a, format: rails }", 2, /Did you mean `rail`/],
  ["waivers:\n  - { rule: card/schema, reason: x }", 2, /`expires`/],
  ["waivers:\n  - { rule: card/schema, reason: x, expires: 2027-02-30 }", 2, /a date/],
  ["approval:\n  required: -1", 2, /at least `0`/],
  ["trust: roots.json", 1, /no file `roots.json`/],
  ["formats:\n  - { name: rail, files: a }", 2, /already a format/],
  ["exclude: []\n---\nexclude: []", 3, /more than one/],
  ["deny:\n  - { capability: tools }", 2, /`tool`/],
  ["deny:\n  - { capability: tool, name: [a, 7] }", 2, /text|string/],
  ["deny:\n  - { name: a }", 2, /`capability`/],
  ["ignore: [rails]", 1, /Did you mean `rail`/],
  ["baseline: 2027-02-30", 1, /no day/],
  ["extends: org/base.yml", 1, /`.\/path`/],
  ["extends: ./.github/cardwarden.yml", 1, /cycle/],
  ["- a", 1, /must be an object/],
])("a new policy %j is refused at line %i", async (text, line, says) => {
  const errors = (await judge({ head: { [POLICY]: text } })).findings.filter(({ severity }) => severity === "error");
  expect(errors).toMatchObject([{ rule: "policy/invalid", path: POLICY, line }]);
  expect(`${errors[0].message} ${errors[0].help}`).toMatch(says);
});

test.each(["", "# Nothing yet\n", "rules:\n  # card/removed: error\n", "---\nexclude: []\n---\n"])(
  "the policy %j is sound",
  async (text) => {
    expect(rulesOf(await judge({ head: { [POLICY]: text } }))).toEqual(["warning policy/changed"]);
  },
);

test("breaking a file that the policy names is refused too", async () => {
  const base = { [POLICY]: { cards: [{ files: "rails/*", schema: "house.json" }] }, "house.json": {} };
  for (const content of [null, "{", { type: "thing" }])
    expect(rulesOf(await judge({ base, head: { "house.json": content } }))).toContain("error policy/invalid");
});

describe("a broken policy at the base", () => {
  const base = { [POLICY]: "exclud: []\n" };
  test.each([
    ["stops a branch that leaves it", { "a.md": "a" }],
    ["stops a repair that also touches a card", { [POLICY]: "", [RAIL]: rail() }],
    ["stops a repair that fails", { [POLICY]: "exclde: []\n" }],
  ])("%s", (_, head) => expect(judge({ base, head })).rejects.toThrow(/cardwarden\.yml:1:1/));

  test("lets its repair be judged", async () =>
    expect((await judge({ base, head: { [POLICY]: "" }, reviews: [] })).verdict).toBe("needs-approval"));
});

test.each([
  [
    "the last override wins",
    {
      rules: { "card/schema": "off" },
      overrides: [
        { files: "**", rules: { "card/schema": "notice" } },
        { files: "rails", rules: { "card/schema": "warning" } },
      ],
    },
    ["warning card/schema"],
  ],
  ["exclude wins over cards", { exclude: ["rails"], cards: [{ files: RAIL }] }, []],
  [
    "a listed format is enforced",
    { rules: { "card/schema": "off" }, cards: [{ files: RAIL, format: "a2a" }] },
    ["error file/unrecognised"],
  ],
])("%s", async (_, policy, rules) =>
  expect(rulesOf(await judge({ base: { [POLICY]: policy }, head: { [RAIL]: rail({ "/risk": "unrated" }) } }))).toEqual(
    rules,
  ),
);

describe("a team's own format", () => {
  const format = {
    name: "model",
    files: "models/*",
    schema: "model.json",
    id: "/name",
    version: "/version",
    supersedes: "/replaces",
    authority: ["/access"],
  };
  const model = { name: "a", version: "1.0.0", licence: "MIT", access: { web: false } };
  const base = { [POLICY]: { formats: [format] }, "model.json": { required: ["licence"] }, "models/a.yaml": model };
  test.each([
    ["an edit with no bump", { licence: "BSD" }, ["error version/not-bumped"]],
    ["an edit with a bump", { licence: "BSD", version: "1.0.1" }, []],
    ["a schema fault", { licence: undefined, version: "1.0.1" }, ["error card/schema"]],
    ["a dropped version", { version: undefined }, ["error card/schema"]],
    ["a wrong link", { version: "1.0.1", replaces: "a@0.1" }, ["error supersedes/unknown"]],
    ["an edit under `authority`", { access: { web: true }, version: "1.0.1" }, ["error approval/missing"]],
  ])("%s", async (_, fields, rules) =>
    expect(rulesOf(await judge({ base, head: { "models/a.yaml": { ...model, ...fields } }, reviews: [] }))).toEqual(
      rules,
    ),
  );
});
