import { CardwardenError } from "../model/errors.js";
import type { Json, JsonObject } from "../model/json.js";
import { quote, quoteAll } from "../text/words.js";

export type ErrorKind = "parse_error" | "unknown_command" | "invalid_argument" | "validation_error" | "internal_error";

/** A request that cannot be met, in the standard's terms. */
export class RequestError extends CardwardenError {
  constructor(
    readonly kind: ErrorKind,
    message: string,
    readonly details: JsonObject = {},
  ) {
    super(message);
  }

  get data(): JsonObject {
    return { code: this.kind, error_type: this.kind, ...this.details };
  }
}

/** The entry that a `target` parameter names. */
export function chooseTarget<T>(choices: Record<string, T>, target: Json): T {
  if (typeof target === "string" && Object.hasOwn(choices, target)) return choices[target] as T;
  const known = quoteAll(Object.keys(choices), "or");
  throw new RequestError("invalid_argument", `There is no target ${quote(target)}. Use ${known}.`);
}
