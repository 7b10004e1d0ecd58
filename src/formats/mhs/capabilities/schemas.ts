import { compareSchemas, type SchemaChange } from "../../../json-schema/compatibility/index.js";
import type { Held } from "../../../model/capability.js";
import type { Part } from "../../../model/part.js";
import { asObject, isObject, valueAt, type JsonObject } from "../../../model/json.js";
import type { Authority } from "../../../model/report.js";
import { isMalformedAt, isSound } from "../embedded.js";
import type { SchemaName } from "../fields.js";

/** The detail is a class that holds only this schema, so that pointers into the class lead into it too. */
export const schemaHeld = (data: JsonObject, name: SchemaName): Held => ({
  kind: "guard",
  name,
  detail: { [name]: data[name] ?? null },
  pointer: `/${name}`,
});

/** A schema that the branch breaks is refused for that, so it is not compared and asks for no new major as well. */
export const isComparable = (base: JsonObject, head: JsonObject, name: SchemaName): boolean =>
  isObject(base[name]) && isObject(head[name]) && (isSound(head, name) || !isSound(base, name));

/** JSON Schema takes the `x-mhs-` keywords for annotations, but they say what a value means. */
function meaningOf({ keyword, pointer }: SchemaChange, base: JsonObject): Partial<Part> | undefined {
  if (!keyword.startsWith("x-mhs-") || keyword === "x-mhs-open") return undefined;
  if (keyword !== "x-mhs-unit") return { kind: "meaning-changed", impact: "breaking", authority: "unknown" };
  // Stating a unit for the first time changes no value.
  const isFirst =
    valueAt(base, pointer) === undefined && valueAt(base, pointer.slice(0, -keyword.length) + "type") !== undefined;
  return { kind: "unit-changed", impact: isFirst ? "additive" : "breaking", authority: "unknown" };
}

/** An object that invites other fields still takes a removed one, and now without its bounds. */
function isStillAccepted(property: string, head: JsonObject): boolean {
  const { additionalProperties, patternProperties } = asObject(
    valueAt(head, property.split("/").slice(0, -2).join("/")),
  );
  return Boolean(additionalProperties) || patternProperties !== undefined;
}

function inputAuthority({ kind, effect, pointer }: SchemaChange, head: JsonObject): Authority {
  if (["property-added", "default-changed", "type-changed", "type-narrowed"].includes(kind)) return "unknown";
  if (kind === "property-removed" && isStillAccepted(pointer, head)) return "unknown";
  return ({ narrowed: "narrows", loosened: "widens", annotation: "same", undecided: "unknown" } as const)[effect];
}

/** Each difference between two versions of one schema. The change table reports one that cannot be compared. */
export function schemaParts(before: Held, after: Held, name: SchemaName): Part[] {
  const [base, head] = [asObject(before.detail), asObject(after.detail)];
  if (!isComparable(base, head, name)) return [];
  const direction = name === "input_schema" ? "input" : "output";
  return compareSchemas(base[name], head[name], direction, after.pointer).map((change): Part => {
    const { kind, field, pointer, message, impact } = change;
    const opensOutput = direction === "output" && kind === "object-opened";
    return {
      at: pointer.slice(after.pointer.length),
      ...(field !== "" && { name: field, scope: name }),
      kind: `${direction}-${kind}`,
      message,
      // More outputs break nobody. Nor does repairing a keyword, since no endpoint could load the schema before.
      impact: opensOutput || isMalformedAt(base, name, pointer) ? "additive" : impact,
      authority: direction === "input" ? inputAuthority(change, head) : opensOutput && field === "" ? "widens" : "same",
      ...meaningOf(change, base),
    };
  });
}
