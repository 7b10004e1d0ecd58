import type { ErrorObject } from "ajv";
import { asObject, asText, asTexts, isWithin, member, type Json } from "../model/json.js";
import { listOf, quote } from "../text/words.js";

/** The facts that made an `if` hold or fail. Only a condition on plain fields can be put into words. */
function factsOf({ parentSchema, params, data }: ErrorObject): string | undefined {
  const { properties, required, type, ...more } = asObject(asObject(parentSchema).if);
  if (Object.keys(more).length > 0) return undefined;
  const tested = asObject(properties);
  const names = [...new Set([...Object.keys(tested), ...asTexts(required)])];
  if (names.length === 0 || names.length > 3 || (params.failingKeyword === "else" && names.length > 1))
    return undefined;
  const facts = names.map((name) => {
    const value = member(data as Json, name);
    if (value === undefined) return `${quote(name)} is absent`;
    if (!Object.hasOwn(tested, name)) return `${quote(name)} is present`;
    const test = asObject(tested[name]);
    return "const" in test || "enum" in test ? `${quote(name)} is ${quote(value)}` : undefined;
  });
  return facts.every((fact) => fact !== undefined) ? listOf(facts) : undefined;
}

/** Notes on each error of a `then` or an `else` why that part applied. Ajv reports the `if` right after them. */
export function withConditions(errors: readonly ErrorObject[]): ErrorObject[] {
  const noted = [...errors];
  errors.forEach((condition, index) => {
    const because = condition.keyword === "if" ? factsOf(condition) : undefined;
    if (because === undefined) return;
    const part = condition.schemaPath.replace(/if$/, condition.params.failingKeyword as string);
    for (let before = index - 1; before >= 0; before--) {
      const error = noted[before];
      if (!error || !isWithin(error.schemaPath, part) || !isWithin(error.instancePath, condition.instancePath)) break;
      noted[before] = { ...error, params: { because, ...error.params } };
    }
  });
  return noted;
}

/** A sentence about an error, with the schema's own reason or else the condition that applied. */
export function withReason(sentence: string, { parentSchema, params }: ErrorObject): string {
  const reason = asText(asObject(parentSchema)["x-reason"]);
  if (reason !== undefined) return `${sentence}: ${reason}.`;
  const { because, property } = params as { because?: string; property?: string };
  const condition = property === undefined ? because : `${quote(property)} is present`;
  return condition === undefined ? `${sentence}.` : `Since ${condition}, ${sentence.replace(/^The /, "the ")}.`;
}
