import { visit, type ParseOptions } from "jsonc-parser";
import type { Json, JsonObject } from "../../model/json.js";
import { LIMITS } from "../../model/limits.js";
import type { Parser } from "../../model/syntax.js";
import { jsonLocator } from "../json/locator.js";
import { syntaxFault } from "../json/parser.js";
import { tooDeep } from "../measure.js";
import { setMember } from "../set-member.js";

function parse(text: string, options: ParseOptions): Json[] {
  const documents: Json[] = [];
  const open: (Json[] | JsonObject)[] = [];
  let key = "";
  const add = (value: Json): void => {
    const parent = open.at(-1) ?? documents;
    if (Array.isArray(parent)) parent.push(value);
    else setMember(parent, key, value);
  };
  const enter = (value: Json[] | JsonObject, offset: number): void => {
    add(value);
    if (open.push(value) > LIMITS.depth) throw tooDeep(offset);
  };
  visit(
    text,
    {
      onObjectBegin: (offset) => enter({}, offset),
      onArrayBegin: (offset) => enter([], offset),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty: (name) => void (key = name),
      onLiteralValue: add,
      onError(code, offset, length) {
        throw syntaxFault(text, code, offset, length);
      },
    },
    options,
  );
  // A file in which everything is commented out sets nothing.
  return documents.length > 0 ? documents : [{}];
}

export const parserFor = (options: ParseOptions): Parser => ({
  parse: (text) => parse(text, options),
  locator: jsonLocator,
});
