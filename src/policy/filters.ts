import { standingOf } from "../capabilities/held.js";
import { patternCovers, patternsOverlap } from "../capabilities/patterns.js";
import type { Held } from "../model/capability.js";
import type { Card } from "../model/card.js";
import { isUnknown } from "../model/unknown.js";
import type { Policy } from "./policy.js";
import { listed, type CapabilityFilter, type CardFilter, type OneOrMore } from "./settings.js";

/** A key that is left out admits every value. */
export const admits = (wanted: OneOrMore | undefined, value: string | undefined): boolean =>
  wanted === undefined || listed(wanted).includes(value ?? "");

export function fitsCard(filter: CardFilter | undefined, card: Card, policy: Policy): boolean {
  if (!filter) return true;
  const { risk, highestLevel = -1 } = standingOf(card);
  return (
    policy.covers(filter, card.path) &&
    admits(filter.format, card.format.name) &&
    admits(filter.risk, risk) &&
    (filter.level === undefined || highestLevel >= Number(filter.level.slice(1)))
  );
}

export type Named = Pick<Held, "kind" | "name" | "matches" | "opaque" | "inWords">;

const lowered = (patterns: OneOrMore | undefined): string[] => listed(patterns).map((text) => text.toLowerCase());
const anyCovers = (patterns: string[], name: string): boolean => patterns.some((wide) => patternCovers(wide, name));

/**
 * A pattern with no bracket and no space is about names, not about their arguments. Otherwise `*delete*` would match
 * `Read(*)`, and with it every tool that takes an argument.
 */
function overlaps(wanted: string, held: string): boolean {
  const bare = /[( ]/.test(wanted) ? undefined : /^([^(]+)\(.*\)$/s.exec(held)?.[1];
  return bare === undefined
    ? patternsOverlap(wanted, held)
    : patternsOverlap(wanted, bare) || patternCovers(wanted, held);
}

/**
 * Whether a filter picks out a capability. The answer is `maybe` where that depends on text that cannot be read.
 * A filter with no `name` picks out such a capability too, since an exception lifts only what it is sure to cover.
 */
export function fitOf({ capability, name, except }: CapabilityFilter, held: Named): "yes" | "maybe" | "no" {
  if (!admits(capability, held.kind)) return "no";
  const [wanted, lifted] = [lowered(name ?? "*"), lowered(except)];
  // A star in a sentence is emphasis, not a pattern.
  const own = held.inWords ? held.name.replaceAll("*", "") : held.name;
  const patterns = lowered([own, ...(held.matches ?? [])]).map((text) => text.replace(/⟪[^⟫]*⟫?/g, "*"));
  const [ownPattern = ""] = patterns;
  const remaining = patterns.filter((pattern) => !anyCovers(lifted, pattern));

  if (held.opaque || isUnknown(held.name)) {
    const known = held.matches?.length ? remaining.filter((pattern) => pattern !== ownPattern) : remaining;
    return known.some((pattern) => anyCovers(wanted, pattern)) ? "yes" : "maybe";
  }
  if (anyCovers(lifted, ownPattern)) return "no";
  return remaining.some((pattern) => wanted.some((other) => overlaps(other, pattern))) ? "yes" : "no";
}
