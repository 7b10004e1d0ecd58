import type { CardRule } from "../../../model/rule.js";
import { isConfigure } from "../id.js";
import { riskOf } from "../settings.js";

export const hazards: CardRule = {
  id: "mhs/hazards",
  severity: "error",
  summary: "A class above R0 names its hazards.",
  why: "They are what an operator weighs before allowing the action (CAP-011).",
  examples: { bad: { card: { "/hazards": [] } }, good: { card: { "/hazards": [], "/risk_class": "R0" } } },
  *checkCard({ data }) {
    const [risk, listed] = [riskOf(data) ?? "R0", data.hazards ?? []];
    if (risk === "R0" || isConfigure(data) || !Array.isArray(listed)) return;
    if (listed.every((hazard) => typeof hazard === "string" && ["", "none"].includes(hazard.trim().toLowerCase())))
      yield {
        pointer: "/hazards",
        message: `The class is ${risk} and names no hazard.`,
        help: "List in `hazards` what could go wrong, even if the limits prevent it.",
      };
  },
};
