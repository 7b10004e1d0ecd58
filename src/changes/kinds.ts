import { CAPABILITY_MOVES, GENERAL_KINDS, type ChangeKind } from "../model/change-kind.js";
import type { Format } from "../model/format.js";

/** Every kind that a change of this format's cards can be named by. */
export const kindsOf = ({ changes, capabilityKinds }: Format): Set<ChangeKind> =>
  new Set([
    ...GENERAL_KINDS,
    ...capabilityKinds.flatMap((kind) => CAPABILITY_MOVES.map((move) => `${kind}-${move}` as const)),
    ...changes.rows.flatMap(({ kind, formerly, otherKinds = [] }) => [kind ?? [], formerly ?? [], otherKinds].flat()),
  ]);
