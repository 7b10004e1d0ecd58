import type { Card } from "../../model/card.js";
import { remember } from "../../model/collections.js";
import { asObject, asTexts, type JsonObject } from "../../model/json.js";

/** Characters compared for one list. Past it nothing counts as covered, which asks for more review and not less. */
const BUDGET = 100_000_000;

/** Only the first `*` is a wildcard. */
function partsOf(entry: string): [start: string, end: string] | undefined {
  const star = entry.indexOf("*");
  return star === -1 ? undefined : [entry.slice(0, star), entry.slice(star + 1)];
}

const lengthsOf = (texts: Iterable<string>): number[] =>
  [...new Set([...texts].map(({ length }) => length))].sort((a, b) => a - b);

/** Gives the entry of `tools` that allows every name that another entry allows. */
export function coverageOf(tools: readonly string[]): (entry: string) => string | undefined {
  const listed = new Set(tools);
  const endsByStart = new Map<string, Set<string>>();
  for (const parts of tools.map(partsOf)) if (parts) remember(endsByStart, parts[0], () => new Set()).add(parts[1]);
  const startLengths = lengthsOf(endsByStart.keys());
  const endLengths = new Map([...endsByStart].map(([start, ends]) => [start, lengthsOf(ends)]));
  let spent = 0;

  return (entry) => {
    if (listed.has(entry)) return entry;
    const parts = partsOf(entry);
    const [left, right] = parts ?? [entry, entry];
    for (const startLength of startLengths) {
      if (startLength > left.length || (spent += startLength) > BUDGET) break;
      const start = left.slice(0, startLength);
      // In a plain name, the start and the end must not overlap.
      const room = parts ? right.length : entry.length - startLength;
      for (const endLength of endLengths.get(start) ?? []) {
        if (endLength > room || (spent += endLength) > BUDGET) break;
        const end = right.slice(right.length - endLength);
        if (endsByStart.get(start)?.has(end)) return `${start}*${end}`;
      }
    }
    return undefined;
  };
}

export const toolsOf = (data: JsonObject): string[] => asTexts(asObject(data.capabilities).tools);

/** Whether the card gives digests of its tools, which are then unknown and not absent. */
export const hidesTools = (data: JsonObject): boolean => (asObject(data.capabilities).tools_sd ?? null) !== null;

/** The entries of one list that another does not cover, each with the other's own entries that it swallows. */
function excessOf(tools: string[], others: string[]): { excess: Map<string, string[]>; swallowed: Set<string> } {
  const coverInOthers = coverageOf(others);
  const excess = new Map(
    tools.filter((tool) => coverInOthers(tool) === undefined).map((tool) => [tool, [] as string[]]),
  );
  const [kept, coverInExcess] = [new Set(tools), coverageOf([...excess.keys()])];
  const swallowed = new Set<string>();
  for (const other of new Set(others)) {
    const cover = kept.has(other) ? undefined : coverInExcess(other);
    if (cover === undefined) continue;
    excess.get(cover)?.push(other);
    swallowed.add(other);
  }
  return { excess, swallowed };
}

export type ToolShift = Record<"gained" | "lost", ReturnType<typeof excessOf>>;

const shifts = new WeakMap<Card, WeakMap<Card, ToolShift>>();

export const toolShift = ({ base, head }: { base: Card; head: Card }): ToolShift =>
  remember(
    remember(shifts, head, () => new WeakMap<Card, ToolShift>()),
    base,
    () => {
      const [before, after] = [toolsOf(base.data), toolsOf(head.data)];
      return { gained: excessOf(after, before), lost: excessOf(before, after) };
    },
  );
