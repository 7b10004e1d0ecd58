import { asObject, asText, asTexts, isWithin, member, type JsonObject } from "../../model/json.js";

/** The key under which a template's document holds what its values alone do not show. */
export const NOTES = "$template";

export type Notes = {
  /** By pointer, the `if`, `with` and `range` actions around each value, where they are not those of its parent. */
  conditions: Record<string, string>;
  /** Actions whose effect is not confined to one value, such as the definition of a variable. */
  loose: string[];
};

export function notesOf(document: JsonObject): Notes {
  const { conditions, loose } = asObject(document[NOTES]);
  return { conditions: asObject(conditions) as Notes["conditions"], loose: asTexts(loose) };
}

/** The actions that decide whether a value is rendered, or "" if it always is. */
export function conditionAt({ conditions }: Notes, pointer: string): string {
  for (let place = pointer; ; place = place.slice(0, Math.max(0, place.lastIndexOf("/")))) {
    const condition = asText(member(conditions, place));
    if (condition !== undefined || place === "") return condition ?? "";
  }
}

/** The notes on one value, with pointers that start at that value. */
export function notesWithin(notes: Notes, pointer: string): Notes {
  const inner = Object.entries(notes.conditions).filter(([place]) => isWithin(place, pointer));
  const conditions = Object.fromEntries(inner.map(([place, text]) => [place.slice(pointer.length), text]));
  return { conditions: { ...conditions, "": conditionAt(notes, pointer) }, loose: notes.loose };
}
