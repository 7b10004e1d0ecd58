import { compareSchemas, type SchemaChange } from "../../../json-schema/compatibility/index.js";
import type { ChangeRow, Delta, Judgement } from "../../../model/change-table.js";
import { isObject, valueAt } from "../../../model/json.js";
import type { Authority } from "../../../model/report.js";
import type { SchemaName } from "../fields.js";
import { isSound, isMalformedAt } from "../embedded.js";

/** The `x-mhs-` keywords are annotations to JSON Schema, but say what a value means. */
function meaningOf({ keyword, pointer }: SchemaChange, { base }: Delta): Judgement | undefined {
  if (!keyword.startsWith("x-mhs-") || keyword === "x-mhs-open") return undefined;
  if (keyword !== "x-mhs-unit") return { kind: "meaning-changed", impact: "breaking", authority: "unknown" };
  // Stating a unit for the first time changes no value.
  const isFirst =
    valueAt(base.data, pointer) === undefined &&
    valueAt(base.data, pointer.slice(0, -keyword.length) + "type") !== undefined;
  return { kind: "unit-changed", impact: isFirst ? "additive" : "breaking", authority: "unknown" };
}

function inputAuthority({ kind, effect }: SchemaChange): Authority {
  if (["property-added", "default-changed", "type-changed", "type-narrowed"].includes(kind)) return "unknown";
  return ({ narrowed: "narrows", loosened: "widens", annotation: "same", undecided: "unknown" } as const)[effect];
}

function judgeOutput({ kind, field }: SchemaChange): Judgement {
  // An opened object may hold more outputs, and adding outputs breaks nobody.
  if (kind === "object-opened") return { impact: "additive", authority: field === "" ? "widens" : "same" };
  return { authority: "same" };
}

const judgeSchema =
  (name: SchemaName, direction: "input" | "output") =>
  (delta: Delta): Judgement[] =>
    compareSchemas(delta.before, delta.after, direction, `/${name}`).map((change) => ({
      ...change,
      // Repairing a malformed keyword breaks nobody: no endpoint could load the schema.
      ...(isMalformedAt(delta.base.data, name, change.pointer) && { impact: "additive" }),
      kind: `${direction}-${change.kind}`,
      ...(meaningOf(change, delta) ??
        (direction === "input" ? { authority: inputAuthority(change) } : judgeOutput(change))),
    }));

/** A schema that is broken at the head is refused for that, and asks for no new major as well. */
const isComparable =
  (name: SchemaName) =>
  ({ base, head }: Delta) =>
    isObject(base.data[name]) && isObject(head.data[name]) && (isSound(head.data, name) || !isSound(base.data, name));

export const schemaRows: ChangeRow[] = [
  {
    at: "/input_schema",
    when: isComparable("input_schema"),
    kind: "input-changed",
    edit: "The input, [compared by meaning](../embedded-schemas.md). Removed, made required or tightened: breaking, narrows. Type, unit or other `x-mhs-` meaning changed: breaking, unknown. Relaxed or opened: additive, widens. Optional field added, a default changed or a first unit given: additive, unknown",
    impact: "varies",
    authority: "varies",
    judge: judgeSchema("input_schema", "input"),
  },
  {
    at: "/output_schema",
    when: isComparable("output_schema"),
    kind: "output-changed",
    edit: "The output, compared by meaning. Removed, retyped or loosened: breaking. Added or narrowed: additive. Unit changed: breaking, unknown. Root opened: additive, widens",
    impact: "varies",
    authority: "varies",
    judge: judgeSchema("output_schema", "output"),
  },
];
