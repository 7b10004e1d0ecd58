import { effectOf, type CapabilityChange, type CapabilityKind, type Held } from "../model/capability.js";
import type { ChangeKind } from "../model/change-kind.js";
import { groupBy } from "../model/collections.js";
import { member, sameJson } from "../model/json.js";
import type { Reach } from "../model/reach.js";
import { quote, quoteAll } from "../text/words.js";
import { shownValue, type Shift } from "./compare.js";

const NOUNS: Partial<Record<CapabilityKind, string>> = { gate: "approval gate" };

/** The capability that a shift is about, as it is now if it still exists. */
export const subjectOf = ({ before, after }: Shift): Held => (after ?? before) as Held;

const nounOf = ({ kind, noun }: Held): string => noun ?? NOUNS[kind] ?? kind;
const scopeOf = ({ scope }: Held): string => (scope === undefined ? "" : ` under ${quote(scope, 120)}`);

export function labelOf(held: Held): string {
  const { name, value, opaque } = held;
  if (name === "*" && !opaque) return `every ${nounOf(held)} (\`*\`)${scopeOf(held)}`;
  return `the ${nounOf(held)} ${quote(name, 200)}${value === undefined || value === name ? "" : ` (${quote(value, 200)})`}${scopeOf(held)}`;
}

const numberIn = (held: Held): number => parseFloat(shownValue(held).replace(/^[^\d-]{1,4}(?=\d)|,/g, ""));

/**
 * Whether a value rose or fell. A limit goes by its number and not by its rank, so a minimum that is loosened has
 * "fallen".
 */
function moveOf(before: Held, after: Held): "raised" | "lowered" | "changed" {
  const step = after.kind === "limit" ? numberIn(after) - numberIn(before) : (after.rank ?? NaN) - (before.rank ?? NaN);
  return step > 0 ? "raised" : step < 0 ? "lowered" : "changed";
}

export function kindOfShift(shift: Shift): ChangeKind {
  const { before, after } = shift;
  return `${subjectOf(shift).kind}-${before && after ? moveOf(before, after) : after ? "added" : "removed"}`;
}

export function capabilityOfShift(shift: Shift, reach: Reach[]): CapabilityChange {
  const { kind, name, scope, implied, opaque, matches } = subjectOf(shift);
  const { before, after } = shift;
  const valueOf = (held: Held | undefined) => (held && before && after && !shift.part ? shownValue(held) : held?.value);
  return { kind, name, scope, implied, opaque, matches, reach, before: valueOf(before), after: valueOf(after) };
}

/**
 * Names the keys that differ, in words such as ": `shell` was added". It is empty unless the format sets
 * `Held.written`.
 */
function editedKeys({ written: old }: Held, { written: now }: Held): string {
  if (!old || !now) return "";
  const edited = Object.keys({ ...old, ...now }).filter((key) => !sameJson(member(old, key), member(now, key)));
  const verbOf = (key: string): string =>
    member(old, key) === undefined ? "added" : member(now, key) === undefined ? "removed" : "changed";
  const told = [...groupBy(edited, verbOf)].map(
    ([verb, keys]) => `${quoteAll(keys)} ${keys.length === 1 ? "was" : "were"} ${verb}`,
  );
  return told.length === 0 ? "" : `: ${told.join("; ")}`;
}

function describeMove(before: Held, after: Held): string {
  const [old, now] = [shownValue(before), shownValue(after)];
  if (after.kind === "limit" && after.value !== undefined && before.name !== after.name)
    return `The limit changed from ${quote(`${old} ${before.name}`, 200)} to ${quote(`${now} ${after.name}`, 200)}.`;
  const which = `The ${nounOf(after)}${after.value === undefined && old !== now ? "" : ` ${quote(after.name, 200)}`}${scopeOf(after)}`;
  if (old === now) return `${which} is defined differently${editedKeys(before, after)}.`;
  const verb = { raised: "rose", lowered: "fell", changed: "changed" }[moveOf(before, after)];
  return `${which} ${verb} from ${quote(old, 200)} to ${quote(now, 200)}.`;
}

function describeAlone(held: Held, { after, coveredBy }: Shift, replaced: readonly Held[]): string {
  const label = labelOf(held);
  const event = `${label.charAt(0).toUpperCase()}${label.slice(1)} was ${after ? "added" : "removed"}`;
  if (held.opaque) return `${event}, and what it stands for cannot be read.`;
  if (coveredBy) return `${event}; ${quote(coveredBy.name, 200)} ${after ? "covered it already" : "still covers it"}.`;
  const names = quoteAll(replaced.map(({ name }) => name));
  const weaker = after ? undefined : replaced.find(({ kind }) => kind !== held.kind);
  if (weaker && replaced.length === 1) return `${event}, and ${labelOf(weaker)} takes its place.`;
  if (replaced.length === 1 && replaced[0]?.name === held.name && replaced[0].scope !== held.scope && !after)
    return `${event}, and is still held elsewhere.`;
  const others = replaced.length === 0 ? "" : after ? `, in place of ${names}` : `, all but ${names}`;
  if (effectOf(held) !== "grants" || held.mayRestrain) return `${event}${others}.`;
  return `The agent ${after ? "gained" : "lost"} ${held.kind === "data" && !held.noun ? "access to " : ""}${label}${others}.`;
}

/** A shift in words. `replaced` are the narrower capabilities that a wide one takes the place of, or gives way to. */
export function describeShift(shift: Shift, replaced: readonly Held[] = []): string {
  const { before, after, authority } = shift;
  const others = replaced.filter(({ isDefault }) => !isDefault);
  const sentence = before && after ? describeMove(before, after) : describeAlone(subjectOf(shift), shift, others);
  return after?.note && authority !== "same" ? `${sentence} ${after.note}` : sentence;
}
