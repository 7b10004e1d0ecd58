import type { ErrorObject } from "ajv";
import { groupBy, unique } from "../model/collections.js";
import {
  asList,
  asObject,
  asText,
  asTexts,
  isWithin,
  keysOf,
  member,
  pointerTo,
  valueAt,
  type Json,
  type JsonObject,
} from "../model/json.js";
import type { Fault } from "../model/rule.js";
import { nearest } from "../text/nearest.js";
import { fieldName, quote, quoteAll } from "../text/words.js";
import { chooseBranches } from "./branches.js";
import { describeError, subject } from "./wording.js";

/** An Ajv validator compiled with `allErrors` and `verbose`. */
export interface Validator {
  (data: unknown): boolean;
  errors?: ErrorObject[] | null;
}

const UNKNOWN_KEY = ["additionalProperties", "unevaluatedProperties"];
const MISSING_KEY = ["required", "dependentRequired", "dependencies"];
const param = (error: ErrorObject, ...names: string[]): string =>
  names.map((name) => asText(member(error.params as JsonObject, name))).find((text) => text !== undefined) ?? "";
const schemaOf = (error: ErrorObject): JsonObject => asObject(error.parentSchema);

/** Faults of an object's keys. A misspelt key is both unknown and missing, and makes one fault. */
function keyFaults(errors: ErrorObject[], pointer: string, object: JsonObject): Fault[] {
  const missing = new Map(
    errors
      .filter(({ keyword }) => MISSING_KEY.includes(keyword))
      .map((error) => [param(error, "missingProperty"), error]),
  );
  const unknown = new Map(
    errors
      .filter(({ keyword }) => UNKNOWN_KEY.includes(keyword))
      .map((error) => [param(error, "additionalProperty", "unevaluatedProperty"), error]),
  );
  const declared = unique(
    errors.flatMap((error) => [
      ...Object.keys(asObject(schemaOf(error).properties)),
      ...asTexts(schemaOf(error).required),
    ]),
  );
  const faults: Fault[] = [];
  const misspelt = (key: string, meant: string): void => {
    missing.delete(meant);
    unknown.delete(key);
    const place = pointerTo(pointer, key);
    faults.push({
      pointer: place,
      onKey: true,
      message: `${fieldName(place)} is not a known field. Did you mean ${quote(meant)}?`,
      help: `Rename it to ${quote(meant)}.`,
    });
  };

  // An open object has no unknown keys, but a stray key that resembles a missing one is still the mistake.
  for (const name of [...missing.keys()]) {
    const stray = nearest(
      name,
      Object.keys(object).filter(
        (key) => !declared.includes(key) && !faults.some((fault) => fault.pointer === pointerTo(pointer, key)),
      ),
    );
    if (stray !== undefined) misspelt(stray, name);
  }
  const unused = declared.filter((name) => !Object.hasOwn(object, name));
  for (const [key, error] of unknown) {
    const meant = nearest(key, unused);
    const place = pointerTo(pointer, key);
    if (meant !== undefined) misspelt(key, meant);
    else
      faults.push({
        pointer: place,
        onKey: true,
        message: `${fieldName(place)} is not a known field.`,
        help:
          asText(schemaOf(error)["x-help"]) ??
          (unused.length > 0 ? `Remove it. Fields that may still be added here: ${quoteAll(unused)}.` : "Remove it."),
      });
  }
  for (const [name, error] of missing) {
    const schema = schemaOf(error);
    const reason = asText(schema["x-reason"]);
    const field = asObject(member(schema.properties, name));
    const hint = asText(field.description) ?? (field.enum ? `It can be ${quoteAll(asList(field.enum), "or")}.` : "");
    faults.push({
      pointer: pointerTo(pointer, name),
      message: `${subject(pointer, "The required field", "lacks the required field")} ${quote(name)}${pointer ? "" : " is missing"}${reason ? `: ${reason}` : ""}.`,
      help: `Add ${quote(name)}. ${hint}`.trim(),
    });
  }
  return faults;
}

/** When one value breaks several keywords, the first of these says it best. */
const TELLING_FIRST = ["not", "false schema", "const", "enum", "type"];
const rank = ({ keyword }: ErrorObject): number =>
  TELLING_FIRST.includes(keyword) ? TELLING_FIRST.indexOf(keyword) : TELLING_FIRST.length;
const MOST_ERRORS = 2000;

/** Ajv's errors as one fault for each mistake. */
export function explainErrors(errors: readonly ErrorObject[], data: Json): Fault[] {
  // `if` and `propertyNames` only repeat that something inside them failed.
  const causes = chooseBranches(errors.slice(0, MOST_ERRORS)).filter(
    ({ keyword }) => keyword !== "if" && keyword !== "propertyNames",
  );
  const faults: Fault[] = [];
  const wrongAsAWhole: string[] = [];
  const placeOf = (error: ErrorObject): string =>
    error.propertyName === undefined ? error.instancePath : pointerTo(error.instancePath, error.propertyName);
  const groups = [...groupBy(causes, placeOf)].sort(([a], [b]) => keysOf(a).length - keysOf(b).length);

  for (const [pointer, group] of groups) {
    if (wrongAsAWhole.some((parent) => isWithin(pointer, parent))) continue;
    const aboutKeys = group.filter(({ keyword }) => UNKNOWN_KEY.includes(keyword) || MISSING_KEY.includes(keyword));
    const [first] = group.filter((error) => !aboutKeys.includes(error)).sort((a, b) => rank(a) - rank(b));
    const value = valueAt(data, pointer);
    if (first && rank(first) < TELLING_FIRST.length && !(first.keyword === "not" && pointer === ""))
      wrongAsAWhole.push(pointer);
    else if (aboutKeys.length > 0) faults.push(...keyFaults(aboutKeys, pointer, asObject(value)));
    // A misspelt key already explains why its object has too few or too many.
    if (first && !(aboutKeys.length > 0 && first.keyword.endsWith("Properties")))
      faults.push(describeError(first, pointer, first.propertyName ?? value ?? null));
  }
  return faults;
}

/**
 * Validates and explains. A schema can supply its own words:
 * `x-expected` (what a value must be), `x-reason` (why a condition applies), `x-help` (the fix) and
 * `x-suggest` (values to offer for a near miss).
 */
export const schemaFaults = (validate: Validator, data: Json): Fault[] =>
  validate(data) ? [] : explainErrors(validate.errors ?? [], data);
