import type { Json, JsonObject } from "../model/json.js";

/** Unlike an assignment, this treats the key `__proto__` like any other. */
export function setMember(object: JsonObject, key: string, value: Json): void {
  Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}
