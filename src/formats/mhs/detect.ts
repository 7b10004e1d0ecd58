import type { Contents, Detector } from "../../model/format.js";
import { asList, asText, isObject, type JsonObject } from "../../model/json.js";
import { countKeys, wholeDocument } from "../detecting.js";

type Keys = JsonObject | ReadonlySet<string>;

/** A binding, a command and a receipt name a class too. */
const USES_A_CLASS = ["resource", "command_id", "receipt_id"];
const CONTRACT = ["verb", "resource_kinds", "input_schema", "output_schema"];
const REGISTRY = ["capabilities", "capability_count", "spec_version"];

/** `capability_id` and `title` alone could be anyone's, so they count only with an id of this format. */
function isClass(keys: Keys, hasOwnId: boolean): boolean {
  const has = (...names: string[]) => countKeys(keys, names) > 0;
  if (has(...USES_A_CLASS)) return false;
  if (!has("capability_id")) return has("resource_kinds") && countKeys(keys, CONTRACT) >= 3;
  if (hasOwnId) return has("verb", "title", "resource_kinds");
  return has("resource_kinds") || countKeys(keys, CONTRACT) >= 3;
}

const holdsClass = (data: JsonObject): boolean =>
  isClass(data, /^(?:x-)?cap\./i.test(asText(data.capability_id) ?? ""));

const isMarkedRegistry = (keys: Keys): boolean =>
  countKeys(keys, ["mhs_capabilities"]) > 0 && countKeys(keys, REGISTRY) > 0;

export const isRegistry = (document: JsonObject): boolean =>
  (isMarkedRegistry(document) && !isObject(document.mhs_capabilities)) ||
  (countKeys(document, REGISTRY) === REGISTRY.length &&
    asList(document.capabilities).some((entry) => isObject(entry) && holdsClass(entry)));

function entriesOf(registry: JsonObject): Contents {
  const { capabilities, capability_count } = registry;
  const cards = asList(capabilities).flatMap((data, i) => (isObject(data) ? [{ data, at: `/capabilities/${i}` }] : []));
  const isEmpty = Array.isArray(capabilities) && capabilities.length === 0 && !capability_count;
  // A registry's faults are reported through a card, so a broken one with no entries stands in for them.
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
