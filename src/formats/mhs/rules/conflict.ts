import { sameJson } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { fieldName, quote } from "../../../text/words.js";
import { settingsOf } from "../settings.js";

export const conflict: CardRule = {
  id: "mhs/conflict",
  severity: "warning",
  summary: "A risk, permit or concurrency that is given in two places is the same in both.",
  why: "Each may stand at the top level or under `safety` or `constraints`, and a host may read either.",
  examples: { bad: { card: { "/safety": { risk_class: "R0" } } }, good: { card: { "/safety": { risk_class: "R1" } } } },
  *checkCard({ data }) {
    for (const name of ["risk_class", "requires_permit", "concurrency"] as const) {
      const [top, nested] = settingsOf(data, name);
      if (top && nested && !sameJson(top.value, nested.value))
        yield {
          pointer: nested.pointer,
          message: `${fieldName(nested.pointer)} is ${quote(nested.value)}, but the top level says ${quote(top.value)}.`,
          help: "Keep one of the two.",
        };
    }
  },
};
