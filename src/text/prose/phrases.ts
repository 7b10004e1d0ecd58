/** A regular expression's source for any one of these phrases, which are separated by commas. */
export const anyOf = (phrases: string): string => `(?:${phrases.trim().split(/,\s+/).join("|")})`;

/**
 * V8 first compiles an expression to bytecode, which for these large ones takes five times as long as compiling it
 * to machine code. It skips that step when the first subject is long.
 */
export function compiled(source: string, flags = ""): RegExp {
  const expression = new RegExp(source, flags);
  expression.test("#".repeat(1000));
  expression.lastIndex = 0;
  return expression;
}

export type Matcher = Pick<RegExp, "test">;

/** Built on first use: a sound card needs few of them. */
function matcher(source: () => string): Matcher {
  let expression: RegExp | undefined;
  return { test: (text) => (expression ??= compiled(source())).test(text) };
}

/** Matches a text that is one of these phrases and nothing more. */
export const exactly = (phrases: string): Matcher => matcher(() => `^${anyOf(phrases)}$`);

/** Matches a text that holds one of these phrases, as whole words. */
export const holding = (phrases: string): Matcher => matcher(() => `(?<![\\w'])${anyOf(phrases)}(?![\\w'])`);

/** Matches a text that starts with one of these phrases, as whole words. */
export const starting = (phrases: string): Matcher => matcher(() => `^${anyOf(phrases)}(?![\\w'])`);

/** Lower case, with plain apostrophes and single spaces. */
export const tidy = (text: string): string =>
  text
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();

/** A name without what does not tell two names apart: case, punctuation, a leading article. */
export const bareName = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .replace(/^(?:the|an?|this|our) /, "");

/** An answer such as "None" is short. Reading no further keeps a huge field cheap. */
const OPENING_LENGTH = 200;

export interface Opening {
  /** The tidied words before the first punctuation. */
  answer: string;
  /** This is the punctuation that ends the answer, or empty if there is none. */
  mark: string;
  remark: string;
}

/** Splits "None. Drafts only." into the answer and the remark after it. */
export function openingOf(field: string): Opening {
  const text = field.trim().replace(/^["'`(]/, "");
  const start = text.slice(0, OPENING_LENGTH);
  const stop = /(?<!\bn)\.(?!\w)|[!;:,()\n—–"`]|\s--?\s/i.exec(start);
  if (!stop) return { answer: tidy(start), mark: "", remark: text.slice(OPENING_LENGTH) };
  return { answer: tidy(start.slice(0, stop.index)), mark: stop[0], remark: text.slice(stop.index + stop[0].length) };
}

/**
 * The sentences of a field, each cut between words to a length that keeps reading cheap. A line break ends one only before a list
 * item or a label. One that starts with "Then" or "Otherwise" belongs to the one before it.
 */
export const sentencesOf = (prose: string): string[] =>
  prose
    .split(/(?<!\be\.g|\bi\.e)[.;!](?=\s|$)(?! (?:then|otherwise|after that)\b)|\n(?= {0,8}(?:[-*•] |[\w ]{1,20}:))/i)
    .flatMap((sentence) => sentence.trim().match(/[^]{1,500}(?=[\s,]|$)|[^]{1,500}/g) ?? []);
