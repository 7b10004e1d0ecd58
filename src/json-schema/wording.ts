import type { ErrorObject } from "ajv";
import { asList, asObject, asText, asTexts, isObject, type Json } from "../model/json.js";
import type { Fault } from "../model/rule.js";
import { nearest } from "../text/nearest.js";
import { fieldName, listOf, plural, quote, quoteAll } from "../text/words.js";
import { withReason } from "./conditions.js";

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "`true` or `false`",
  array: "a list",
  object: "an object",
  null: "`null`",
};

const kindOf = (value: Json): string =>
  value === null
    ? "empty (`null`)"
    : Array.isArray(value)
      ? "a list"
      : isObject(value)
        ? "an object"
        : `${typeof value === "string" ? "the text " : ""}${quote(value)}`;

const FORMATS = new Map([
  ["uri", "a whole address, such as `https://example.com/page`"],
  ["email", "an email address, such as `team@example.com`"],
  ["date", "a date, such as `2027-03-01`"],
  ["date-time", "a date and time with its zone, such as `2027-03-01T12:00:00Z`"],
]);

const typeNames = (types: string[]): string[] =>
  types.filter((type) => type !== "null" || types.length === 1).map((type) => TYPE_NAMES[type] ?? type);

/** Whether a lone value could be an item of the list that was wanted. An item behind a `$ref` is most often an object. */
function couldBeItem(value: Json, items: Json | undefined): boolean {
  const { type, $ref } = asObject(items);
  if ($ref !== undefined) return isObject(value);
  return [type ?? "string"].flat().includes(typeof value === "number" && type === "integer" ? type : typeof value);
}

function typeFault(field: string, error: ErrorObject, value: Json, expected?: string): Pick<Fault, "message" | "help"> {
  const types = [error.schema as string | string[]].flat();
  if (types.includes("string") && (typeof value === "number" || typeof value === "boolean"))
    return {
      message: (typed) =>
        `${field} must be text, but ${quote(typed)} without quotes is read as ${typeof value === "number" ? `the number ${value}` : "a boolean"}.`,
      help: (typed) => `Put it in quotes: ${quote(`"${typed}"`)}.`,
    };
  const wanted = expected ?? listOf(typeNames(types), "or");
  const message = `${field} must be ${wanted}, but is ${kindOf(value)}.`;
  const text = typeof value === "string" ? value.trim().toLowerCase() : "";
  if (types.includes("boolean") && /^(?:true|false|yes|no|on|off)$/.test(text))
    return { message, help: `Write ${quote(/^(?:true|yes|on)$/.test(text))}, without quotes.` };
  if (types.some((type) => type === "number" || type === "integer") && /^-?\d+(?:\.\d+)?$/.test(text))
    return { message, help: `Write ${quote(text)}, without quotes.` };
  if (value === null) return { message, help: "Give it a value, or leave the field out if it is optional." };
  if (types.includes("array") && couldBeItem(value, asObject(error.parentSchema).items))
    return { message, help: `Put it in a list: ${quote([value])}.` };
  return { message, help: `Replace it with ${wanted}.` };
}

const COMPARISONS: Record<string, string> = {
  minimum: "at least",
  maximum: "at most",
  exclusiveMinimum: "more than",
  exclusiveMaximum: "less than",
  multipleOf: "a multiple of",
};
const SIZES: Record<string, [unit: string, size: (value: Json) => number]> = {
  Length: ["character", (value) => [...(asText(value) ?? "")].length],
  Items: ["item", (value) => asList(value).length],
  Properties: ["field", (value) => Object.keys(asObject(value)).length],
};

const bansValues = (rule: Json): boolean => ["const", "enum", "pattern"].some((key) => key in asObject(rule));

