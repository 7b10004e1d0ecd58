import { asList, asText, isObject, type JsonObject } from "../../model/json.js";
import { countKeys } from "../detecting.js";

type Keys = JsonObject | ReadonlySet<string>;

/** These keys mark a binding, a command or a receipt, which have a `capability_id` but are not classes. */
const USES_A_CLASS = ["resource", "command_id", "receipt_id"];
const CONTRACT = ["verb", "resource_kinds", "input_schema", "output_schema"];
const REGISTRY = ["capabilities", "capability_count", "spec_version"];

/** Other formats use `capability_id` and `title` too, so those two suffice only if the id is an OpenMHS id. */
export function isClass(keys: Keys, hasOwnId: boolean): boolean {
  const has = (...names: string[]) => countKeys(keys, names) > 0;
  if (has(...USES_A_CLASS)) return false;
  if (!has("capability_id")) return has("resource_kinds") && countKeys(keys, CONTRACT) >= 3;
  if (hasOwnId) return has("verb", "title", "resource_kinds");
  return has("resource_kinds") || countKeys(keys, CONTRACT) >= 3;
}

export const holdsClass = (data: JsonObject): boolean =>
  isClass(data, /^(?:x-)?cap\./i.test(asText(data.capability_id) ?? ""));

export const isMarkedRegistry = (keys: Keys): boolean =>
  countKeys(keys, ["mhs_capabilities"]) > 0 && countKeys(keys, REGISTRY) > 0;

export const isRegistry = (document: JsonObject): boolean =>
  (isMarkedRegistry(document) && !isObject(document.mhs_capabilities)) ||
  (countKeys(document, REGISTRY) === REGISTRY.length &&
    asList(document.capabilities).some((entry) => isObject(entry) && holdsClass(entry)));
