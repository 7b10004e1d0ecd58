import { distance } from "fastest-levenshtein";

const plain = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
export const letters = (text: string): string => [...text].sort().join("");

/** The candidate that `typed` is most likely a slip for, if any is close enough to say so. */
export function nearest(typed: string, candidates: Iterable<string>): string | undefined {
  if (typed.length > 200) return undefined;
  const word = plain(typed);
  let best: { candidate: string; cost: number } | undefined;
  for (const candidate of candidates) {
    const other = plain(candidate);
    let cost = distance(word, other);
    // Two swapped letters are one slip, not two.
    if (cost === 2 && letters(word) === letters(other)) cost = 1;
    const allowed = Math.min(3, Math.floor(Math.max(word.length, other.length) / 3));
    if (cost <= allowed && (!best || cost < best.cost)) best = { candidate, cost };
  }
  return best?.candidate;
}
