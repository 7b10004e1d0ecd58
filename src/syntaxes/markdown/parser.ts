import { isObject, type Json, type JsonObject } from "../../model/json.js";
import type { Parser } from "../../model/syntax.js";
import { FileFault } from "../file-fault.js";
import { parser as yaml } from "../yaml/parser.js";
import { BODY } from "./body.js";

const FRONT_MATTER = /^(\s*---[ \t]*(?:\r\n?|\n)(?:[^]*?[\r\n])??)(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|$)/;
const ONE_LINE_FIELD = /^([\w-]+:[ \t]+)([^\s"'[{|>#].*?)[ \t]*$/gm;

function parsed(text: string): Json | FileFault {
  try {
    return yaml.parse(text)[0] ?? null;
  } catch (error) {
    if (error instanceof FileFault) return error;
    throw error;
  }
}

/**
 * The tools that read front matter accept `description: Use when: …`, which YAML does not. Such a value is masked by
 * one of the same length, so that every position stays right, and is then taken as it is typed.
 */
function readFields(header: string): { fields: Json; asYaml: string } {
  const strict = parsed(header);
  if (!(strict instanceof FileFault)) return { fields: strict, asYaml: header };
  const typed = new Map<string, string>();
  const asYaml = header.replace(ONE_LINE_FIELD, (line, start: string, value: string) => {
    if (!(parsed(line) instanceof FileFault)) return line;
    typed.set(start.slice(0, start.indexOf(":")), value);
    return (start + "x".repeat(value.length)).padEnd(line.length);
  });
  const lenient = parsed(asYaml);
  if (lenient instanceof FileFault) throw lenient;
  return { fields: isObject(lenient) ? { ...lenient, ...Object.fromEntries(typed) } : lenient, asYaml };
}

function read(text: string): { fields: JsonObject; asYaml: string; bodyStart: number } {
  const [whole, header] = FRONT_MATTER.exec(text) ?? [];
  if (whole === undefined || header === undefined) {
    if (/^\s*---[ \t]*[\r\n]+[\w-]+:/.test(text))
      throw new FileFault("file/syntax", "The front matter is never closed.", "End it with a line of `---`.");
    return { fields: {}, asYaml: "", bodyStart: 0 };
  }
  const { fields, asYaml } = readFields(header);
  if (fields !== null && !isObject(fields))
    throw new FileFault("file/syntax", "The front matter holds no fields.", "Write it as `key: value` lines.");
  return { fields: fields ?? {}, asYaml, bodyStart: whole.length };
}

export const parser: Parser = {
  parse(text) {
    const { fields, bodyStart } = read(text);
    return [{ ...fields, [BODY]: text.slice(bodyStart).replace(/\r\n?/g, "\n").trim() }];
  },

  locator(text) {
    const { asYaml, bodyStart } = read(text);
    const inHeader = yaml.locator(asYaml);
    const body = { value: { start: bodyStart, end: text.length }, exact: true, scalar: true };
    return (document, keys) => (keys[0] === BODY ? body : inHeader(document, keys));
  },
};
