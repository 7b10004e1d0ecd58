import type { Json } from "../../model/json.js";
import { absenceOf, isNone } from "./prose/none.js";

const NO_GATE = absenceOf(
  "(?:(?:human|manual) )?(?:gate|approvals?|approver|review|sign[ -]?off)(?: gate| step| process)?, human(?: in the loop)?",
  "ungated, not gated, (?:nobody|no[ -]one) (?:approves|reviews|signs off)(?: it| anything)?, approval is not",
);

export const saysNoGate = (gate: Json | undefined): boolean => isNone(gate, NO_GATE);
