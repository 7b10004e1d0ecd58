import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { parseLevel } from "../level.js";

const HIGH_RISK = { "/risk": "high", "/tool_scope/execute": "pause_refunds" };

export const riskLevel: CardRule = {
  id: "rail/risk-level",
  severity: "error",
  summary: "A high-risk rail is at L4 only for one named action or scope.",
  why: "At L4 nobody sees an action before it happens, and a person should approve those of high impact (OWASP AISVS C9).",
  examples: {
    bad: { card: { ...HIGH_RISK, "/level": "L4" } },
    good: { card: { ...HIGH_RISK, "/level": "L2, L4 pause" } },
  },
  *checkCard({ data }) {
    const level = parseLevel(data.level);
    if (data.risk === "high" && level?.ceiling === 4)
      yield {
        pointer: "/level",
        message: `This rail is high-risk, and ${quote(level.text)} lets it act without approval.`,
        help: "Lower it to `L3`, or keep L4 for one named action or scope, as in `L3, L4 pause` or `L4 on routing only`.",
      };
  },
};
