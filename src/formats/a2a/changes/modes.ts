import type { Delta, Judgement } from "../../../model/change-table.js";
import { asTexts, pointerTo, type Json } from "../../../model/json.js";
import { listOf, quote } from "../../../text/words.js";
import { perCard } from "../per-card.js";
import { MODE_KEYS, skillsByKey } from "../skills.js";
import { holderOf } from "./sides.js";

type Direction = keyof typeof MODE_KEYS;

/** Media types ignore letter case. */
export const modesIn = (list: Json | undefined): Set<string> =>
  new Set(asTexts(list).map((mode) => mode.toLowerCase()));

const defaultsOf = perCard((card) => ({
  inputModes: modesIn(card.defaultInputModes),
  outputModes: modesIn(card.defaultOutputModes),
}));

const MOST_NAMED = 8;

function missingFrom(others: Set<string>, modes: Set<string>): string[] {
  const missing: string[] = [];
  for (const mode of modes) {
    if (others.has(mode)) continue;
    if (missing.length === MOST_NAMED) return [...missing, "more"];
    missing.push(quote(mode));
  }
  return missing;
}

function compareModes(who: string, direction: Direction, before: Set<string>, after: Set<string>): Judgement[] {
  const verb = direction === "inputModes" ? "takes" : "returns";
  const [lost, gained] = [missingFrom(after, before), missingFrom(before, after)];
  const changes: Judgement[] = [];
  if (lost.length > 0)
    changes.push({
      kind: "mode-removed",
      impact: "breaking",
      message: `${who} no longer ${verb} ${listOf(lost, "or")}.`,
    });
  if (gained.length > 0)
    changes.push({ kind: "mode-added", impact: "additive", message: `${who} now ${verb} ${listOf(gained)}.` });
  return changes;
}

/** A skill with no modes of its own inherits the card's default modes. */
export function skillModeChanges(delta: Delta): Judgement[] {
  const direction = delta.keys[2] as Direction;
  const [before, after] = [delta.base, delta.head].map(({ data }) => {
    const own = modesIn(holderOf(delta, data).fields[direction]);
    return own.size > 0 ? own : defaultsOf(data)[direction];
  }) as [Set<string>, Set<string>];
  return compareModes(`Skill ${quote(holderOf(delta, delta.head.data).fields.id)}`, direction, before, after);
}

/** An edit of the default modes is one change however many skills inherit them, and editorial if none does. */
export function defaultModeChanges({ keys, base, head }: Delta): Judgement[] {
  const direction = keys[0] === MODE_KEYS.inputModes ? "inputModes" : "outputModes";
  const earlier = skillsByKey(base.data);
  const kept = [...skillsByKey(head.data)].filter(([key]) => earlier.has(key));
  const inherited = kept.some(([key, skill]) =>
    [skill, earlier.get(key)].every((side) => modesIn(side?.fields[direction]).size === 0),
  );
  if (inherited || kept.length === 0)
    return compareModes("The agent", direction, defaultsOf(base.data)[direction], defaultsOf(head.data)[direction]);
  return [
    {
      kind: "unused-default-changed",
      pointer: pointerTo("", MODE_KEYS[direction]),
      impact: "editorial",
      message: `${quote(MODE_KEYS[direction])} changed, but the skills have modes of their own.`,
    },
  ];
}
