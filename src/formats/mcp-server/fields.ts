import { from } from "../../changes/view.js";
import type { View } from "../../model/change-table.js";
import { asList, asObject, pointerTo, type Json } from "../../model/json.js";

/** A value with its place in the card. */
export interface Field {
  value: Json | undefined;
  pointer: string;
}

const camelCase = (key: string): string =>
  key.replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** An object's members by their present names. Older listings spell them in snake_case. */
export function membersOf({ value, pointer }: Field): Map<string, Field> {
  const object = asObject(value);
  return new Map(
    Object.entries(object).map(([key, child]) => [
      Object.hasOwn(object, camelCase(key)) ? key : camelCase(key),
      { value: child, pointer: pointerTo(pointer, key) },
    ]),
  );
}

export const memberOf = (parent: Field, key: string): Field =>
  membersOf(parent).get(key) ?? { value: undefined, pointer: pointerTo(parent.pointer, key) };

export const itemsOf = ({ value, pointer }: Field): Field[] =>
  asList(value).map((item, index) => ({ value: item, pointer: pointerTo(pointer, index) }));

/** The members that are not `known`, as a view. */
export const othersOf = (parent: Field, known: readonly string[]): Record<string, View> =>
  Object.fromEntries(
    [...membersOf(parent)].flatMap(([key, { value, pointer }]) =>
      known.includes(key) ? [] : [[key, from(pointer, value)]],
    ),
  );
