import { RE2JS } from "re2js";

export interface LinearPattern {
  test(text: string): boolean;
  /** Ajv tells patterns apart by this. */
  toString(): string;
  /** A match costs at most this much for each character. */
  size: number;
}

/** JSON Schema's patterns are ECMAScript's, where `\s` holds these ranges. In RE2 it holds only five ASCII characters. */
const SPACES = [
  [0x9, 0xd],
  [0x20, 0x20],
  [0xa0, 0xa0],
  [0x1680, 0x1680],
  [0x2000, 0x200a],
  [0x2028, 0x2029],
  [0x202f, 0x202f],
  [0x205f, 0x205f],
  [0x3000, 0x3000],
  [0xfeff, 0xfeff],
] as const;
const LAST_CHARACTER = 0x10ffff;

const range = (first: number, last: number): string => `\\x{${first.toString(16)}}-\\x{${last.toString(16)}}`;
const SPACE = SPACES.map(([first, last]) => range(first, last)).join("");
const NOT_SPACE = [-1, ...SPACES.map(([, last]) => last)]
  .map((last, index) => range(last + 1, (SPACES[index]?.[0] ?? LAST_CHARACTER + 1) - 1))
  .join("");

/** What RE2 would read differently, with the spelling that gives it ECMAScript's meaning. */
const OUTSIDE_CLASS = new Map([
  ["\\s", `[${SPACE}]`],
  ["\\S", `[${NOT_SPACE}]`],
  [".", `[^\\n\\r${range(0x2028, 0x2029)}]`],
  ["[^]", `[${range(0, LAST_CHARACTER)}]`],
  ["[]", `[^${range(0, LAST_CHARACTER)}]`],
]);
const INSIDE_CLASS = new Map([
  ["\\s", SPACE],
  ["\\S", NOT_SPACE],
  ["[", "\\["],
]);

/** A class that is never closed takes the rest of the pattern, so that the search stays linear. */
const TOKEN = /\\.|\.|\[(?:\\.|[^\\\]])*\]?/gs;

const withEcmaClasses = (pattern: string): string =>
  pattern.replace(
    TOKEN,
    (token) =>
      OUTSIDE_CLASS.get(token) ??
      (token.startsWith("[")
        ? `[${token.slice(1).replace(/\\.|\[/gs, (part) => INSIDE_CLASS.get(part) ?? part)}`
        : token),
  );

/** A pattern from a file runs in linear time, at the price of look-around and back-references: those throw. */
export function linearPattern(pattern: string): LinearPattern {
  const compiled = RE2JS.compile(RE2JS.translateRegExp(withEcmaClasses(pattern)));
  return { test: (text) => compiled.matcher(text).find(), toString: () => pattern, size: compiled.programSize() };
}
