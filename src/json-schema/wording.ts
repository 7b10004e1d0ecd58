import type { ErrorObject } from "ajv";
import { asList, asObject, asText, asTexts, isObject, type Json } from "../model/json.js";
import type { Fault } from "../model/rule.js";
import { nearest } from "../text/nearest.js";
import { fieldName, listOf, plural, quote, quoteAll } from "../text/words.js";

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "`true` or `false`",
  array: "a list",
  object: "an object",
  null: "`null`",
};

/** The start of a sentence about a field, which reads differently at the root. */
export const subject = (pointer: string, atRoot: string, verb: string): string =>
  pointer === "" ? atRoot : `${fieldName(pointer)} ${verb}`;

const kindOf = (value: Json): string =>
  value === null
    ? "empty (`null`)"
    : Array.isArray(value)
      ? "a list"
      : isObject(value)
        ? "an object"
        : `${typeof value === "string" ? "the text " : ""}${quote(value)}`;

function typeFault(field: string, types: string[], value: Json, expected?: string): Pick<Fault, "message" | "help"> {
  if (types.includes("string") && (typeof value === "number" || typeof value === "boolean"))
    return {
      message: (typed) =>
        `${field} must be text, but ${quote(typed)} without quotes is read as ${typeof value === "number" ? `the number ${value}` : "a boolean"}.`,
      help: (typed) => `Put it in quotes: ${quote(`"${typed}"`)}.`,
    };
  const wanted =
    expected ??
    listOf(
      types.filter((type) => type !== "null" || types.length === 1).map((type) => TYPE_NAMES[type] ?? type),
      "or",
    );
  const message = `${field} must be ${wanted}, but is ${kindOf(value)}.`;
  const text = typeof value === "string" ? value.trim().toLowerCase() : "";
  if (types.includes("boolean") && /^(?:true|false|yes|no|on|off)$/.test(text))
    return { message, help: `Write ${quote(/^(?:true|yes|on)$/.test(text))}, without quotes.` };
  if (types.some((type) => type === "number" || type === "integer") && /^-?\d+(?:\.\d+)?$/.test(text))
    return { message, help: `Write ${quote(text)}, without quotes.` };
  if (value === null) return { message, help: "Give it a value, or leave the field out if it is optional." };
  if (types.includes("array")) return { message, help: `Put it in a list: ${quote([value])}.` };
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
      return [`cannot be ${quote(value)}`, `Use ${quoteAll(asList(rule), "or")}.`];
    case "pattern":
      return [`is ${quote(value)}, which does not have the required form`, `Make it match ${quote(rule, 200)}.`];
    case "format":
      return [
        `is ${quote(value)}, which is not a valid ${quote(rule)}`,
        rule === "uri" ? "Write a whole address, such as `https://example.com/page`." : `Write a ${quote(rule)}.`,
      ];
    case "uniqueItems":
      return [`holds ${quote(asList(value)[params.i as number])} twice`, "Remove one of the two."];
    case "requiredOneOf":
      return [`needs ${quoteAll(asList(rule), "or")}`, "Add one of them."];
    case "oneOf":
      return [
        params.passingSchemas ? "fits several forms that exclude each other" : "fits none of the allowed forms",
        "Keep the fields of exactly one form.",
      ];
    case "contains":
      return ["lacks a required item", `Add an item that meets ${quote(rule, 200)}.`];
    case "not":
    case "false schema": {
      const banned = asTexts(asObject(rule).required);
      return banned.length > 0
        ? [`cannot have ${quoteAll(banned)}`, "Remove it."]
        : ["is not allowed here", "Remove it."];
    }
    default:
      return [`breaks the schema's ${quote(keyword)} rule`, `Make it meet ${quote(rule, 200)}.`];
  }
}

/** One Ajv error about one value, in plain words. */
export function describeError(error: ErrorObject, pointer: string, value: Json): Fault {
  const schema = asObject(error.parentSchema);
  const [expected, reason, advice] = ["x-expected", "x-reason", "x-help"].map((key) => asText(schema[key]));
  const isKey = error.propertyName !== undefined;
  const field = pointer === "" ? "The document" : `${isKey ? "The key " : ""}${fieldName(pointer)}`;
  if (error.keyword === "type")
    return { pointer, ...typeFault(field, [error.schema as string | string[]].flat(), value, expected) };

  const [what, help] = complaint(error, value, expected);
  const choices = [...(error.keyword === "enum" ? asTexts(error.schema as Json) : []), ...asTexts(schema["x-suggest"])];
  const meant = typeof value === "string" || typeof value === "number" ? nearest(String(value), choices) : undefined;
  const suggestion =
    meant === undefined || meant === value ? undefined : quote(typeof value === "string" ? meant : `"${meant}"`);
  return {
    pointer,
    onKey: isKey || error.keyword === "not" || error.keyword === "false schema",
    message: `${field} ${what}${reason ? `: ${reason}` : ""}.${suggestion ? ` Did you mean ${suggestion}?` : ""}`,
    help: suggestion ? `Write ${suggestion}.` : (advice ?? help),
  };
}
