const wordsOf = (text: string): string[] =>
  text
    .trim()
    .replace(/(?<!\.)\.$/, "")
    .trim()
    .split(/\s+/);

// Case tells "Mb" from "mb" and "Legal" from "legal", so it is ignored only where it cannot carry a meaning.
const SMALL_WORD =
  /^(?:an?|the|and|or|of|to|up|at|most|least|per|each|every|any|all|no|not|never|none|only|on|in|by|for|with|if|is|are|after|before|than|more)[,.;:]?$/i;
const PLAIN_WORD = /^[A-Za-z][a-z'’-]{2,}[,.;:]?$/;

/** Whether two texts differ only in white space, a final full stop, or the case of ordinary words. */
export function isSameProse(before: string, after: string): boolean {
  const [old, now] = [wordsOf(before), wordsOf(after)];
  return (
    old.length === now.length &&
    old.every((word, i) => {
      const other = now[i] ?? "";
      if (word === other) return true;
      const previous = old[i - 1] ?? ".";
      if (word.toLowerCase() !== other.toLowerCase()) return false;
      if (SMALL_WORD.test(word)) return !/\d$/.test(previous) && (word.length > 1 || previous.endsWith("."));
      return previous.endsWith(".") && PLAIN_WORD.test(word) && PLAIN_WORD.test(other);
    })
  );
}
