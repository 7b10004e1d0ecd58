import type { Sketch } from "../model/format.js";
import { asBuffer, encodingOf } from "./decode.js";

const WINDOW = 2 ** 20;
const OVERLAP = 512;
const KEY_AT_LINE_START = /^([ \t]{0,200})(?:\{[ \t]{0,200})?["'“‘]?([\w$-]{1,40})["'”’]?[ \t]{0,20}:/gm;
const JSON_TOKEN = /[{}[\]]|"([\w$-]{1,40})"\s{0,20}:|\\.|"/g;

const unescape = (text: string): string =>
  text.replace(/\\(?:u00|x|U000000)([2-7][0-9a-fA-F])/g, (_, hex: string) =>
    hex === "22" ? "" : String.fromCharCode(parseInt(hex, 16)),
  );

/** ASCII text in pieces, since a file past the size limit must not be held as one string. */
function* windowsOf(bytes: Uint8Array): Generator<{ text: string; fresh: number }> {
  const buffer = asBuffer(bytes);
  let tail = "";
  for (let start = 0; start < buffer.length; start += WINDOW) {
    let piece = buffer.toString("latin1", start, start + WINDOW).replaceAll("\0", "");
    if (start === 0) piece = piece.replace(encodingOf(buffer) === "utf-8" ? /^\xef\xbb\xbf/ : /^[\xfe\xff]{2}/, "");
    const text = unescape(tail + piece.replace(/\xe2\x80[\x98\x99\x9c\x9d]/g, '"').replaceAll("\xc2\xa0", " "));
    yield { text, fresh: tail.length };
    tail = text.slice(-OVERLAP);
  }
}

/** Finds the top-level keys of a file that cannot be parsed: by indentation, and in JSON also by counting brackets. */
export function sketchOf(bytes: Uint8Array): Sketch {
  const topKeys = new Set<string>();
  const add = (key: string | undefined) => key !== undefined && topKeys.size < 10_000 && topKeys.add(key);
  let opening: string | undefined;
  let topIndent: number | undefined;
  let depth = 0;
  let inString = false;

  for (const { text, fresh } of windowsOf(bytes)) {
    opening ??= /\S/.exec(text)?.[0];
    if (opening === "[") break;
    for (const { index, 0: whole, 1: indent = "", 2: key } of text.matchAll(KEY_AT_LINE_START)) {
      if (index === 0 && fresh > 0) continue;
      if (!whole.includes("{")) topIndent ??= indent.length;
      if (indent.length === 0 || indent.length === topIndent) add(key);
    }
    if (opening !== "{") continue;
    for (const { index, 0: token, 1: key } of text.matchAll(JSON_TOKEN)) {
      if (index + token.length <= fresh) continue;
      if (key !== undefined) {
        inString = false;
        if (depth === 1) add(key);
      } else if (token === '"') inString = !inString;
      else if (!inString && token.length === 1) depth += token === "{" || token === "[" ? 1 : -1;
    }
  }

  const mentions = (word: string): boolean => {
    for (const { text } of windowsOf(bytes)) if (text.includes(word)) return true;
    return false;
  };
  return { topKeys, mentions };
}
