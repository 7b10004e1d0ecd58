import type { ChangeRow, Delta, Judgement } from "../../../model/change-table.js";
import { remember } from "../../../model/collections.js";
import { asObject, asTexts, pointerTo, type JsonObject } from "../../../model/json.js";
import { listOf, quote, quoteAll } from "../../../text/words.js";
import { generationOf } from "../generation.js";
import { perCard } from "../per-card.js";
import {
  alternativeKey,
  alternativesOf,
  isOpen,
  kindOfScheme,
  repeatsCard,
  scopeKey,
  type Alternative,
} from "../security.js";
import { match, type Matching } from "./match.js";
import { holderOf } from "./sides.js";

const namesKey = ({ schemes }: Alternative): string => JSON.stringify([...schemes.keys()]);
const label = ({ schemes }: Alternative): string =>
  schemes.size > 0 ? quoteAll([...schemes.keys()]) : "no credentials";
const asksNothing = (alternatives: Alternative[]): boolean => alternatives.every(({ schemes }) => schemes.size === 0);
const distinct = (alternatives: Alternative[]): Alternative[] => [
  ...new Map(alternatives.map((alternative) => [alternativeKey(alternative), alternative])).values(),
];
const isOpenCard = perCard((card) => isOpen(alternativesOf(card, "", generationOf(card))));

