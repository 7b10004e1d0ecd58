import type { Contents } from "../model/format.js";
import type { JsonObject } from "../model/json.js";

export const wholeDocument = (data: JsonObject): Contents => ({ cards: [{ data, at: "" }] });

/** How many of these keys a document, or the sketch of one, has. */
export const countKeys = (holder: JsonObject | ReadonlySet<string>, keys: readonly string[]): number =>
  keys.filter((key) => (holder instanceof Set ? holder.has(key) : Object.hasOwn(holder, key))).length;
