import type { Json } from "../model/json.js";
import { LIMITS } from "../model/limits.js";
import { withCommas } from "../text/words.js";
import { FileFault, pastLimit } from "./file-fault.js";

export const tooDeep = (offset?: number): FileFault =>
  pastLimit(`it nests more than ${LIMITS.depth} levels deep`, "Flatten it.", offset);

const tooMany = (): FileFault =>
  pastLimit(
    `it holds more than ${withCommas(LIMITS.values)} values, or more than ${LIMITS.fileBytes / 2 ** 20} MiB of text, with any aliases expanded`,
    "Split it, or repeat less through aliases.",
  );

const notJson = (what: string, help: string): FileFault =>
  new FileFault("file/syntax", `This file holds ${what}, which JSON cannot carry.`, help);

export interface Size {
  keys: number;
  /** Roughly the bytes of heap that the documents take. */
  weight: number;
}

/** Sizes up a parsed file, and throws if later stages could not safely walk it. */
export function measure(documents: readonly Json[]): Size {
  let paths = 0;
  let keys = 0;
  let values = 0;
  let characters = 0;
  const visitText = (text: string): void => {
    if ((characters += text.length) > LIMITS.fileBytes) throw tooMany();
    if (!text.isWellFormed())
      throw notJson("half of a surrogate pair", "Remove the lone `\\uD800`-`\\uDFFF` escape, or add its other half.");
  };
  const visit = (value: Json, depth: number, path: number): void => {
    if (++values > LIMITS.values) throw tooMany();
    if ((paths += path) > LIMITS.pathCharacters)
      throw pastLimit("it holds too many values under very long keys", "Shorten the keys.");
    if (typeof value === "string") visitText(value);
    else if (typeof value === "number") {
      if (!Number.isFinite(value)) throw notJson("an infinite number or NaN", "Write a finite number, or quote it.");
    } else if (typeof value === "object" && value !== null) {
      if (depth > LIMITS.depth) throw tooDeep();
      if (Array.isArray(value)) for (const item of value) visit(item, depth + 1, path);
      else
        for (const key in value) {
          keys++;
          visitText(key);
          visit(value[key] as Json, depth + 1, path + key.length);
        }
    }
  };
  for (const document of documents) visit(document, 1, 0);
  return { keys, weight: 2 * characters + 64 * values };
}
