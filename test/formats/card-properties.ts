import fc from "fast-check";
import { expect, test } from "vitest";
import { placesIn } from "../../scripts/mutations.js";
import { diff } from "../../src/index.js";
import { isObject, pointerTo, withValue } from "../../src/model/json.js";
import { diffOf, snapshotOf, validateFiles } from "../support/judge.js";

/** A diff's changes as "kind impact authority". */
export const changesOf = async (before, after) =>
  (await diffOf(before, after)).changes.map(({ kind, impact, authority }) => `${kind} ${impact} ${authority}`);

function reversed(value, ordered) {
  if (Array.isArray(value)) return value.map((item) => reversed(item, ordered)).reverse();
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, child]) => [
    key,
    ordered.includes(key) ? child : reversed(child, ordered),
  ]);
  return Object.fromEntries(entries.reverse());
}

/** What must hold of any card. `ordered` names the lists whose order matters; `ignored` matches places that are not compared. */
export function cardProperties(card, { ordered = [], ignored }) {
  const places = [...placesIn(card)].slice(1).map(({ path, value }) => ({ pointer: pointerTo("", ...path), value }));

  test("has no change from itself, reordered or as YAML", async () => {
    expect(await changesOf(card, card)).toEqual([]);
    const snapshot = snapshotOf({ "a.json": card, "b.yaml": reversed(card, ordered) });
    expect((await diff({ snapshot, base: "a.json", head: "b.yaml" })).cards[0].changes).toEqual([]);
  });

  test("any change of a value is reported", async () => {
    const unreported = [];
    for (const { pointer, value } of places) {
      if (typeof value === "object" || ignored.test(pointer)) continue;
      const other = typeof value === "boolean" ? !value : typeof value === "number" ? value + 1 : `${value}x`;
      if ((await changesOf(card, withValue(card, pointer, other))).length === 0) unreported.push(pointer);
    }
    expect(unreported).toEqual([]);
  });

  test("no mutation throws, or leaks `undefined` into a message", () => {
    const odd = fc.constantFrom(
      undefined,
      null,
      [],
      {},
      [null],
      [{}],
      JSON.parse('{"__proto__":{"id":1},"constructor":[]}'),
    );
    // Without these a card may no longer be recognised.
    const inner = places.filter(({ pointer }) => !/^\/(?:identity|capabilities)$/.test(pointer));
    const edit = fc.tuple(fc.constantFrom(...inner), fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })));
    return fc.assert(
      fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
        const mutant = edits.reduce((rest, [{ pointer }, value]) => withValue(rest, pointer, value), card);
        const { findings } = await validateFiles({ "card.json": mutant });
        const changes = [...(await diffOf(card, mutant)).changes, ...(await diffOf(mutant, card)).changes];
        for (const { message, help } of [...findings, ...changes])
          expect(`${message} ${help ?? ""}`).not.toMatch(/undefined|\[object/);
      }),
      { seed: 7, numRuns: 80 },
    );
  });
}
