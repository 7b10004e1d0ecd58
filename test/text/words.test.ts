import { expect, test } from "vitest";
import { nearest } from "../../src/text/nearest.js";
import { fieldName, listOf, quote, shorten } from "../../src/text/words.js";

test.each([
  ["a`b", "`a'b`"],
  ["a\r\n\tb", "`a b`"],
  ["\x1b[2J ##[group]", "`[U+001B][2J ## [group]`"],
  [" ", '`" "`'],
  [{ a: [null] }, '`{"a":[null]}`'],
  [undefined, "`nothing`"],
  ["a".repeat(100), `\`${"a".repeat(79)}…\``],
])("%j is quoted as %s", (value, quoted) => expect(quote(value)).toBe(quoted));

test("shortening splits no character", () => expect(shorten("a😀b", 3)).toBe("a…"));

test("a pointer reads as a field", () => expect(fieldName("/skills/1/a~1b")).toBe("`skills[1].a/b`"));

test.each([
  [[], ""],
  [["a"], "a"],
  [["a", "b", "c"], "a, b and c"],
  [["a", "b", "c", "d"], "a, b and 2 more"],
])("%j is listed as %j", (items, text) => expect(listOf(items, "and", 3)).toBe(text));

test.each([
  ["Kill-Switch", "kill_switch"],
  ["rsik", "risk"],
  ["ownr", "owner"],
  ["id", undefined],
  ["colour", undefined],
])("the nearest name to %s is %s", (typed, meant) => {
  expect(nearest(typed, ["kill_switch", "risk", "owner"])).toBe(meant);
});
