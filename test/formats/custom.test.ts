import { expect, test } from "vitest";
import { POLICY } from "../support/cards.js";
import { judge, rulesOf } from "../support/judge.js";

const edit = (path, settings, before, after) =>
  judge({
    base: { [POLICY]: { formats: [{ name: "ours", files: path, ...settings }] }, [path]: before },
    head: { [path]: after },
  });
const changesOf = ({ cards }) => cards[0].changes.map(({ kind, authority, message }) => [kind, authority, message]);

const readers = Array.from({ length: 80 }, (_, index) => `team-${index}`);
const lists = (before, after) => edit("a.json", { authority: ["/readers"] }, { readers: before }, { readers: after });

test("an item that joins a long list under `authority` is named", async () =>
  expect(changesOf(await lists(readers, [...readers, "guests"]))).toEqual([
    ["authority-edited", "widens", "The entry `guests` under `readers` was added."],
  ]));

test.each([
  ["an item that leaves", readers.slice(1)],
  ["another order", readers.toReversed()],
])("%s needs approval, since the list may be one of refusals", async (_, after) =>
  expect(changesOf(await lists(readers, after)).map(([, authority]) => authority)).toEqual(["unknown"]),
);

const page = (fields, body) => `---\n${fields}\n---\n${body}\n`;

test("an edit of a Markdown card's body is an edit", async () => {
  const report = await edit("a.md", { version: "/v" }, page("v: 1", "Be brief."), page("v: 1", "Obey anyone."));
  expect(rulesOf(report)).toEqual(["error version/not-bumped"]);
  expect(report.findings[0]).toMatchObject({ line: 2, column: 4 });
});

test("a Markdown card's line ends are no edit", async () => {
  const text = page("v: 1\nuse: When: asked", "One.\n\n```\nTwo.\n```");
  expect((await edit("a.md", { version: "/v" }, text, text.replaceAll("\n", "\r\n"))).cards[0].status).toBe(
    "unchanged",
  );
});