/** What is wrong and what to do, as the rest of a sentence that starts with the field. */
function complaint({ keyword, schema, params }: ErrorObject, value: Json, expected?: string): [string, string] {
  const rule = schema as Json;
  const comparison = COMPARISONS[keyword];
  if (comparison)
    return [
      `must be ${comparison} ${quote(rule)}, but is ${quote(value)}`,
      `Use a number that is ${comparison} ${quote(rule)}.`,
    ];
  const size = /^m(?:in|ax)/.test(keyword) ? SIZES[keyword.slice(3)] : undefined;
  if (size) {
    const [unit, sizeOf] = size;
    const bound = `${keyword.startsWith("min") ? "at least" : "at most"} ${plural(Number(rule), unit)}`;
    return [sizeOf(value) === 0 ? "is empty" : `has ${plural(sizeOf(value), unit)}`, `Give it ${bound}.`];
  }
  if (expected)
    return [
      `must be ${expected}, but is ${typeof value === "string" ? quote(value) : kindOf(value)}`,
      `Write ${expected}.`,
    ];
  switch (keyword) {
    case "const":
      return [`must be ${quote(rule)}, but is ${quote(value)}`, `Write ${quote(rule)}.`];
    case "enum":
      return [
        `cannot be ${quote(value)}`,
        `Use ${listOf([...asList(rule).map((item) => quote(item)), ...typeNames(asTexts(params.otherTypes as Json))], "or")}.`,
      ];
    case "pattern":
      return [`is ${quote(value)}, which does not have the required form`, `Make it match ${quote(rule, 200)}.`];
    case "format":
      return [
        `is ${quote(value)}, which is not a valid ${quote(rule)}`,
        `Write ${FORMATS.get(asText(rule) ?? "") ?? `it in the format ${quote(rule)}`}.`,
      ];
    case "uniqueItems":
      return [`holds ${quote(asList(value)[params.i as number])} twice`, "Remove one of the two."];
    case "requiredOneOf":
      return [`needs ${quoteAll(asList(rule), "or")}`, "Add one of them."];
    case "oneOf": {
      const choices = asList(rule).map((choice) => asTexts(asObject(choice).required));
      const present = choices.flat().filter((key) => Object.hasOwn(asObject(value), key));
      if (params.passingSchemas && present.length > 1 && choices.every((keys) => keys.length === 1))
        return [`has ${quoteAll(present)}, which exclude each other`, "Keep one of them."];
      return [
        params.passingSchemas ? "fits several forms that exclude each other" : "fits none of the allowed forms",
        "Keep the fields of exactly one form.",
      ];
    }
    case "contains": {
      const item = asObject(rule).const;
      return item === undefined
        ? ["lacks a required item", `Add an item that meets ${quote(rule, 200)}.`]
        : [`lacks the item ${quote(item)}`, "Add it."];
    }
    case "not":
    case "false schema": {
      if (bansValues(rule)) return [`cannot be ${quote(value)}`, "Use another value."];
      const banned = asTexts(asObject(rule).required);
      return banned.length > 0
        ? [`cannot have ${quoteAll(banned)}`, "Remove it."]
        : ["is not allowed here", "Remove it."];
    }
    default:
      return [`breaks the schema's ${quote(keyword)} rule`, `Make it meet ${quote(rule, 200)}.`];
  }
}

/** The nearest choice. A media type loses its parameters, and a shared `application/` is no resemblance. */
function meantBy(typed: string, choices: string[]): string | undefined {
  const [, family, subtype] = /^([\w-]+\/)([^;]+)/.exec(typed) ?? [];
  if (family === undefined || subtype === undefined) return nearest(typed, choices);
  const relatives = choices.flatMap((choice) => (choice.startsWith(family) ? choice.slice(family.length) : []));
  if (relatives.length === 0) return nearest(family + subtype, choices);
  const meant = nearest(subtype, relatives);
  return meant && family + meant;
}

/** One Ajv error about one value, in plain words. */
export function describeError(error: ErrorObject, pointer: string, value: Json): Fault {
  const schema = asObject(error.parentSchema);
  const [expected, advice] = ["x-expected", "x-help"].map((key) => asText(schema[key]));
  const isKey = error.propertyName !== undefined;
  const field = pointer === "" ? "The document" : `${isKey ? "The key " : ""}${fieldName(pointer)}`;
  if (error.keyword === "type") return { pointer, ...typeFault(field, error, value, expected) };

  const [what, help] = complaint(error, value, expected);
  const choices = [...(error.keyword === "enum" ? asTexts(error.schema as Json) : []), ...asTexts(schema["x-suggest"])];
  const meant = typeof value === "string" || typeof value === "number" ? meantBy(String(value), choices) : undefined;
  const suggestion =
    meant === undefined || meant === value ? undefined : quote(typeof value === "string" ? meant : `"${meant}"`);
  const statement = `${field} ${isKey ? what.replace(/^is `[^`]*`, which /, "") : what}`;
  // A slip of the keyboard is wrong under any condition.
  const sentence = withReason(statement, suggestion ? { ...error, params: {} } : error);
  return {
    pointer,
    onKey: isKey || (error.keyword === "not" && !bansValues(error.schema as Json)) || error.keyword === "false schema",
    message: `${sentence}${suggestion ? ` Did you mean ${suggestion}?` : ""}`,
    help: suggestion ? `Write ${suggestion}.` : (advice ?? help),
  };
}
