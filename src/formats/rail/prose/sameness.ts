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
      // A capital that starts a sentence is ordinary, unless the word stands alone or starts a name.
      return (
        previous.endsWith(".") && /^[a-z]/.test(old[i + 1] ?? "") && PLAIN_WORD.test(word) && PLAIN_WORD.test(other)
      );
    })
  );
}

/** What is left of each text once the words that both start and end with are taken away. */
export function changedWords(before: string, after: string): [string, string] {
  const [old, now] = [wordsOf(before), wordsOf(after)];
  const shorter = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === now[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === now.at(-1 - end)) end++;
  return [old.slice(start, old.length - end).join(" "), now.slice(start, now.length - end).join(" ")];
}
