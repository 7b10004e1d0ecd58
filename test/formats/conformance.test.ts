import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { placesIn } from "../../scripts/mutations.js";
import { coveredByStar } from "../../src/capabilities/compare.js";
import { capabilitiesOf } from "../../src/capabilities/held.js";
import { cardSetOf } from "../../src/cards/card-set.js";
import { CardReader, cardsIn } from "../../src/cards/reader.js";
import { editOf } from "../../src/changes/edits.js";
import { kindsOf } from "../../src/changes/kinds.js";
import { cardFaults, standingContext } from "../../src/judge/engine.js";
import { Faults } from "../../src/judge/faults.js";
import { effectOf } from "../../src/model/capability.js";
import { isWithin, pointerTo, sameJson, withValue } from "../../src/model/json.js";
import { mayWiden } from "../../src/model/report.js";
import { Policy } from "../../src/policy/policy.js";
import { allFormats } from "../../src/rules/catalogue.js";
import { snapshotOf } from "../support/judge.js";

// A format may list richer cards than its sample in `NAME/specimens.ts`, as `{ path, data, unread? }`. `data` is an
// object or the file's text, and `unread` matches the pointers of values that mean nothing and so give no change.
const SPECIMENS = import.meta.glob("./*/specimens.ts", { eager: true, import: "specimens" });

async function cardOf(name, { path, data }) {
  const snapshot = snapshotOf({ [path]: data });
  return cardsIn(await new CardReader(new Policy()).read(snapshot, snapshot.files)).find(
    ({ format }) => format.name === name,
  );
}

const subjects = [];
for (const { name, sample } of await allFormats())
  for (const specimen of SPECIMENS[`./${name}/specimens.ts`] ?? [sample])
    subjects.push({ name, path: specimen.path, unread: specimen.unread, card: await cardOf(name, specimen) });

const otherThan = (value) =>
  typeof value === "boolean" ? !value : typeof value === "number" ? value + 1 : `${value}x`;

/** Small edits of every place: dropped, changed, emptied, given an item, and swapped for a value found elsewhere. */
function editsOf(data) {
  const places = [...placesIn(data)].slice(1).map(({ path, value }) => ({ pointer: pointerTo("", ...path), value }));
  const texts = places.map(({ value }) => value).filter((value) => typeof value === "string");
  return places.flatMap(({ pointer, value }, index) => {
    const others = Array.isArray(value)
      ? [[], [...value, "*"], [...value, "extra"]]
      : typeof value === "object"
        ? [{}]
        : typeof value === "number"
          ? [value * 2 + 1, value / 2]
          : [otherThan(value), "*", texts[index % texts.length]];
    return [undefined, null, ...others].map((other) => [pointer, other]);
  });
}

/** Whether one of `side` allows, or forbids, at least what `held` does. It is written apart from the comparison. */
function isCovered(held, side, { covers = coveredByStar, compareValues, compareParts }, isAfter) {
  const keyOf = ({ kind, key, name }) => key ?? (kind === "autonomy" ? "" : name);
  const sign = effectOf(held) === "grants" ? 1 : -1;
  return side.some((other) => {
    if (effectOf(other) !== effectOf(held)) return false;
    if (other.kind !== held.kind || other.scope !== held.scope || keyOf(other) !== keyOf(held))
      return covers(other, held);
    const parts = isAfter ? compareParts?.(other, held) : compareParts?.(held, other);
    if (parts) return !parts.some(mayWiden);
    if (["same", "narrows"].includes(isAfter ? compareValues?.(other, held) : compareValues?.(held, other)))
      return true;
    if (!sameJson(other.detail, held.detail)) return false;
    return held.rank === undefined
      ? other.name === held.name && other.value === held.value
      : sign * (other.rank - held.rank) >= 0;
  });
}

