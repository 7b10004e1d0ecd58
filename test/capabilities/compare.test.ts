import { expect, test } from "vitest";
import { compareCapabilities } from "../../src/capabilities/compare.js";
import { describeShift } from "../../src/capabilities/describe.js";

const held = (kind) => (name, more) => ({ kind, name, pointer: "", ...more });
const [tool, server, skill, guard, autonomy] = ["tool", "server", "skill", "guard", "autonomy"].map(held);
const ceiling = (most, more) => held("limit")("EUR a refund", { value: `${most}`, rank: most, ...more });
const floor = (least) => held("limit")("seconds between runs", { value: `${least}`, rank: -least });
const gateOn = (name) => held("gate")(name, { restrains: (grant) => grant.name === name });

test.each([
  [[], [tool("wipe", { scope: "db" })], "widens", "The agent gained the tool `wipe` under `db`."],
  [[tool("wipe")], [], "narrows", "The agent lost the tool `wipe`."],
  [[tool("*")], [tool("*"), tool("wipe")], "same", "The tool `wipe` was added; `*` covered it already."],
  [[tool("*", { scope: "a" })], [tool("*", { scope: "a" }), tool("x")], "widens", "The agent gained the tool `x`."],
  [[], [skill("plan")], "same", "The skill `plan` was added."],
  [[guard("deny")], [], "widens", "The guard `deny` was removed."],
  [[], [guard("deny")], "narrows", "The guard `deny` was added."],
  [[ceiling(200)], [ceiling(900)], "widens", "The limit `EUR a refund` rose from `200` to `900`."],
  [[ceiling(200)], [ceiling(50)], "narrows", "The limit `EUR a refund` fell from `200` to `50`."],
  [[ceiling(200)], [ceiling(50, { detail: "x" })], "unknown", "The limit `EUR a refund` fell from `200` to `50`."],
  [[floor(60)], [floor(1)], "widens", "The limit `seconds between runs` fell from `60` to `1`."],
  [[autonomy("L2", { rank: 2 })], [autonomy("L3", { rank: 3 })], "widens", "The autonomy rose from `L2` to `L3`."],
  [[server("s", { value: "a" })], [server("s", { value: "b" })], "widens", "The server `s` changed from `a` to `b`."],
  [[server("s", { detail: 1 })], [server("s", { detail: 2 })], "unknown", "The server `s` is defined differently."],
  [[tool("x"), gateOn("x")], [tool("x")], "widens", "The approval gate `x` was removed."],
  [
    [tool("f()", { opaque: true })],
    [],
    "unknown",
    "The tool `f()` was removed, and what it stands for cannot be read.",
  ],
])("%j to %j", (base, head, authority, message) => {
  const shifts = compareCapabilities(base, head);
  expect(shifts.map((shift) => [shift.authority, describeShift(shift)])).toEqual([[authority, message]]);
});

test("a gate that leaves together with its tool is no gain", () =>
  expect(compareCapabilities([tool("x"), gateOn("x")], []).map(({ authority }) => authority)).toEqual([
    "narrows",
    "same",
  ]));

test("what cannot be read covers nothing", () => {
  const hidden = tool("*", { opaque: true });
  expect(compareCapabilities([hidden], [hidden, tool("wipe")])).toMatchObject([{ authority: "widens" }]);
});
