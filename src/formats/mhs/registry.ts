import type { Card } from "../../model/card.js";
import { remember } from "../../model/collections.js";
import { asList, isObject, type JsonObject } from "../../model/json.js";
import { isRegistry } from "./recognise.js";

/** The registry that holds the card, if any. */
export const registryOf = ({ at, document }: Card): JsonObject | undefined =>
  at !== "" || isRegistry(document) ? document : undefined;

const firstEntries = new WeakMap<JsonObject, JsonObject>();

/** A fault of a registry itself is reported through one card: its first entry. */
export function speaksForRegistry(card: Card): boolean {
  const registry = registryOf(card);
  if (!registry || card.at === "") return registry !== undefined;
  return card.data === remember(firstEntries, registry, () => asList(registry.capabilities).find(isObject) ?? {});
}

/** The first two numbers of a version, for comparing. */
export function compareLines(a: string, b: string): number {
  const [left = [], right = []] = [a, b].map((version) => version.split(".", 2).map((part) => parseInt(part, 10)));
  return (left[0] ?? 0) - (right[0] ?? 0) || (left[1] ?? 0) - (right[1] ?? 0);
}
