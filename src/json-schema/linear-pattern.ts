import { RE2JS } from "re2js";

export interface LinearPattern {
  test(text: string): boolean;
  /** Ajv tells patterns apart by this. */
  toString(): string;
  /** A match costs at most this much for each character. */
  size: number;
}

/** A pattern from a file runs in linear time, at the price of look-around and back-references: those throw. */
export function linearPattern(pattern: string): LinearPattern {
  const compiled = RE2JS.compile(RE2JS.translateRegExp(pattern));
  return { test: (text) => compiled.matcher(text).find(), toString: () => pattern, size: compiled.programSize() };
}
