import type { ErrorObject } from "ajv";
import { groupBy } from "../model/collections.js";
import { asObject, asTexts, isObject, isWithin, keysOf, pointerTo, valueAt, type Json } from "../model/json.js";
import type { Fault } from "../model/rule.js";
import { chooseBranches } from "./branches.js";
import { withConditions } from "./conditions.js";
import { isAboutKeys, keyFaults, mergeMisplaced, type KeyFault } from "./keys.js";
import { describeError } from "./wording.js";

/** An Ajv validator compiled with `allErrors` and `verbose`. */
export interface Validator {
  (data: unknown): boolean;
  errors?: ErrorObject[] | null;
}

/** When one value breaks several keywords, the first of these says it best. */
const TELLING_FIRST = ["not", "false schema", "const", "enum", "type"];
const rank = ({ keyword }: ErrorObject): number =>
  TELLING_FIRST.includes(keyword) ? TELLING_FIRST.indexOf(keyword) : TELLING_FIRST.length;
const MOST_ERRORS = 2000;

/** `not: {required: [KEY]}` is about that key, and is shown there. */
function atBannedKey(error: ErrorObject): ErrorObject {
  const { required, ...more } = asObject(error.schema as Json);
  const [key, ...others] = asTexts(required);
  const speaksForItself = asObject(error.parentSchema)["x-expected"] !== undefined;
  if (error.keyword !== "not" || key === undefined || others.length + Object.keys(more).length > 0 || speaksForItself)
    return error;
  return isObject(error.data) ? { ...error, instancePath: pointerTo(error.instancePath, key), schema: {} } : error;
}

/** Ajv's errors as one fault for each mistake. */
export function explainErrors(errors: readonly ErrorObject[], data: Json): Fault[] {
  // `if` and `propertyNames` only repeat that something inside them failed.
  const causes = chooseBranches(withConditions(errors.slice(0, MOST_ERRORS))).filter(
    ({ keyword }) => keyword !== "if" && keyword !== "propertyNames",
  );
  const faults: KeyFault[] = [];
  const wrongAsAWhole: string[] = [];
  const placeOf = (error: ErrorObject): string =>
    error.propertyName === undefined ? error.instancePath : pointerTo(error.instancePath, error.propertyName);
  const groups = [...groupBy(causes.map(atBannedKey), placeOf)].sort(([a], [b]) => keysOf(a).length - keysOf(b).length);

  for (const [pointer, group] of groups) {
    if (wrongAsAWhole.some((parent) => isWithin(pointer, parent))) continue;
    const aboutKeys = group.filter(isAboutKeys);
    const [first] = group.filter((error) => !isAboutKeys(error)).sort((a, b) => rank(a) - rank(b));
    const value = valueAt(data, pointer);
    if (first && rank(first) < TELLING_FIRST.length && !(first.keyword === "not" && pointer === ""))
      wrongAsAWhole.push(pointer);
    else if (aboutKeys.length > 0) faults.push(...keyFaults(aboutKeys, pointer, asObject(value)));
    // A misspelt key already explains why its object has too few or too many.
    if (first && !(aboutKeys.length > 0 && first.keyword.endsWith("Properties")))
      faults.push(describeError(first, pointer, first.propertyName ?? value ?? null));
  }
  return mergeMisplaced(faults);
}

/**
 * Validates and explains. A schema can supply its own words:
 * `x-expected` (what a value must be), `x-reason` (why a condition applies), `x-help` (the fix) and
 * `x-suggest` (values to offer for a near miss).
 */
export const schemaFaults = (validate: Validator, data: Json): Fault[] =>
  validate(data) ? [] : explainErrors(validate.errors ?? [], data);
