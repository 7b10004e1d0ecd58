import type { ErrorObject } from "ajv";
import { groupBy, unique } from "../model/collections.js";
import { asList, asObject, asText, asTexts, isWithin, member, pointerTo, type JsonObject } from "../model/json.js";
import type { Fault } from "../model/rule.js";
import { nearest } from "../text/nearest.js";
import { fieldName, quote, quoteAll } from "../text/words.js";
import { withReason } from "./conditions.js";

const UNKNOWN_KEY = ["additionalProperties", "unevaluatedProperties"];
const MISSING_KEY = ["required", "dependentRequired", "dependencies"];

export const isAboutKeys = ({ keyword }: ErrorObject): boolean =>
  UNKNOWN_KEY.includes(keyword) || MISSING_KEY.includes(keyword);

export interface KeyFault extends Fault {
  /** For a key that nothing else in its object explains. */
  loose?: { problem: "missing" | "unknown"; name: string; parent: string };
}

const schemaOf = (error: ErrorObject): JsonObject => asObject(error.parentSchema);

function byKey(errors: ErrorObject[], keywords: string[]): Map<string, ErrorObject> {
  const keyOf = ({ params }: ErrorObject) =>
    (params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty) as string;
  return new Map(errors.filter(({ keyword }) => keywords.includes(keyword)).map((error) => [keyOf(error), error]));
}

const misspeltFault = (place: string, meant: string): Fault => ({
  pointer: place,
  onKey: true,
  message: `${fieldName(place)} is not a known field. Did you mean ${quote(meant)}?`,
  help: `Rename it to ${quote(meant)}.`,
});

const unknownFault = (parent: string, name: string, error: ErrorObject, unused: string[]): KeyFault => ({
  pointer: pointerTo(parent, name),
  onKey: true,
  message: `${fieldName(pointerTo(parent, name))} is not a known field.`,
  help:
    asText(schemaOf(error)["x-help"]) ??
    (unused.length > 0 ? `Remove it. Fields that may still be added here: ${quoteAll(unused)}.` : "Remove it."),
  loose: { problem: "unknown", name, parent },
});

function missingFault(parent: string, names: string[], error: ErrorObject): KeyFault {
  const [name = ""] = names;
  const field = asObject(member(schemaOf(error).properties, name));
  const choices = field.const === undefined ? asList(field.enum) : [field.const];
  const hint = asText(field.description) ?? (choices.length > 0 ? `It can be ${quoteAll(choices, "or")}.` : "");
  const fields = `required ${names.length > 1 ? "fields" : "field"} ${quoteAll(names)}`;
  const what = parent
    ? `${fieldName(parent)} lacks the ${fields}`
    : `The ${fields} ${names.length > 1 ? "are" : "is"} missing`;
  return {
    pointer: pointerTo(parent, name),
    message: withReason(what, error),
    help: names.length > 1 ? `Add ${quoteAll(names)}.` : `Add ${quote(name)}. ${hint}`.trim(),
    ...(names.length === 1 && { loose: { problem: "missing", name, parent } }),
  };
}

/** Faults of an object's keys. A misspelt key is both unknown and missing, and makes one fault. */
export function keyFaults(errors: ErrorObject[], pointer: string, object: JsonObject): KeyFault[] {
  const [missing, unknown] = [byKey(errors, MISSING_KEY), byKey(errors, UNKNOWN_KEY)];
  const declared = new Set(
    unique(errors.map(schemaOf)).flatMap(({ properties, required }) => [
      ...Object.keys(asObject(properties)),
      ...asTexts(required),
    ]),
  );
  const strays = new Set(Object.keys(object).filter((key) => !declared.has(key)));
  const faults: KeyFault[] = [];
  const misspelt = (key: string, meant: string): void => {
    missing.delete(meant);
    unknown.delete(key);
    strays.delete(key);
    faults.push(misspeltFault(pointerTo(pointer, key), meant));
  };

  // An open object has no unknown keys, but a stray key that resembles a missing one is still the mistake.
  for (const name of [...missing.keys()]) {
    const stray = nearest(name, strays);
    if (stray !== undefined) misspelt(stray, name);
  }
  const unused = [...declared].filter((name) => !Object.hasOwn(object, name));
  for (const [key, error] of unknown) {
    const meant = nearest(key, unused);
    if (meant !== undefined) misspelt(key, meant);
    else faults.push(unknownFault(pointer, key, error, unused));
  }
  // Fields that are missing for one stated reason are one mistake.
  const groups = groupBy(missing, ([name, error]) => asText(schemaOf(error)["x-reason"]) ?? pointerTo("", name));
  for (const group of groups.values())
    if (group[0])
      faults.push(
        missingFault(
          pointer,
          group.map(([name]) => name),
          group[0][1],
        ),
      );
  return faults;
}

/** A key at the wrong depth, as a slip of indentation leaves it, is unknown in one place and missing in another. */
export function mergeMisplaced(faults: KeyFault[]): Fault[] {
  const moved = new Map<KeyFault, KeyFault | undefined>();
  for (const [name, sameName] of groupBy(faults, ({ loose }) => loose?.name)) {
    const [a, b, ...more] = sameName;
    if (name === undefined || !a?.loose || !b?.loose || more.length > 0 || a.loose.problem === b.loose.problem)
      continue;
    if (!isWithin(a.loose.parent, b.loose.parent) && !isWithin(b.loose.parent, a.loose.parent)) continue;
    const [stray, home] = a.loose.problem === "unknown" ? [a, b] : [b, a];
    const where = home.loose?.parent ? `under ${fieldName(home.loose.parent)}` : "at the top level";
    moved.set(home, undefined).set(stray, {
      ...stray,
      message: `${fieldName(stray.pointer)} is in the wrong place: it belongs ${where}.`,
      help: `Move it ${home.loose?.parent ? where : "to the top level"}.`,
    });
  }
  return faults
    .flatMap((fault) => (moved.has(fault) ? (moved.get(fault) ?? []) : fault))
    .map(({ loose, ...fault }) => fault);
}