/** The promises that hold for every edit, as a list of those that this one breaks. */
function brokenPromises(base, head) {
  const { changes } = editOf({ base, head });
  const broken = [];
  const known = kindsOf(base.format);
  for (const { kind, authority, capability, message } of changes) {
    if (capability && !base.format.capabilityKinds.includes(capability.kind))
      broken.push(`the format does not declare ${capability.kind}`);
    if (!known.has(kind)) broken.push(`the table does not declare the kind ${kind}`);
    if (["widens", "narrows"].includes(authority) && !capability) broken.push(`no capability in: ${message}`);
    if (/undefined|\[object/.test(message)) broken.push(`garbled: ${message}`);
  }
  if (changes.some(mayWiden)) return broken;

  if (
    changes.some(({ authority }) => authority === "narrows") &&
    !editOf({ base: head, head: base }).changes.some(mayWiden)
  )
    broken.push("undoing an edit that narrows needs no approval");
  const [before, after] = [capabilitiesOf(base), capabilitiesOf(head)];
  const grants = after.filter((held) => effectOf(held) === "grants");
  for (const held of grants)
    if (held.kind !== "model" && !isCovered(held, before, base.format, true))
      broken.push(`gained ${held.kind} ${held.name}`);
  for (const held of before)
    if (
      effectOf(held) === "restrains" &&
      (!held.restrains || after.some((other) => effectOf(other) !== "restrains" && held.restrains(other))) &&
      !isCovered(held, after, base.format, false)
    )
      broken.push(`lost ${held.kind} ${held.name}`);
  return broken;
}

describe.each(subjects)("$name $path", ({ card, unread }) => {
  const edited = (edits) => ({
    ...card,
    data: edits.reduce((data, [pointer, value]) => withValue(data, pointer, value), card.data),
  });
  const edits = editsOf(card.data);

  test("has capabilities, and no change from itself", () => {
    expect(capabilitiesOf(card)).not.toEqual([]);
    expect(editOf({ base: card, head: { ...card, data: structuredClone(card.data) } }).changes).toEqual([]);
  });

  test("a value of any wrong shape neither crashes a rule nor garbles a message", () => {
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom([null], [{}], JSON.parse('{"__proto__":{"id":1},"constructor":[]}')),
    );
    fc.assert(
      fc.property(fc.constantFrom(...edits), odd, ([pointer], value) => {
        const head = edited([[pointer, value]]);
        const context = standingContext(cardSetOf([head]), { has: () => undefined }, new Policy());
        const said = [...cardFaults(head, context, new Faults()), ...editOf({ base: card, head }).changes];
        expect(
          said.filter(({ message, help = "" }) =>
            /undefined|\[object/.test([message, help].filter((words) => typeof words === "string").join()),
          ),
        ).toEqual([]);
      }),
      { seed: 7, numRuns: 60 },
    );
  });

  test("any changed value is reported", () => {
    const unreported = [...placesIn(card.data)].flatMap(({ path, value }) => {
      const pointer = pointerTo("", ...path);
      const ignored = unread?.test(pointer) || card.format.changes.ignored?.some((place) => isWithin(pointer, place));
      if (typeof value === "object" || ignored) return [];
      return editOf({ base: card, head: edited([[pointer, otherThan(value)]]) }).status === "modified" ? [] : pointer;
    });
    expect(unreported).toEqual([]);
  });

  test("no single edit, made or undone, gains authority without an approval", () => {
    const broken = edits.flatMap((edit) => {
      const head = edited([edit]);
      return [...brokenPromises(card, head), ...brokenPromises(head, card)].map(
        (what) => `${JSON.stringify(edit)}: ${what}`,
      );
    });
    expect(broken).toEqual([]);
  });

  test("nor do several together", () => {
    const some = fc.array(fc.constantFrom(...edits), { maxLength: 2 });
    fc.assert(
      fc.property(
        some,
        some,
        (shared, own) => void expect(brokenPromises(edited(shared), edited([...shared, ...own]))).toEqual([]),
      ),
      { seed: 11, numRuns: 100 },
    );
  });
});
