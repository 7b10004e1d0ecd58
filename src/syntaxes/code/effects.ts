import { remember } from "../../model/collections.js";
import { codeIn, type Code, type FunctionCode } from "./tree.js";
import type { Fn } from "./values.js";

const CHANGING_METHODS = /^(?:append|extend|insert|add|update|setdefault|push|unshift|splice)$/;

/** The last name in `f` or `a.f`. */
export const keyOf = (code: Code): string =>
  code.type === "name" ? code.name : code.type === "member" && code.key.type === "literal" ? `${code.key.value}` : "";

const rootOf = (target: Code): string => (target.type === "member" ? rootOf(target.object) : keyOf(target));

function changedBy(code: Code): string[] {
  if (code.type === "outer") return code.names;
  if (code.type === "extend") return [rootOf(code.target)];
  if (code.type === "assign") return !code.declares || code.target.type === "member" ? [rootOf(code.target)] : [];
  return code.type === "call" && CHANGING_METHODS.test(keyOf(code.callee)) ? [rootOf(code.callee)] : [];
}

const changedNames = new WeakMap<FunctionCode, string[]>();

/** Whether a function seems to change one of its module's variables. */
export const changesVariable = ({ code, scope }: Fn): boolean =>
  remember(changedNames, code, () => [...codeIn(code.body)].flatMap(changedBy)).some((name) =>
    scope.module.scope.fields.has(name),
  );
