// In these patterns `*` stands for any text, and every other character for itself.

/** Whether every name that `narrow` matches is certain to match `wide`. A plain name is a pattern too. */
export function patternCovers(wide: string, narrow: string): boolean {
  const [first = "", ...rest] = wide.split("*");
  const last = rest.pop();
  if (last === undefined) return wide === narrow;
  if (!narrow.startsWith(first)) return false;
  // No piece of `wide` holds a star, so only a star of `wide` can take in a star of `narrow`.
  let at = first.length;
  for (const piece of rest) {
    const found = narrow.indexOf(piece, at);
    if (found === -1) return false;
    at = found + piece.length;
  }
  return narrow.length - last.length >= at && narrow.endsWith(last);
}

/** Whether some name matches both patterns. */
export function patternsOverlap(a: string, b: string): boolean {
  if (!a.includes("*") || !b.includes("*")) return patternCovers(a, b) || patternCovers(b, a);
  // With a star in each, the middle pieces of one can always hide in a star of the other.
  const [startA, startB] = [a.slice(0, a.indexOf("*")), b.slice(0, b.indexOf("*"))];
  const [endA, endB] = [a.slice(a.lastIndexOf("*") + 1), b.slice(b.lastIndexOf("*") + 1)];
  return (startA.startsWith(startB) || startB.startsWith(startA)) && (endA.endsWith(endB) || endB.endsWith(endA));
}
