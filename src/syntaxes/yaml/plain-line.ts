// The parts of plain YAML that fit on one line: keys, scalars, and flow lists and mappings.
import type { Json, JsonObject } from "../../model/json.js";
import { LIMITS } from "../../model/limits.js";

/** Made once: a stack trace for each file would cost more than reading it. */
export const NOT_PLAIN = new Error("This YAML needs the full parser.");

export function giveUp(): never {
  throw NOT_PLAIN;
}

// Only the escapes that JSON has too.
const QUOTED = String.raw`"[^"\\]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\]*)*"|'[^']*(?:''[^']*)*'`;
const KEY = new RegExp(String.raw`([\w$/][\w$./ -]{0,200}(?<! )|${QUOTED}):(?: +|$)`, "y");
const QUOTED_SCALAR = new RegExp(QUOTED, "y");
const LONGEST_KEY = 500;
const FLOW_SCALAR = new RegExp(String.raw`${QUOTED}|(?:[^,[\]{}#:"']|:(?=[\w/]))+`, "y");
const SPECIAL_START = /^(?:[,[\]{}#&*!|>'"%@`?:]|-(?: |$))/;
const NUMBER = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const RARE_NUMBER = /^(?:0[xo]|[-+]?\.(?:inf|nan))/i;
const WORDS = new Map<string, Json>([
  ...["~", "null", "Null", "NULL"].map((word) => [word, null] as const),
  ...["true", "True", "TRUE"].map((word) => [word, true] as const),
  ...["false", "False", "FALSE"].map((word) => [word, false] as const),
]);

function matchAt(pattern: RegExp, line: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(line);
}

/** The quoted scalar that starts here, with its quotes. */
export const quotedAt = (line: string, at: number): string | undefined => matchAt(QUOTED_SCALAR, line, at)?.[0];

const isQuoted = (text: string): boolean => text.startsWith('"') || text.startsWith("'");

function unquote(text: string): string {
  if (text.startsWith("'")) return text.slice(1, -1).replaceAll("''", "'");
  return text.includes("\\") ? (JSON.parse(text) as string) : text.slice(1, -1);
}

/** The key that starts here, and where its value starts. */
export function keyAt(line: string, at: number): { key: string; end: number } | undefined {
  const key = matchAt(KEY, line, at)?.[1];
  if (key === undefined) return undefined;
  if (key.length > LONGEST_KEY) giveUp();
  return { key: isQuoted(key) ? unquote(key) : key, end: KEY.lastIndex };
}

/** A line of a scalar that has no quotes, without its comment and its trailing spaces. */
export function plainText(rest: string): string {
  let end = rest.indexOf(" #");
  if (end === -1) end = rest.length;
  while (rest.charCodeAt(end - 1) === 32) end--;
  const text = rest.slice(0, end);
  return SPECIAL_START.test(text) || text.includes(": ") || text.endsWith(":") ? giveUp() : text;
}

/** By the core schema of YAML 1.2. */
export function scalarOf(text: string): Json {
  if (text.charCodeAt(0) <= 57) {
    if (NUMBER.test(text)) return text.length <= 15 ? Number(text) : giveUp();
    if (RARE_NUMBER.test(text)) giveUp();
  }
  const word = text.length <= 5 ? WORDS.get(text) : undefined;
  return word === undefined ? text : word;
}

/** A quoted scalar or a flow collection that fills the rest of a line. */
export function valueOfLine(line: string): Json {
  let at = 0;
  const take = (mark: string): boolean => {
    while (line[at] === " ") at++;
    return line[at] === mark && ++at > 0;
  };
  const eachUntil = (close: string, read: () => void): void => {
    if (take(close)) return;
    do read();
    while (take(","));
    if (!take(close)) giveUp();
  };

  function value(depth: number): Json {
    if (depth > LIMITS.depth / 4) giveUp();
    if (take("[")) {
      const items: Json[] = [];
      eachUntil("]", () => items.push(value(depth + 1)));
      return items;
    }
    if (take("{")) {
      const object: JsonObject = {};
      eachUntil("}", () => {
        while (line[at] === " ") at++;
        const { key, end } = keyAt(line, at) ?? giveUp();
        if (key === "__proto__" || Object.hasOwn(object, key)) giveUp();
        at = end;
        object[key] = value(depth + 1);
      });
      return object;
    }
    const [text] = matchAt(FLOW_SCALAR, line, at) ?? giveUp();
    at += text.length;
    return isQuoted(text) ? unquote(text) : scalarOf(plainText(text));
  }

  const result = value(0);
  return at === line.length || /^ +(?:#|$)/.test(line.slice(at)) ? result : giveUp();
}
