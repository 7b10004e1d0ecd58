import { unknownValue } from "../../model/unknown.js";
import { lastUpTo, type Action } from "./actions.js";

// Private-use characters mark what is written into the text. YAML takes them for ordinary letters.
const TOKEN = /\uE000(\d+)\uE001|\uE002\d+\uE001/g;
const KEY = /^[ \t]*(?:- +)*(?:[\w./-]+(?=:(?:\s|$))|["'][\w./-]+(?=["']:))/gm;

/** An action that was taken out of the text. `offset` is where it would be in what remains. */
export interface Lifted {
  action: Action;
  offset: number;
  /** What stands before it on its line. */
  lead: string;
}

/** A template as YAML with every branch in it. */
export interface Masked {
  text: string;
  /** The actions that write whole lines, or nothing. */
  lifted: Lifted[];
  /** The offset in the template that an offset in `text` came from. */
  sourceOffset: (offset: number) => number;
  /** Puts unknown values in place of the tokens in a parsed string, and tells `seen` of each. */
  restore: (value: string, seen: (action: Action) => void) => string;
}

/** The actions of one line. An action that runs over several lines joins them into one. */
function* linesOf(source: string, actions: readonly Action[]): Generator<Action[]> {
  const line: Action[] = [];
  for (const action of actions) {
    const last = line.at(-1);
    if (last && /[\r\n]/.test(source.slice(last.end, action.start))) yield line.splice(0);
    line.push(action);
  }
  if (line.length > 0) yield line;
}

export const lineStart = (text: string, offset: number): number => {
  let start = offset;
  while (start > 0 && text[start - 1] !== "\n" && text[start - 1] !== "\r") start--;
  return start;
};

const REST_OF_LINE = /[^\r\n]*(?:\r\n?|\n)?/y;

export function mask(source: string, actions: readonly Action[], conditionAt: (offset: number) => string): Masked {
  let [text, read] = ["", 0];
  const pieces: { offset: number; from: number }[] = [];
  const lifted: Lifted[] = [];
  const tokens: Action[] = [];

  const write = (piece: string, from: number): void => {
    pieces.push({ offset: text.length, from });
    text += piece;
  };
  /** Two branches may set one key, so each key in a branch is made unique. */
  const copyUpTo = (end: number): void => {
    const start = read;
    const literal = source.slice(start, end).replace(/[\uE000-\uE002]/g, "\uFFFD");
    if (conditionAt(start) !== "")
      for (const { index, 0: key } of literal.matchAll(KEY)) {
        const keyEnd = start + index + key.length;
        write(literal.slice(read - start, keyEnd - start), read);
        write(`\uE002${keyEnd}\uE001`, (read = keyEnd));
      }
    write(literal.slice(read - start), read);
    read = end;
  };

  for (const line of linesOf(source, actions)) {
    const [first, last] = [line[0], line.at(-1)] as [Action, Action];
    const start = lineStart(source, first.start);
    const lead = source.slice(start, first.start);
    REST_OF_LINE.lastIndex = last.end;
    const rest = REST_OF_LINE.exec(source)?.[0] ?? "";
    const between = line.map((action, i) => source.slice(line[i - 1]?.end ?? action.start, action.start)).join("");
    const endsLine = /^\s*$|^\s+#/.test(rest);
    if (endsLine && !/\S/.test(lead + between)) {
      copyUpTo(start);
      for (const action of line) lifted.push({ action, offset: text.length, lead });
      read = last.end + (rest.includes("#") ? 0 : rest.length);
      continue;
    }
    for (const action of line) {
      copyUpTo(action.start);
      const startsNewLine =
        action === last && endsLine && /\bnindent\b/.test(action.text) && !/-\s+$/.test(lead.slice(-20));
      if (action.role !== "output" || startsNewLine) lifted.push({ action, offset: text.length, lead });
      else write(`\uE000${tokens.push(action) - 1}\uE001`, action.start);
      read = action.end;
    }
  }
  copyUpTo(source.length);

  return {
    text,
    lifted,
    sourceOffset(offset) {
      const piece = lastUpTo(pieces, offset, (one) => one.offset);
      return piece ? piece.from + offset - piece.offset : offset;
    },
    restore: (value, seen) =>
      value.replace(TOKEN, (_token, index?: string) => {
        const action = tokens[Number(index)];
        if (action) seen(action);
        return action ? unknownValue(action.text) : "";
      }),
  };
}
