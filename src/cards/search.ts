import type { FileRef, Snapshot } from "../model/repository.js";

/** A way to pass over files by their text, which is far cheaper than parsing them. */
export interface Search {
  /** Some line of every wanted file matches this, so the source may spare the reading of the others: see `Snapshot.sift`. */
  pattern?: string;
  /** Whether a file that has been read is wanted. */
  wants?: (text: string) => boolean;
  /** Takes the path of a file whose content the repository lacks. Without it, such a file is an error. */
  onMissing?: (path: string) => void;
}

export const literal = (word: string): string => word.replace(/[^\w\s-]/g, "\\$&");

/** Matches an escape that spells an ASCII character, and a line continuation that may split a word. */
export const HIDING_ESCAPE = String.raw`\\(?:(?:u00|x|U000000)[2-7]|(?<! \\)[ \t]*(?:\r|$))`;

/** A file with zero bytes may be UTF-16, in which a search of the bytes finds no word. */
export const ZERO_BYTE = String.raw`\x00`;

const MAY_HIDE_WORD = new RegExp(HIDING_ESCAPE, "m");
const ESCAPES = /\\(?:\\|(?:u00|x|U000000)([2-7][\dA-Fa-f])|([ \t]*[\r\n]\s*))/g;

const unescaped = (text: string): string =>
  text.replace(ESCAPES, (escape, code?: string, lineEnd?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : lineEnd ? "" : escape,
  );

/**
 * Whether a text passes a test for ASCII words, however it spells them. Only a parser knows where a backslash starts an
 * escape, so the text is tried both as it is and as if all of it were a quoted string.
 */
export const inAnySpelling = (text: string, test: (text: string) => boolean): boolean =>
  test(text) || (text.includes("\\") && MAY_HIDE_WORD.test(text) && test(unescaped(text)));

const ENOUGH_TO_TELL = 50;

/** Those of the files that `includes` accepts, without some in which no line matches the pattern. */
export async function sifted(
  source: Pick<Snapshot, "sift">,
  files: Iterable<FileRef>,
  includes: (path: string) => boolean,
  pattern?: string,
): Promise<FileRef[]> {
  if (pattern === undefined || !source.sift) return [...files].filter((file) => includes(file[0]));
  // Asking about every path would cost a good part of the search. Once an ending has proved common, only matches are asked about.
  const counts = new Map<string, number>();
  const likely = [...files].filter(({ 0: path }) => {
    const ending = path.slice(path.lastIndexOf("."));
    const count = counts.get(ending) ?? 0;
    return count >= ENOUGH_TO_TELL || (includes(path) && counts.set(ending, count + 1));
  });
  return (await source.sift(likely, pattern)).filter(([path]) => includes(path));
}
