import { remember } from "../../model/collections.js";
import type { JsonObject } from "../../model/json.js";

/** Works something out once for each card, however many differences or capabilities ask for it. */
export function perCard<T>(compute: (card: JsonObject) => T): (card: JsonObject) => T {
  const known = new WeakMap<JsonObject, T>();
  return (card) => remember(known, card, () => compute(card));
}
