import type { Fault } from "../model/rule.js";

/** Tells whether a fault lies at or inside the place of one of these schema faults. There may be thousands of each. */
export function explainedBy(schemaFaults: readonly Fault[]): (fault: Fault) => boolean {
  const broken = new Set(schemaFaults.flatMap(({ pointer, inDocument }) => (inDocument ? [] : pointer)));
  const isBroken = (pointer: string): boolean =>
    pointer !== "" && (broken.has(pointer) || isBroken(pointer.slice(0, Math.max(0, pointer.lastIndexOf("/")))));
  return ({ pointer, inDocument }) => !inDocument && isBroken(pointer);
}
