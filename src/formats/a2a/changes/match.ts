import { groupBy } from "../../../model/collections.js";

export interface Matching<T> {
  pairs: [before: T, after: T][];
  removed: T[];
  added: T[];
}

/** Pairs the items of two lists by each key in turn, so the strictest key goes first. */
export function match<T>(before: T[], after: T[], keys: ((item: T) => string)[]): Matching<T> {
  const pairs: [T, T][] = [];
  const [removed, added] = [new Set(before), new Set(after)];
  for (const keyOf of keys) {
    const waiting = groupBy([...removed].reverse(), keyOf);
    for (const item of added) {
      const earlier = waiting.get(keyOf(item))?.pop();
      if (earlier === undefined) continue;
      pairs.push([earlier, item]);
      removed.delete(earlier);
      added.delete(item);
    }
  }
  return { pairs, removed: [...removed], added: [...added] };
}
