import { printParseErrorCode, visit, type ParseErrorCode } from "jsonc-parser";
import type { Json } from "../../model/json.js";
import { LIMITS } from "../../model/limits.js";
import { quote } from "../../text/words.js";
import { tooDeep } from "../measure.js";
import { duplicateKey, FileFault } from "../file-fault.js";
import type { Parser } from "../../model/syntax.js";
import { jsonLocator } from "./locator.js";

const MISTAKES: Record<string, [what: string, help: string]> = {
  CommaExpected: ["a comma is missing before this", "Add a comma after the previous value."],
  ColonExpected: ["a colon is missing after the key", 'Write `"key": value`.'],
  ValueExpected: ["a value is missing here", "Add the value, or remove the stray comma or key."],
  PropertyNameExpected: ["a key is missing here", "Write a key in double quotes, or remove the stray comma."],
  CloseBraceExpected: ["an object is never closed", "Add the missing `}`."],
  CloseBracketExpected: ["a list is never closed", "Add the missing `]`."],
  EndOfFileExpected: [
    "there is more text after the end of the document",
    "Remove it, or the bracket that closes the document too early.",
  ],
  InvalidCommentToken: ["JSON has no comments", "Remove the comment, or keep the card as YAML."],
  UnexpectedEndOfString: ["a string is not closed on its line", "Add the closing quote; write a line break as `\\n`."],
  InvalidCharacter: ["a string holds a raw control character", "Write a tab as `\\t`, and others as `\\u00XX`."],
  InvalidEscapeCharacter: ["a string holds an unknown escape", "Write a backslash as `\\\\`."],
  InvalidUnicode: ["a `\\u` escape is incomplete", "Give it four hex digits."],
};

/** Any other stray token may be a secret whose quotes were forgotten. */
const SAFE_TO_QUOTE = /^(?:true|false|null|none|nil|undefined|nan|-?infinity|\W{1,3})$/i;

export function syntaxFault(text: string, code: ParseErrorCode, offset: number, length: number): FileFault {
  const fault = (what: string, help: string, at = offset) =>
    new FileFault("file/syntax", `This is not valid JSON: ${what}.`, help, at);
  const token = text.slice(offset, offset + length);
  const before = text.slice(0, offset).trimEnd();
  if (/^[}\]]/.test(token) && before.endsWith(","))
    return fault("there is a comma after the last item", "Remove the trailing comma.", before.length - 1);
  if (/^['‘’“”]/.test(token))
    return fault("text needs straight double quotes", `Replace ${quote(token.charAt(0))} with \`"\`.`);
  const known = MISTAKES[printParseErrorCode(code)];
  if (known) return fault(...known);
  if (/^\s/.test(token))
    return fault("there is a special space character here, such as a no-break space", "Replace it with a plain space.");
  return fault(
    `${SAFE_TO_QUOTE.test(token) ? quote(token) : "a bare word or number"} is not expected here`,
    "Put text and keys in double quotes; the only bare words are `true`, `false` and `null`.",
  );
}

export const parser: Parser = {
  parse(text) {
    const open: Set<string>[] = [];
    const enter = (offset: number): void => {
      if (open.push(new Set()) > LIMITS.depth) throw tooDeep(offset);
    };
    visit(
      text,
      {
        onObjectBegin: enter,
        onArrayBegin: enter,
        onObjectEnd: () => void open.pop(),
        onArrayEnd: () => void open.pop(),
        onObjectProperty(key, offset) {
          if (open.at(-1)?.has(key)) throw duplicateKey(quote(key), offset);
          open.at(-1)?.add(key);
        },
        onError(code, offset, length) {
          throw syntaxFault(text, code, offset, length);
        },
      },
      { disallowComments: true },
    );
    try {
      return [JSON.parse(text) as Json];
    } catch {
      throw new FileFault(
        "file/syntax",
        "This is not valid JSON.",
        "Look for a special space character outside the strings.",
      );
    }
  },

  salvage(text) {
    try {
      return [JSON.parse(text) as Json];
    } catch {
      return [];
    }
  },

  locator: jsonLocator,
};
