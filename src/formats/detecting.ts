import type { Contents } from "../model/format.js";
import type { JsonObject } from "../model/json.js";

export const wholeDocument = (data: JsonObject): Contents => ({ cards: [{ data, at: "" }] });

/** How many of these keys a document, or the sketch of one, has. */
export const countKeys = (holder: JsonObject | ReadonlySet<string>, keys: readonly string[]): number =>
  keys.filter((key) => (holder instanceof Set ? holder.has(key) : Object.hasOwn(holder, key))).length;

/** The mark for a key that is a common word. It does not match inside a package's name or a path, as lock files have them. */
export const asKey = (word: string): RegExp => new RegExp(`${word}(?<![\\w./@-]${word})(?![\\w./@-])`);
