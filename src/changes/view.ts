import { Placed, type View } from "../model/change-table.js";
import { remember } from "../model/collections.js";
import { canonical, isObject, pointerTo, type Json } from "../model/json.js";

/** Marks where in the card a value came from. Values inside it are placed relative to it. */
export const from = (pointer: string, value: View): View =>
  value === undefined ? undefined : new Placed(pointer, value);

const textOf = (value: Json): string => (typeof value === "string" ? value : canonical(value));

/**
 * A list whose items are matched by key, not by position. An item with no key is matched by its content,
 * and a repeated key gets a number, so no item is lost. Anything but a list is passed through.
 */
export function keyed(
  list: Json | undefined,
  pointer: string,
  key: string | ((item: Json) => Json | undefined),
  viewOf: (item: Json, pointer: string) => View = (item) => item,
): View {
  if (!Array.isArray(list)) return from(pointer, list);
  const seen = new Map<string, number>();
  const entries = list.map((item, index): [string, View] => {
    const name = textOf((typeof key === "function" ? key(item) : isObject(item) ? item[key] : undefined) ?? item);
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    const place = pointerTo(pointer, index);
    return [count === 1 ? name : `${name}\0${count}`, from(place, viewOf(item, place))];
  });
  return from(pointer, Object.fromEntries(entries));
}

/** A list in which order and repetition mean nothing. Anything but a list is passed through. */
export const setOf = (list: Json | undefined, pointer: string): View =>
  from(
    pointer,
    Array.isArray(list)
      ? Object.fromEntries(list.map((item, i) => [textOf(item), from(pointerTo(pointer, i), item)]))
      : list,
  );

const plainViews = new WeakMap<object, Json>();

/** A view as plain JSON. It is kept, since the differ asks again at every level on its way down. */
export function plain(view: View): Json | undefined {
  if (view instanceof Placed) return plain(view.value);
  if (view === undefined || view === null || typeof view !== "object" || Array.isArray(view)) return view;
  return remember(plainViews, view, () =>
    Object.fromEntries(
      Object.entries(view).flatMap(([key, child]) => {
        const value = plain(child);
        return value === undefined ? [] : [[key, value]];
      }),
    ),
  );
}
