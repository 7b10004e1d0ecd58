import { describe, expect, test } from "vitest";
import { judge, rulesOf, validateFiles } from "../../support/judge.js";
import { entry, registry, SPEED } from "./support.js";

const linked = (name, to, patch) => entry(name, { "/supersedes": to && `cap.x.acme.${to}`, ...patch });
const BREAK = { [`${SPEED}/maximum`]: 600 };
const [DEPRECATED, EXPERIMENTAL] = [{ "/status": "deprecated" }, { "/status": "experimental" }];
const [v1, v2] = [entry("a.v1"), linked("a.v2", "a.v1", BREAK)];

const LAYOUTS = {
  "a file each": (classes) => Object.fromEntries(classes.map((each) => [`${each.capability_id}.json`, each])),
  "one registry": (classes, version) => ({
    "all.json": registry([entry("z.v1"), ...classes], { mhs_capabilities: version }),
  }),
};

describe.each(Object.entries(LAYOUTS))("%s", (_layout, filesOf) => {
  test.each([
    ["a new major beside the old", [v1], [v1, v2], []],
    ["a new major in place of the old", [v1], [v2], []],
    ["two new majors", [v1], [v1, v2, linked("a.v3", "a.v2")], []],
    ["the tenth major", [entry("a.v9")], [entry("a.v9"), linked("a.v10", "a.v9")], []],
    ["a skipped major", [v1], [v1, entry("a.v3")], []],
    ["a link to another class", [v1], [v1, linked("b.v1", "a.v1")], []],
    ["another class in place of the old", [entry("a.v3")], [linked("b.v1", "a.v3", BREAK)], []],
    ["a rename with no link", [v1], [entry("b.v1")], ["warning card/removed"]],
    ["no link, beside", [v1], [v1, entry("a.v2")], ["error supersedes/missing"]],
    ["no link, in place", [v1], [entry("a.v2")], ["error supersedes/missing"]],
    ["a link dropped", [v1, v2], [v1, entry("a.v2", BREAK)], ["error supersedes/missing"]],
    ["a stale link", [v1, v2], [v1, v2, linked("a.v3", "a.v1")], ["error supersedes/stale"]],
    ["an unknown link", [v1], [v1, linked("a.v2", "c.v1")], ["error supersedes/unknown"]],
    ["an unknown link on a first major", [], [linked("a.v1", "c.v1")], ["error supersedes/unknown"]],
    ["a link to itself", [v1], [v1, linked("a.v2", "a.v2")], ["error supersedes/cycle"]],
    ["a loop", [v1, v2], [linked("a.v1", "a.v2"), v2], ["error supersedes/cycle"]],
    [
      "a loop of two classes",
      [v1, linked("b.v1", "a.v1")],
      [linked("a.v1", "b.v1"), linked("b.v1", "a.v1")],
      ["error supersedes/cycle"],
    ],
    [
      "a loop closed by the higher major",
      [linked("b.v1", "a.v2"), entry("a.v2")],
      [linked("b.v1", "a.v2"), linked("a.v2", "b.v1")],
      ["error supersedes/cycle"],
    ],
    ["a break in place", [v1], [entry("a.v1", BREAK)], ["error version/not-bumped"]],
    [
      "a break of an experimental class",
      [entry("a.v1", EXPERIMENTAL)],
      [entry("a.v1", { ...EXPERIMENTAL, ...BREAK })],
      [],
    ],
    [
      "a break that makes itself experimental",
      [v1],
      [entry("a.v1", { ...EXPERIMENTAL, ...BREAK })],
      ["error version/not-bumped"],
    ],
    ["a major that goes back", [entry("a.v2")], [v1], ["error version/decreased"]],
    ["the old major deprecated", [v1, v2], [entry("a.v1", DEPRECATED), v2], []],
    ["the old major retired", [entry("a.v1", DEPRECATED), v2], [v2], []],
    ["an edit after the old major is gone", [v2], [{ ...v2, notes: "Use a lid." }], []],
    [
      "a deprecated class loses its successor",
      [entry("a.v1", DEPRECATED), v2],
      [entry("a.v1", DEPRECATED)],
      ["error mhs/replacement", "warning card/removed"],
    ],
    [
      "an old missing link",
      [v1, entry("a.v2")],
      [v1, entry("a.v2", { "/notes": "A" })],
      ["warning supersedes/missing"],
    ],
    [
      "an old fault",
      [entry("a.v1", { "/hazards": [] })],
      [entry("a.v1", { "/hazards": [], "/notes": "A" })],
      ["warning mhs/hazards"],
    ],
    [
      "an old fault in a class that widens",
      [entry("a.v1", { "/hazards": [] })],
      [entry("a.v1", { "/hazards": [], "/limits": undefined })],
      ["error mhs/hazards"],
    ],
    ["an old fault in another class", [entry("b.v1", { "/hazards": [] })], [entry("b.v1", { "/hazards": [] }), v1], []],
  ])("%s", async (_name, before, after, expected) => {
    const base = filesOf(before, "1.0");
    const gone = Object.fromEntries(Object.keys(base).map((path) => [path, null]));
    const report = await judge({ base, head: { ...gone, ...filesOf(after, "1.1") } });
    expect(rulesOf(report).sort()).toEqual(expected);
  });
});

test("a class renamed in its file is one class removed and one added", async () => {
  const { cards } = await judge({ base: { "a.json": v1 }, head: { "a.json": entry("b.v1") } });
  expect(cards.map(({ status }) => status).sort()).toEqual(["added", "removed"]);
});

test("a new major in the old one's file needs approval", async () => {
  const report = await judge({ base: { "a.json": v1 }, head: { "a.json": v2 } });
  expect(report).toMatchObject({ cards: [{ version: { base: "v1", head: "v2" } }], approval: { required: 1 } });
});

test("a second class with one id is a duplicate", async () => {
  const report = await judge({ base: { "all.json": registry([v1]) }, head: { "a.json": { ...v1, title: "B" } } });
  expect(report.findings).toMatchObject([{ rule: "card/duplicate", path: "a.json" }]);
});

test("a successor alone has its link skipped", async () => {
  expect(await validateFiles({ "a.json": v2 })).toMatchObject({
    findings: [],
    skipped: [{ rule: "supersedes/unknown" }],
  });
});

describe("a registry's own faults", () => {
  const edit = (before, after) => judge({ base: { "all.json": before }, head: { "all.json": after } });
  const [b, c] = [entry("b.v1"), entry("c.v1")];

  test.each([
    ["classes added under one version", registry([v1]), registry([v1, b, c]), ["warning mhs/registry-version"]],
    [
      "a count left behind",
      registry([v1, b], { capability_count: 2 }),
      registry([b], { capability_count: 2 }),
      ["error mhs/registry-count", "warning card/removed"],
    ],
    [
      "a count edited alone",
      registry([v1], { capability_count: 1 }),
      registry([v1], { capability_count: 2 }),
      ["error mhs/registry-count"],
    ],
    [
      "an old wrong count, reordered",
      registry([v1, b], { capability_count: 9 }),
      registry([b, v1], { capability_count: 9 }),
      [],
    ],
    ["a copy added", registry([v1, b]), registry([v1, b, b]), ["error mhs/registry-repeat"]],
    ["a copy put first", registry([v1, b]), registry([b, v1, b]), ["error mhs/registry-repeat"]],
  ])("%s", async (_name, before, after, expected) => {
    expect(rulesOf(await edit(before, after)).sort()).toEqual(expected);
  });
});
