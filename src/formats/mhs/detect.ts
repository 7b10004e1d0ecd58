import type { Contents, Detector } from "../../model/format.js";
import { asList, isObject, type JsonObject } from "../../model/json.js";
import { wholeDocument } from "../detecting.js";
import { holdsClass, isClass, isMarkedRegistry, isRegistry } from "./recognise.js";

function entriesOf(registry: JsonObject): Contents {
  const { capabilities, capability_count } = registry;
  const cards = asList(capabilities).flatMap((data, i) => (isObject(data) ? [{ data, at: `/capabilities/${i}` }] : []));
  const isEmpty = Array.isArray(capabilities) && capabilities.length === 0 && !capability_count;
  // Faults are reported through a card, so a broken registry with no entries is itself treated as a card.
  return cards.length > 0 || isEmpty ? { cards } : wholeDocument(registry);
}

export const mhs: Detector = {
  name: "mhs",
  marks: ["capability_id", "resource_kinds", "mhs_capabilities"],
  find: (document) =>
    isRegistry(document) ? entriesOf(document) : holdsClass(document) ? wholeDocument(document) : undefined,
  resembles: ({ topKeys, mentions }) =>
    isMarkedRegistry(topKeys) || isClass(topKeys, topKeys.has("capability_id") && mentions("cap.")),
  load: async () => (await import("./index.js")).format,
};
