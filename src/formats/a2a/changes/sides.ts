import type { Delta } from "../../../model/change-table.js";
import { remember } from "../../../model/collections.js";
import { asText, isObject, type JsonObject } from "../../../model/json.js";
import { skillsOf, type Located } from "../skills.js";

/** Works something out once for each card, however many differences ask for it. */
export function perCard<T>(compute: (card: JsonObject) => T): (card: JsonObject) => T {
  const known = new WeakMap<JsonObject, T>();
  return (card) => remember(known, card, () => compute(card));
}

/** Skills under their keys in the view, where a repeated id has a number. */
export const skillsByKey = perCard((card) => {
  const counts = new Map<string, number>();
  const skills = new Map<string, Located>();
  for (const skill of skillsOf(card)) {
    const id = asText(skill.fields.id);
    if (id === undefined) continue;
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    skills.set(count === 1 ? id : `${id}\0${count}`, skill);
  }
  return skills;
});

/** The skill that a difference is in, or else the card. */
export const holderOf = ({ keys }: Delta, card: JsonObject): Located =>
  keys[0] === "skills"
    ? (skillsByKey(card).get(keys[1] ?? "") ?? { fields: {}, pointer: "/skills" })
    : { fields: card, pointer: "" };

// A malformed item is text in the view, and counts as absent.
export const arrives = ({ before, after }: Delta): boolean => !isObject(before) && isObject(after);
export const leaves = ({ before, after }: Delta): boolean => isObject(before) && !isObject(after);
