import { asList, isObject, pointerTo, valueAt, type JsonObject } from "../../model/json.js";
import { nearest } from "../../text/nearest.js";

/** A card never states its generation: the first has `skills` where later ones have `tags`. */
export const isSeed = (card: JsonObject): boolean =>
  card.tags === undefined && (card.skills !== undefined || nearest("skills", Object.keys(card)) !== undefined);

export const tagsKey = (card: JsonObject): "skills" | "tags" => (isSeed(card) ? "skills" : "tags");

/** The objects of the list at `pointer`, each with its own pointer. */
export function itemsAt(card: JsonObject, pointer: string): { item: JsonObject; pointer: string }[] {
  const items: { item: JsonObject; pointer: string }[] = [];
  asList(valueAt(card, pointer)).forEach(
    (item, index) => isObject(item) && items.push({ item, pointer: `${pointer}/${index}` }),
  );
  return items;
}

/** The items of a list that repeat an earlier item's `key`. Empty values are left to the schema. */
export function* repeats(card: JsonObject, list: string, key: string) {
  if (asList(valueAt(card, list)).length < 2) return;
  const first = new Map<string, string>();
  for (const { item, pointer } of itemsAt(card, list)) {
    const value = item[key];
    if (typeof value !== "string" || value === "") continue;
    const earlier = first.get(value);
    if (earlier === undefined) first.set(value, pointer);
    else yield { value, earlier, pointer: pointerTo(pointer, key) };
  }
}
