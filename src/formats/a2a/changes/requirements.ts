import type { Delta, Judgement } from "../../../model/change-table.js";
import { asObject, asText, isObject, pointerTo, type JsonObject } from "../../../model/json.js";
import { listOf, quote, quoteAll } from "../../../text/words.js";
import { generationOf } from "../generation.js";
import { alternativesOf, unwrapScheme, type Alternative } from "../security.js";
import { match, type Matching } from "./match.js";
import { holderOf, perCard } from "./sides.js";

export const alternativeKey = ({ schemes }: Alternative): string => JSON.stringify([...schemes]);
const namesKey = ({ schemes }: Alternative): string => JSON.stringify([...schemes.keys()]);
const label = ({ schemes }: Alternative): string =>
  schemes.size > 0 ? quoteAll([...schemes.keys()]) : "no credentials";
const asksNothing = (alternatives: Alternative[]): boolean => alternatives.every(({ schemes }) => schemes.size === 0);
const distinct = (alternatives: Alternative[]): Alternative[] => [
  ...new Map(alternatives.map((alternative) => [alternativeKey(alternative), alternative])).values(),
];
const keyOfAll = (alternatives: Alternative[]): string => alternatives.map(alternativeKey).sort().join();

const generationOfCard = perCard(generationOf);
const cardWide = perCard((card) => {
  const alternatives = distinct(alternativesOf(card, "", generationOf(card)));
  return { key: keyOfAll(alternatives), asksNothing: asksNothing(alternatives) };
});

/** A 0.1 card names kinds of scheme, such as `Bearer`. This gives each the name that a later card declares it under. */
function renamedFor(card: JsonObject, alternatives: Alternative[]): Alternative[] {
  const names = new Map<string | undefined, string>();
  for (const [name, scheme] of Object.entries(asObject(card.securitySchemes))) {
    if (!isObject(scheme)) continue;
    const { type, settings } = unwrapScheme(scheme, "", generationOfCard(card));
    names.set(asText(type === "http" ? settings.scheme : type)?.toLowerCase(), name);
  }
  return alternatives.map(({ schemes, pointer }) => ({
    pointer,
    schemes: new Map([...schemes].map(([kind, scopes]) => [names.get(kind.replace(/[-_]/g, "")) ?? kind, scopes])),
  }));
}

const MOST_COMPARED = 10_000;
const includes = (larger: Alternative, smaller: Alternative): boolean =>
  smaller.schemes.size > 0 && [...smaller.schemes.keys()].every((name) => larger.schemes.has(name));

/** An alternative that gained or lost a scheme is still the same alternative. */
function pairAlternatives(before: Alternative[], after: Alternative[]): Matching<Alternative> {
  const matching = match(before, after, [alternativeKey, namesKey]);
  const { pairs, removed, added } = matching;
  if (removed.length * added.length > MOST_COMPARED) return matching;
  for (const old of [...removed]) {
    const now = added.find((other) => includes(old, other) || includes(other, old));
    if (!now) continue;
    pairs.push([old, now]);
    removed.splice(removed.indexOf(old), 1);
    added.splice(added.indexOf(now), 1);
  }
  return matching;
}

const required = (pointer: string, message: string): Judgement => ({
  kind: "auth-required",
  impact: "breaking",
  authority: "narrows",
  pointer,
  message,
});
const dropped = (pointer: string, message: string): Judgement => ({
  kind: "auth-dropped",
  impact: "additive",
  authority: "widens",
  pointer,
  message,
});

function* withinAlternative(who: string, old: Alternative, now: Alternative): Generator<Judgement> {
  for (const name of old.schemes.keys())
    if (!now.schemes.has(name))
      yield dropped(pointerTo(old.pointer, name), `${who} no longer requires ${quote(name)}.`);
  for (const [name, scopes] of now.schemes) {
    const pointer = pointerTo(now.pointer, name);
    const earlier = old.schemes.get(name);
    if (!earlier) {
      yield required(pointer, `${who} now requires ${quote(name)} as well.`);
      continue;
    }
    const { added, removed } = match(earlier, scopes, [(scope) => scope]);
    const named = (list: string[]) => `the ${quote(name)} scope${list.length > 1 ? "s" : ""} ${quoteAll(list)}`;
    if (added.length > 0)
      yield {
        kind: "scope-added",
        impact: "breaking",
        authority: "widens",
        pointer,
        message: `${who} now asks for ${named(added)}.`,
      };
    if (removed.length > 0)
      yield {
        kind: "scope-removed",
        impact: "additive",
        authority: "narrows",
        pointer,
        message: `${who} no longer asks for ${named(removed)}.`,
      };
  }
}

function compareAlternatives(who: string, before: Alternative[], after: Alternative[]): Judgement[] {
  const all = (alternatives: Alternative[]) => listOf(alternatives.map(label), "or");
  const isOpen = (alternatives: Alternative[]) => alternatives.some(({ schemes }) => schemes.size === 0);
  if (asksNothing(before) && asksNothing(after)) return [];
  if (asksNothing(after) && !isOpen(before))
    return [dropped(before[0]?.pointer ?? "", `${who} no longer requires authentication (it took ${all(before)}).`)];
  if (asksNothing(before) && !isOpen(after))
    return [required(after[0]?.pointer ?? "", `${who} now requires authentication with ${all(after)}.`)];

  const orAnyone = (alternatives: Alternative[]) =>
    alternatives.length > 0 ? alternatives : [{ schemes: new Map<string, string[]>(), pointer: "" }];
  const { pairs, removed, added } = pairAlternatives(orAnyone(before), orAnyone(after));
  return [
    ...pairs.flatMap(([old, now]) => [...withinAlternative(who, old, now)]),
    ...removed.map((old): Judgement => ({
      kind: "alternative-removed",
      impact: "breaking",
      authority: "narrows",
      pointer: old.pointer,
      message: `${who} no longer admits callers with ${label(old)}.`,
    })),
    ...added.map((now): Judgement => ({
      kind: "alternative-added",
      impact: "additive",
      authority: "widens",
      pointer: now.pointer,
      message: `${who} now also admits callers with ${label(now)}.`,
    })),
  ];
}

/** What changed in who is let in, for the card or for one skill. */
export function requirementChanges(delta: Delta): Judgement[] {
  const [base, head] = [delta.base.data, delta.head.data];
  const [before, after] = [base, head].map((card, side) => {
    const { fields, pointer } = holderOf(delta, card);
    const alternatives = alternativesOf(fields, pointer, generationOfCard(card));
    return distinct(
      generationOfCard(card) === "0.1" ? renamedFor(side === 0 ? head : base, alternatives) : alternatives,
    );
  }) as [Alternative[], Alternative[]];
  if (delta.keys[0] !== "skills") return compareAlternatives("The agent", before, after);

  const who = `Skill ${quote(holderOf(delta, head).fields.id)}`;
  const repeatsCard = (own: Alternative[], card: JsonObject) =>
    own.length === 0 || keyOfAll(own) === cardWide(card).key;
  if (repeatsCard(before, base) && repeatsCard(after, head)) return [];
  const anyone = after.find(({ schemes }) => schemes.size === 0);
  if (anyone && before.length === 0 && !cardWide(head).asksNothing)
    return [dropped(anyone.pointer, `${who} now admits callers with no credentials.`)];
  return compareAlternatives(who, before, after);
}
