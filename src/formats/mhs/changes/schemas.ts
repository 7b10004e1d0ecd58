import { sameSchema } from "../../../json-schema/compatibility/index.js";
import { SCHEMA_KINDS } from "../../../model/change-kind.js";
import type { ChangeRow } from "../../../model/change-table.js";
import { isComparable } from "../capabilities/schemas.js";

/** The comparison of a schema's parts gives each such edit its kind, impact and authority. */
const byParts = (direction: "input" | "output"): Omit<ChangeRow, "edit"> => ({
  at: `/${direction}_schema`,
  when: ({ base, head }) => isComparable(base.data, head.data, `${direction}_schema`),
  kind: `${direction}-changed`,
  otherKinds: ["meaning-changed", "unit-changed", ...SCHEMA_KINDS.map((kind) => `${direction}-${kind}` as const)],
  impact: "varies",
  authority: "varies",
  judge: ({ before, after }) => (sameSchema(before, after) ? [] : {}),
});

export const schemaRows: ChangeRow[] = [
  {
    ...byParts("input"),
    edit: "The input, [compared by meaning](../embedded-schemas.md). Removed, made required or tightened: breaking, narrows. Type, unit or other `x-mhs-` meaning changed: breaking, unknown. Relaxed or opened: additive, widens. Optional field added, a default changed or a first unit given: additive, unknown",
  },
  {
    ...byParts("output"),
    edit: "The output, compared by meaning. Removed, retyped or loosened: breaking. Added or narrowed: additive. Unit changed: breaking, unknown. Root opened: additive, widens",
  },
];
