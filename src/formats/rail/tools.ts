import { member, type Json, type JsonObject } from "../../model/json.js";
import { absenceOf, isNone } from "./prose/none.js";
import { isPlaceholder } from "./prose/placeholder.js";

export const VERBS = ["read", "propose", "execute"] as const;
export type Verb = (typeof VERBS)[number];

const NO_TOOLS = absenceOf("(?:(?:read|propose|execute|execution) )?(?:tools?|actions?), execution, proposals");

export const toolScope = (data: JsonObject, verb: Verb): Json | undefined => member(data.tool_scope, verb);

export const saysNoTools = (scope: Json | undefined): boolean => isNone(scope, NO_TOOLS);

/** A placeholder, or a value that is no text, neither lists tools nor says that there are none. */
export const listsTools = (scope: Json | undefined): scope is string =>
  typeof scope === "string" && scope.trim() !== "" && !saysNoTools(scope) && !isPlaceholder(scope);
