import type { CardRule } from "../../../model/rule.js";
import { gateOf, isTimeoutOutcome } from "../gate.js";
import { parseLevel, waitsForApproval } from "../level.js";
import { EXECUTES } from "../sample.js";

export const gateTimeout: CardRule = {
  id: "rail/gate-timeout",
  severity: "warning",
  summary: "The gate of a rail at L3 says what happens when nobody answers.",
  why: "Some request will go unanswered. If the card does not decide what happens to it, the implementation will.",
  examples: {
    bad: { card: { ...EXECUTES, "/gate": "The shift lead approves each refund." } },
    good: { card: EXECUTES },
  },
  *checkCard({ data }) {
    const [level, gate] = [parseLevel(data.level), gateOf(data)];
    if (isTimeoutOutcome(data.x_on_timeout)) return;
    if (level && waitsForApproval(level) && typeof gate === "object" && !gate.speaksOfTime)
      yield {
        pointer: "/gate",
        message: "The gate does not say what happens when nobody answers.",
        help: "Add a sentence such as `After 24 hours with no answer, the request is rejected.`, or set `x_on_timeout` to `reject`, `expire` or `escalate`.",
      };
  },
};
