import { isAscii } from "node:buffer";
import type { Sketch } from "../model/format.js";
import { LIMITS } from "../model/limits.js";
import { asBuffer } from "./decode.js";

const ESCAPE = /\\(?:u00|x|U000000)(2[4d-f]|3\d|[46][1-9a-f]|[57][\da]|5f)/gi;
/** The last bytes of curly quotes in UTF-8, and the same quotes in Windows-1252. */
const isCurlyQuote = (byte: number, before: number | undefined): boolean =>
  before === 0x80 ? [0x98, 0x99, 0x9c, 0x9d].includes(byte) : byte >= 0x91 && byte <= 0x94 && (before ?? 0) < 0x80;

/**
 * The ASCII of a file in any encoding, with straight quotes, and with letters in place of their escapes.
 * It is made from bytes because Node keeps such a string off the heap, however large the file.
 */
function asciiOf(bytes: Uint8Array): string {
  const from = asBuffer(bytes);
  const into = Buffer.allocUnsafe(from.length);
  let length = isAscii(from) && !from.includes(0) ? from.copy(into) : 0;
  for (let at = length; at < from.length; at++) {
    const byte = from[at] ?? 0;
    if (byte > 0 && byte < 0x80) into[length++] = byte;
    else if (byte === 0xa0) into[length++] = 0x20;
    else if (isCurlyQuote(byte, from[at - 1])) into[length++] = 0x22;
  }
  const ascii = into.toString("latin1", 0, length);
  let [read, written] = [0, 0];
  for (const { index, 0: escape, 1: hex = "" } of ascii.matchAll(ESCAPE)) {
    written += into.copy(into, written, read, index);
    into[written++] = parseInt(hex, 16);
    read = index + escape.length;
  }
  return read === 0 ? ascii : into.toString("latin1", 0, written + into.copy(into, written, read, length));
}

const MANY_KEYS = 1000;
const MOST_KEYS = 500_000;
const DOCUMENT_MARKER = /^---(?=\s)/gm;
/** What may stand before a document's content: comments, directives, conflict markers, a fence, a tag or an anchor. */
const PREAMBLE = /\s+|(?:[#%`]|\/\/|[<=>|]{7}).*|\/\*[^]*?\*\/|[&!]\S*/y;
const KEY_AT_LINE_START = /^([ \t]*)(?:[&!]\S{0,200} +)?["']?([\w$-]{1,40})["']?[ \t]*:/gm;
const FLOW_TOKEN = /[{}[\]]|\\.|["']?(?<![\w$-])([\w$-]{1,40})["']?\s*:|["\n]/g;

function* keysByIndentation(text: string, isList: boolean): Generator<string> {
  let top = isList ? 0 : undefined;
  for (const [, indent = "", key = ""] of text.matchAll(KEY_AT_LINE_START))
    if (indent.length === (top ??= indent.length) || indent === "") yield key;
}

/** Keys at the top of JSON, or of something like it, in which a quote or a bracket may be missing or stray. */
function* keysByBrackets(text: string): Generator<string> {
  /** For each open object its first keys, and null for each open list. */
  const open: (string[] | null)[] = [];
  let lastClosed: string[] | null | undefined;
  let inString = false;
  for (const [token, key] of text.matchAll(FLOW_TOKEN)) {
    // A key in double quotes, or a new line, ends a string whose closing quote was forgotten.
    if (token === "\n" || (token.startsWith('"') && token.includes('"', 1))) inString = false;
    else if (token.includes('"') && !token.startsWith("\\")) inString = !inString;
    if (inString) continue;
    if (key !== undefined) {
      while (open.at(-1) === null) open.pop();
      const keys = open.at(-1);
      if (open.length <= 1) yield key;
      else if (keys && keys.length < MANY_KEYS) keys.push(key);
    } else if (token === "{" || token === "[") {
      if (open.length <= LIMITS.depth) open.push(token === "{" ? [] : null);
    } else if (token === "}") lastClosed = open.pop();
    else if (token === "]") open.length = open.includes(null) ? open.lastIndexOf(null) : open.length;
  }
  // With a brace missing, the last one closes an inner object that swallowed the rest. Indentation would show that.
  const oneLine = text.trim();
  if (open.length > 0 && oneLine.endsWith("}") && !oneLine.includes("\n")) yield* lastClosed ?? [];
}

function* keysOfDocument(document: string): Generator<string> {
  let start = 0;
  for (PREAMBLE.lastIndex = 0; PREAMBLE.test(document);) start = PREAMBLE.lastIndex;
  const opening = document.slice(start, start + 2);
  if (opening.startsWith("[")) return;
  yield* keysByIndentation(document, /^-\s/.test(opening));
  // Two braces open a template's directive, and the JSON that a template embeds is not its top level.
  if (opening.startsWith("{") && opening !== "{{") yield* keysByBrackets(document.slice(start));
}

function* documentsOf(text: string): Generator<string> {
  let start = 0;
  for (const { index } of text.matchAll(DOCUMENT_MARKER)) {
    yield text.slice(start, index);
    start = index + 3;
  }
  yield text.slice(start);
}

/** The top-level keys of each document in a file that cannot be parsed. None, if the text has no match for `marks`. */
export function* sketchesOf(bytes: Uint8Array, marks: RegExp): Generator<Sketch> {
  const whole = asciiOf(bytes);
  if (!marks.test(whole)) return;
  for (const text of documentsOf(whole)) {
    const topKeys = new Set<string>();
    // Past the keys that any card has, those that look generated are not worth their memory.
    for (const key of keysOfDocument(text))
      if (topKeys.size < MANY_KEYS || (topKeys.size < MOST_KEYS && !/\d/.test(key))) topKeys.add(key);
    if (topKeys.size > 0) yield { topKeys, mentions: (word) => text.includes(word) };
  }
}
