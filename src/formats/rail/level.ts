import type { Json } from "../../model/json.js";
import type { Authority } from "../../model/report.js";

/** A `level` field, read as the level of each action. */
export interface Level {
  text: string;
  /** The level of every action that is not named. The two differ only in a range. */
  floor: number;
  ceiling: number;
  /** The one action or scope that has a level of its own. */
  named?: { action: string; level: number };
  highest: number;
  /** The two ends of a range, as written. */
  range?: [from: number, to: number];
}

const FORM = /^L([0-4])(?: to L([0-4])|, L([0-4]) ([a-z ]+)| on ([a-z ]+))?$/;
const EVERY_ACTION = /^(?:everything|anything|all|(?:all|any|every) (?:action|tool|scope|task|job|thing)s?)(?: else)?$/;

const actionName = (words: string): string =>
  words
    .split(" ")
    .filter((word) => !["", "only", "on", "for", "the"].includes(word))
    .join(" ");

/** Undefined for a level that breaks the schema. */
export function parseLevel(value: Json | undefined): Level | undefined {
  const match = typeof value === "string" ? FORM.exec(value) : null;
  if (!match) return undefined;
  const [text, start, end, exception, action, scope] = match;
  const first = Number(start);
  const between = (floor: number, ceiling: number): Level => ({ text, floor, ceiling, highest: ceiling });
  if (end !== undefined) {
    const last = Number(end);
    return { ...between(Math.min(first, last), Math.max(first, last)), range: [first, last] };
  }
  const words = action ?? scope;
  if (words === undefined) return between(first, first);

  const named = { action: actionName(words), level: Number(exception ?? first) };
  // Outside its one scope, `L4 on routing` may do nothing.
  const rest = scope === undefined ? first : 0;
  const highest = Math.max(rest, named.level);
  // `L4 on everything` has the form of a narrowing and narrows nothing.
  if (named.action === "" || EVERY_ACTION.test(named.action))
    return between(scope === undefined ? Math.min(rest, named.level) : first, highest);
  return { ...between(rest, rest), named, highest };
}

/** Whether some action runs at L3, and so waits for an approval. */
export const waitsForApproval = ({ floor, ceiling, named }: Level): boolean =>
  (floor <= 3 && ceiling >= 3) || named?.level === 3;

export const hasFlatOrFallingRange = ({ range }: Level): boolean => range !== undefined && range[0] >= range[1];

const boundsOf = ({ named, floor, ceiling }: Level, action: string | undefined): [number, number] =>
  named && named.action === action ? [named.level, named.level] : [floor, ceiling];

/** Compares action by action: one that rises makes the edit a rise, however far the others fall. */
export function compareLevels(from: Json | undefined, to: Json | undefined): Authority {
  const [before, after] = [parseLevel(from), parseLevel(to)];
  // The brake works on a card whose level was mistyped, too.
  if (!before || !after) return isOff(to) ? "narrows" : "unknown";
  const steps = [undefined, before.named?.action, after.named?.action].flatMap((action) => {
    const [old, now] = [boundsOf(before, action), boundsOf(after, action)];
    return [now[0] - old[0], now[1] - old[1]];
  });
  if (steps.some((step) => step > 0)) return "widens";
  return steps.some((step) => step < 0) ? "narrows" : "unknown";
}

/** A level that cannot be read is not taken to be off. */
export const isOff = (value: Json | undefined): boolean => parseLevel(value)?.highest === 0;

/** False for a level that cannot be read: the schema reports that. */
export const reaches = (value: Json | undefined, level: number): boolean => (parseLevel(value)?.highest ?? -1) >= level;
