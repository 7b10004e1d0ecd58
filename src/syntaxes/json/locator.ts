// Finds values in a JSON text without parsing it again. It passes over comments and checks nothing.
import type { Locator, Span } from "../../model/syntax.js";

const QUOTE = 0x22;
const STAR = 0x2a;
const COMMA = 0x2c;
const SLASH = 0x2f;
const COLON = 0x3a;
const BACKSLASH = 0x5c;

const opens = (code: number): boolean => code === 0x5b || code === 0x7b;
const closes = (code: number): boolean => code === 0x5d || code === 0x7d;
const separates = (code: number): boolean => code <= 0x20 || code === COMMA || code === COLON;

function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) return at + 1;
    if (code === BACKSLASH) at++;
  }
  return text.length;
}

function endOfComment(text: string, start: number): number {
  const closing = text.charCodeAt(start + 1) === STAR ? /\*\//g : /[\r\n]/g;
  closing.lastIndex = start + 2;
  return closing.test(text) ? closing.lastIndex : text.length;
}

/** The end of a number, `true`, `false` or `null`. */
function endOfWord(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (separates(code) || closes(code) || code === SLASH) return at;
  }
  return text.length;
}

/** A key or a value. The items of a list, and the keys and values of an object, are a chain that starts at `first`. */
interface Token extends Span {
  first: Token | undefined;
  next: Token | undefined;
}

function rootOf(text: string): Token | undefined {
  const top: Token = { start: 0, end: 0, first: undefined, next: undefined };
  const open: Token[] = [];
  let parent = top;
  let previous: Token | undefined;
  for (let at = 0; at < text.length;) {
    const code = text.charCodeAt(at);
    if (separates(code)) at++;
    else if (code === SLASH) at = endOfComment(text, at);
    else if (closes(code)) {
      parent.end = ++at;
      previous = parent;
      parent = open.pop() ?? top;
    } else {
      const end = code === QUOTE ? endOfString(text, at) : opens(code) ? at + 1 : endOfWord(text, at);
      const token: Token = { start: at, end, first: undefined, next: undefined };
      if (previous) previous.next = token;
      else parent.first = token;
      previous = token;
      at = end;
      if (!opens(code)) continue;
      open.push(parent);
      parent = token;
      previous = undefined;
    }
  }
  return top.first;
}

function nameOf(text: string, { start, end }: Span): string {
  const written = text.slice(start + 1, end - 1);
  try {
    return written.includes("\\") ? (JSON.parse(`"${written}"`) as string) : written;
  } catch {
    // The file was broken after it was read.
    return written;
  }
}

/** After this many searches in one text, members are indexed, so that the work stays linear. */
const FEW = 4;

export function jsonLocator(text: string): Locator {
  const root = rootOf(text);
  let searches = 0;
  let indexes: Map<Token, Map<string, Token>> | undefined;

  /** The item of a list, or the key of an object, that has this name. Of a repeated key the last one counts. */
  function memberOf(parent: Token, name: string, isList: boolean): Token | undefined {
    const known = indexes?.get(parent);
    if (known) return known.get(name);
    const index = searches > FEW ? new Map<string, Token>() : undefined;
    let found: Token | undefined;
    for (let token = parent.first, count = 0; token; token = isList ? token.next : token.next?.next) {
      const own = isList ? `${count++}` : nameOf(text, token);
      if (own === name) found = token;
      index?.set(own, token);
    }
    if (index) (indexes ??= new Map()).set(parent, index);
    return found;
  }

  return (_document, keys) => {
    if (!root) return { value: { start: 0, end: 0 }, exact: false, scalar: false };
    searches++;
    let key: Token | undefined;
    let value = root;
    const exact = keys.every((name) => {
      const isList = text[value.start] === "[";
      const member = memberOf(value, isList ? `${Number(name)}` : name, isList);
      const next = isList ? member : member?.next;
      if (!next) return false;
      key = isList ? undefined : member;
      value = next;
      return true;
    });
    return {
      key: key && { start: key.start, end: key.end },
      value: { start: value.start, end: value.end },
      exact,
      scalar: !opens(text.charCodeAt(value.start)),
    };
  };
}
