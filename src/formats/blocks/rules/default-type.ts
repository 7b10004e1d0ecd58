import { asObject, asText, isObject, pointerTo, type Json } from "../../../model/json.js";
import type { CardRule, Fault } from "../../../model/rule.js";
import { fieldName, quote } from "../../../text/words.js";
import { itemsAt } from "../fields.js";

const TYPES = new Map<string | undefined, (value: Json) => boolean>([
  ["string", (value) => typeof value === "string"],
  ["number", (value) => typeof value === "number"],
  ["integer", Number.isInteger],
  ["boolean", (value) => typeof value === "boolean"],
  ["object", isObject],
  ["array", Array.isArray],
  ["null", (value) => value === null],
]);

function* wrongDefaults(field: Json | undefined, pointer: string): Generator<Fault> {
  if (!isObject(field)) return;
  if (field.default !== undefined && TYPES.get(asText(field.type))?.(field.default) === false)
    yield {
      pointer: `${pointer}/default`,
      message: `The default of ${fieldName(pointer)} is ${quote(JSON.stringify(field.default))}, which is not of its type, ${quote(field.type)}.`,
      help: `Give it a default of type ${quote(field.type)}, or remove the default.`,
    };
  for (const [name, inner] of Object.entries(asObject(field.properties)))
    yield* wrongDefaults(inner, pointerTo(pointer, "properties", name));
  yield* wrongDefaults(field.items, `${pointer}/items`);
}

const hasDefault = (value: Json | undefined): boolean =>
  isObject(value) &&
  (value.default !== undefined ||
    hasDefault(value.items) ||
    Object.values(asObject(value.properties)).some(hasDefault));

const PASSES = "/io/inputs/0/schema/properties/passes/default";

export const defaultType: CardRule = {
  id: "blocks/default-type",
  severity: "warning",
  summary: "A form field's default has the field's type.",
  why: "The form starts out filled with its defaults, so a caller who leaves this one alone sends a value of the wrong type.",
  examples: { bad: { card: { [PASSES]: "2" } }, good: { card: { [PASSES]: 2 } } },
  *checkCard({ data }) {
    for (const { item, pointer } of itemsAt(data, "/io/inputs"))
      if (hasDefault(item.schema)) yield* wrongDefaults(item.schema, `${pointer}/schema`);
  },
};
