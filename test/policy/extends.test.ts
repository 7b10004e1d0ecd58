import { expect, test } from "vitest";
import { POLICY, RAIL, rail } from "../support/cards.js";
import { judge, rulesOf } from "../support/judge.js";
import { auditOf, gaining, parentsWith, severitiesOf } from "./support.js";

const REMOTE = "acme/policies/base.yml@v1";
const NO_PAYMENTS = 'deny: [{ capability: tool, name: "payments.*" }]\n';
const off = { "policy/denied": "off" };
const child = (own, parent) => ({ [POLICY]: { extends: "./org.yml", ...own }, "org.yml": parent });

test.each([
  ["turns it off", { rules: off }, NO_PAYMENTS, ["error"]],
  ["turns it off in an override", { overrides: [{ files: "**", rules: off }] }, NO_PAYMENTS, ["error"]],
  ["repeats it and turns it off", { rules: off, deny: [{ capability: "tool", name: "pay*" }] }, NO_PAYMENTS, ["error"]],
  ["waives it", { waivers: [{ rule: "policy/denied", reason: "a", expires: "2099-01-01" }] }, NO_PAYMENTS, ["notice"]],
  ["keeps the parent's own grade", {}, `${NO_PAYMENTS}rules: { policy/denied: warning }`, ["warning"]],
])("an inherited deny, where the child %s", async (_, own, parent, severities) =>
  expect(severitiesOf(await gaining(child(own, parent), ["payments.refund"]), "policy/denied")).toEqual(severities),
);

test("the highest count holds, and otherwise the nearer file wins, even over a parent's override", async () => {
  const parent = { approval: { required: 2 }, overrides: [{ files: "**", rules: { "card/schema": "off" } }] };
  const base = child({ approval: { required: 0 }, rules: { "card/schema": "notice" } }, parent);
  const report = await judge({ base, head: { [RAIL]: rail({ "/risk": "unrated" }) } });
  expect([report.approval.required, rulesOf(report)]).toEqual([2, ["notice card/schema"]]);
});

test("an edit of a local parent must meet the rules that it holds", async () => {
  const base = child({}, { approval: { rules: [{ when: { format: "rail" }, from: "@acme/risk" }] } });
  const report = await judge({ base, head: { "org.yml": "" }, reviews: [{ login: "reviewer" }] });
  expect(report.verdict).toBe("needs-approval");
});

test("a remote parent's own parents and schemas come from its repository, and a file reached twice counts once", async () => {
  const parents = parentsWith({
    [REMOTE]: "extends: ./formats.yml\n",
    "acme/policies/formats.yml@v1": "formats: [{ name: model, files: models, schema: house.json }]\n",
    "acme/policies/house.json@v1": '{ "required": ["licence"] }',
  });
  const policy = { extends: [REMOTE, "acme/policies/formats.yml@v1"], cards: [{ files: "models", format: "model" }] };
  const report = await auditOf([{ [POLICY]: policy, "house.json": {}, "models/a.json": { name: "a" } }], { parents });
  expect(rulesOf(report)).toEqual(["error card/schema"]);
});

test("a remote parent's dead rule is shown at `extends`, and its waivers for others are left alone", async () => {
  const waiver = "waivers: [{ rule: card/schema, files: elsewhere, reason: a, expires: 2099-01-01 }]\n";
  const parents = parentsWith({ [REMOTE]: `${waiver}approval: { rules: [{ when: { kind: level-raise } }] }` });
  const { findings } = await auditOf([{ [POLICY]: `\nextends: ${REMOTE}`, [RAIL]: rail() }], { parents });
  expect(findings).toMatchObject([{ path: POLICY, line: 2, message: expect.stringContaining("@v1`, line 2") }]);
});

test.each([
  ["missing", {}, /cardwarden\.yml:1:10 .*not there/],
  ["broken", { [REMOTE]: "\ndeni: []" }, /base\.yml@v1:2:1 .*Did you mean `deny`/],
  ["its own parent", { [REMOTE]: "extends: ./base.yml" }, /base\.yml@v1:1:10 .*cycle/],
  ["a way out of its repository", { [REMOTE]: "extends: ./../x.yml" }, /does not name a file/],
])("a remote parent that is %s stops even the branch that drops it", (_, files, says) =>
  expect(
    judge({ base: { [POLICY]: `extends: ${REMOTE}` }, head: { [POLICY]: "" }, parents: parentsWith(files) }),
  ).rejects.toThrow(says),
);

test("with no reader, a remote parent stops the run", () =>
  expect(gaining({ [POLICY]: { extends: REMOTE } }, ["x"])).rejects.toThrow(/`parents` option/));

test("a branch cannot make a report quote another repository's file", async () => {
  const parents = parentsWith({ [REMOTE]: "hunter: 2\nversions: swordfish" });
  const report = await judge({ head: { [POLICY]: { extends: REMOTE } }, parents });
  expect(rulesOf(report)).toEqual(["error policy/invalid", "warning policy/changed"]);
  expect(JSON.stringify(report)).not.toMatch(/hunter|swordfish/);
});

test.each([
  ["an administrator's first policy", {}],
  ["the repair of a broken one", { [POLICY]: "exclud: []" }],
])("an imposed policy judges %s", async (_, base) => {
  const parents = parentsWith({ [REMOTE]: "approval: { required: 2 }" }, REMOTE);
  const facts = { requesterPermission: "admin" };
  const { approval } = await judge({ base, head: { [POLICY]: "" }, parents, reviews: [], facts });
  expect(approval).toMatchObject({ state: "missing", required: 2 });
});
