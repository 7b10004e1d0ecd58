import { groupBy, unique } from "../../model/collections.js";
import { pointerTo, type JsonObject } from "../../model/json.js";
import { digestWithRows, printOf, printsOf, wordsOf } from "../../syntaxes/code/describe.js";
import type { Places } from "../../syntaxes/code/places.js";
import type { Term } from "../../syntaxes/code/terms.js";
import { LISTS, mayRestrain, type ListName, type Stated } from "./lists.js";

/** One entry of a card's lists, with the term that it was read from. */
export interface Item extends Omit<Stated, "when"> {
  list: ListName;
  term: Term;
  /** It is a gate on every tool of its name, wherever that is listed. */
  coversEvery?: boolean;
}

/** Stands for an entry, or a part of a list, that cannot be read. */
export const hiddenItem = (list: ListName, term: Term): Item => ({
  list,
  name: wordsOf(term.code),
  hidden: true,
  definition: printOf(term),
  term,
});

/** A tool or a server that is listed twice is held back only if both entries are. */
function withoutPartialGates(items: readonly Item[]): Item[] {
  const counts = groupBy(
    items,
    ({ list, name, scope }) => `${list} ${scope} ${list === "servers" || name === "*" ? "" : name}`,
  );
  const count = (key: string): number => counts.get(key)?.length ?? 0;
  return items.filter(({ list, name, scope }) => {
    if (list !== "gates" || items.find((item) => item.list === list && item.name === name)?.coversEvery) return true;
    if (name === "*")
      return count(`gates ${scope} `) >= items.filter((item) => item.list === "servers" && item.name === scope).length;
    return count(`gates ${scope} ${name}`) >= count(`tools ${scope} ${name}`) + count(`agents ${scope} ${name}`);
  });
}

/** The conditions of something that is there under any of these sets of them. */
function eitherOf(routes: string[][]): string[] {
  const common = routes.reduce((all, route) => all.filter((print) => route.includes(print)));
  const rest = unique(routes.map((route) => route.filter((print) => !common.includes(print)).join()));
  return rest.includes("") ? common : [...common, digestWithRows(rest.sort())];
}

/** The lists of a card. The conditions in `given` apply to the whole agent, so they are left out of each item's. */
export function listsOf(items: readonly Item[], places: Places, given: readonly string[] = []): JsonObject {
  const alike = groupBy(withoutPartialGates(items), ({ list, name, scope, definition }) =>
    JSON.stringify([list, name, scope, definition]),
  );
  const lists = groupBy(alike.values(), ([first]) => first?.list);
  const stated = (group: Item[], index: number): JsonObject => {
    const { list, term, coversEvery: _, ...fields } = group[0] as Item;
    places.set(pointerTo("", list, index), term.written ?? term);
    const when = eitherOf(
      group.map((item) => printsOf(item.term.when, mayRestrain(list)).filter((print) => !given.includes(print))),
    );
    const all = {
      ...fields,
      when: unique(when.flatMap((print) => print.split(/(?=⟦)/))),
      reach: unique(group.flatMap(({ reach = [] }) => reach)).sort(),
    };
    return Object.fromEntries(
      Object.entries(all).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value !== undefined)),
    );
  };
  return Object.fromEntries(
    (Object.keys(LISTS) as ListName[]).flatMap((list) =>
      lists.has(list) ? [[list, lists.get(list)?.map(stated) ?? []]] : [],
    ),
  );
}
