import type { Held } from "../model/capability.js";
import { isUnknown } from "../model/unknown.js";
import { patternCovers, patternsOverlap } from "./patterns.js";

export type Named = Pick<Held, "kind" | "name" | "matches" | "opaque" | "inWords">;
export type Fit = "yes" | "maybe" | "no";

const lowered = (patterns: readonly string[]): string[] => patterns.map((text) => text.toLowerCase());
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
 * Whether a capability goes by one of `names` and by none of `exceptions`, whatever the case of their letters.
 * The answer is `maybe` where that depends on text that cannot be read.
 */
export function nameFit(held: Named, names: readonly string[], exceptions: readonly string[] = []): Fit {
  const [wanted, lifted] = [lowered(names), lowered(exceptions)];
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
