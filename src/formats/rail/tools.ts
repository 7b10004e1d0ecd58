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

/** Whether the text says "none" and nothing more. A remark after it could name another way to act. */
export const isBareNone = (scope: Json | undefined): boolean =>
  typeof scope === "string" && /^(?:none|n\/a|nothing|no tools)\.?$/i.test(scope.trim());
