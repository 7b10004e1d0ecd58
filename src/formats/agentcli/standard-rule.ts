import type { JsonObject } from "../../model/json.js";
import type { CardRule, Fault, Rule } from "../../model/rule.js";
import { nearest } from "../../text/nearest.js";
import { quote } from "../../text/words.js";
import { manifestOf, type Manifest } from "./manifest.js";

/** A fault that the standard itself names. */
export interface StandardFault extends Fault {
  message: string;
  help: string;
  /** Where the standard reports it, when `pointer` is more exact. */
  standardPointer?: string;
  /** It only follows from another mistake: the protocol lists it, and the gate does not. */
  follows?: boolean;
}

export interface StandardRule extends CardRule {
  faults(manifest: Manifest): Iterable<StandardFault>;
}

/** Keeps the first fault at each place, because a mistake in an inherited value is found once for each task. */
export function* oncePerPlace<F extends Fault>(faults: Iterable<F>): Generator<F> {
  const seen = new Set<string>();
  for (const fault of faults) {
    if (!seen.has(fault.pointer)) yield fault;
    seen.add(fault.pointer);
  }
}

/** A check of the standard, which serves `agentcli validate` and the gate alike. */
export const standardRule = (rule: Rule & Pick<StandardRule, "faults">): StandardRule => ({
  ...rule,
  *checkCard({ data }) {
    for (const { standardPointer, follows, ...fault } of rule.faults(manifestOf(data))) if (!follows) yield fault;
  },
});

/** Whether one of these fields is absent because its key is misspelt. */
export const isMisspelt = (holder: JsonObject, ...fields: string[]): boolean =>
  fields.some((field) => !Object.hasOwn(holder, field) && nearest(field, Object.keys(holder)) !== undefined);

/** The end of a message, if the author seems to have meant one of these. */
export function didYouMean(typed: string, candidates: readonly string[]): string {
  // Searching a long list for each of many mistakes would take quadratic time.
  const meant = candidates.length <= 200 ? nearest(typed, candidates) : undefined;
  return meant === undefined || meant === typed ? "" : ` Did you mean ${quote(meant)}?`;
}