/** A 0.1 card names kinds of scheme, such as `Bearer`. This gives each the name that a later card declares it under. */
function renamedFor(card: JsonObject, alternatives: Alternative[]): Alternative[] {
  const names = new Map(
    Object.keys(asObject(card.securitySchemes)).map((name) => [kindOfScheme(card, name, generationOf(card)), name]),
  );
  return alternatives.map(({ schemes, pointer }) => ({
    pointer,
    schemes: new Map(
      [...schemes].map(([kind, scopes]) => [names.get(kindOfScheme(card, kind, "0.1")) ?? kind, scopes]),
    ),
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

const required = (pointer: string | undefined, message: string): Judgement => ({
  kind: "auth-required",
  impact: "breaking",
  authority: "same",
  pointer,
  message,
});
const dropped = (pointer: string | undefined, message: string): Judgement => ({
  kind: "auth-dropped",
  impact: "additive",
  pointer,
  message,
});

const scopeKeysOf = (alternatives: Alternative[]): Set<string> =>
  new Set(
    alternatives.flatMap(({ schemes }) =>
      [...schemes].flatMap(([name, scopes]) => scopes.map((scope) => scopeKey(name, scope))),
    ),
  );

/** `kept` has the scopes that some alternative asks for on both sides. Any other scope has a change of its own. */
function* withinAlternative(who: string, old: Alternative, now: Alternative, kept: Set<string>): Generator<Judgement> {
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
    const isKept = (scope: string) => kept.has(scopeKey(name, scope));
    const { added, removed } = match(earlier.filter(isKept), scopes.filter(isKept), [(scope) => scope]);
    const named = (list: string[]) => `callers with ${label(now)} for ${quoteAll(list)}`;
    if (added.length > 0)
      yield {
        kind: "scope-added",
        impact: "breaking",
        authority: "unknown",
        pointer,
        message: `${who} now also asks ${named(added)}.`,
      };
    if (removed.length > 0)
      yield {
        kind: "scope-removed",
        impact: "additive",
        authority: "same",
        pointer,
        message: `${who} no longer asks ${named(removed)}.`,
      };
  }
}

function compareAlternatives(who: string, before: Alternative[], after: Alternative[]): Judgement[] {
  const all = (alternatives: Alternative[]) => listOf(alternatives.map(label), "or");
  if (asksNothing(before) && asksNothing(after)) return [];
  if (asksNothing(after) && !isOpen(before))
    return [dropped(before[0]?.pointer, `${who} no longer requires authentication (it took ${all(before)}).`)];
  if (asksNothing(before) && !isOpen(after))
    return [required(after[0]?.pointer, `${who} now requires authentication with ${all(after)}.`)];

  const orAnyone = (alternatives: Alternative[]) =>
    alternatives.length > 0 ? alternatives : [{ schemes: new Map<string, string[]>(), pointer: "" }];
  const { pairs, removed, added } = pairAlternatives(orAnyone(before), orAnyone(after));
  const earlier = scopeKeysOf(before);
  const kept = new Set([...scopeKeysOf(after)].filter((key) => earlier.has(key)));
  return [
    ...pairs.flatMap(([old, now]) => [...withinAlternative(who, old, now, kept)]),
    ...removed.map((old): Judgement => ({
      kind: "alternative-removed",
      impact: "breaking",
      authority: "same",
      pointer: old.pointer,
      message: `${who} no longer admits callers with ${label(old)}.`,
    })),
    ...added.map((now): Judgement => ({
      kind: "alternative-added",
      impact: "additive",
      pointer: now.pointer,
      message: `${who} now also admits callers with ${label(now)}.`,
    })),
  ];
}

const whoOf = (delta: Delta): string =>
  delta.keys[0] === "skills" ? `Skill ${quote(holderOf(delta, delta.head.data).fields.id)}` : "The agent";

interface Sides {
  before: Alternative[];
  after: Alternative[];
  /** They are a skill's, and on both sides they only repeat the card's. */
  inherited: boolean;
  /** The schemes of the alternatives that have not survived as they were. */
  disturbed: Set<string>;
}

const knownSides = perCard(() => new WeakMap<JsonObject, Map<string | undefined, Sides>>());

/** The requirements of the card or skill that a difference is in. Each of its scopes may ask, so they are remembered. */
function sidesOf(delta: Delta): Sides {
  const [base, head] = [delta.base.data, delta.head.data];
  const skill = delta.keys[0] === "skills" ? delta.keys[1] : undefined;
  return remember(
    remember(knownSides(base), head, () => new Map<string | undefined, Sides>()),
    skill,
    () => {
      const [before, after] = [base, head].map((card, side) => {
        const { fields, pointer } = holderOf(delta, card);
        const alternatives = alternativesOf(fields, pointer, generationOf(card));
        return distinct(
          generationOf(card) === "0.1" ? renamedFor(side === 0 ? head : base, alternatives) : alternatives,
        );
      }) as [Alternative[], Alternative[]];
      const { removed } = match(before, after, [alternativeKey]);
      return {
        before,
        after,
        inherited: skill !== undefined && repeatsCard(before, base) && repeatsCard(after, head),
        disturbed: new Set(removed.flatMap(({ schemes }) => [...schemes.keys()])),
      };
    },
  );
}

function requirementChanges(delta: Delta): Judgement[] {
  const { before, after, inherited } = sidesOf(delta);
  if (inherited) return [];
  const anyone = after.find(({ schemes }) => schemes.size === 0);
  if (delta.keys[0] === "skills" && anyone && before.length === 0 && !isOpenCard(delta.head.data))
    return [dropped(anyone.pointer, `${whoOf(delta)} now admits anonymous callers.`)];
  return compareAlternatives(whoOf(delta), before, after);
}

function scopeChanges(delta: Delta): Judgement[] {
  const { inherited, disturbed } = sidesOf(delta);
  if (inherited) return [];
  const [scheme = "", scope] = asTexts(delta.after ?? delta.before);
  const asks = `asks for the ${quote(scheme)} scope ${quote(scope)}.`;
  return [
    delta.operation === "added"
      ? { impact: disturbed.has(scheme) ? "breaking" : "additive", message: `${whoOf(delta)} now ${asks}` }
      : { message: `${whoOf(delta)} no longer ${asks}` },
  ];
}

const SCOPES = ["/scopes/*", "/skills/*/scopes/*"];

export const requirementRows: ChangeRow[] = [
  {
    at: ["/security", "/skills/*/security"],
    kind: "auth-required",
    otherKinds: ["auth-dropped", "alternative-added", "alternative-removed"],
    holds: "guard",
    edit: "Authentication newly required, or an alternative removed (breaking, narrows); dropped, or an alternative added (additive, widens)",
    impact: "varies",
    authority: "widens",
    judge: requirementChanges,
  },
  {
    at: SCOPES,
    on: "added",
    kind: "scope-added",
    holds: "credential",
    edit: "A scope added to a requirement (breaking), or with a new one (additive)",
    impact: "varies",
    authority: "widens",
    judge: scopeChanges,
  },
  {
    at: SCOPES,
    kind: "scope-removed",
    holds: "credential",
    edit: "A scope no longer asked for",
    impact: "additive",
    authority: "narrows",
    judge: scopeChanges,
  },
];
