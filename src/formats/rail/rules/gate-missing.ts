import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { saysNoGate } from "../gate.js";
import { parseLevel, waitsForApproval } from "../level.js";
import { EXECUTES } from "../sample.js";

export const gateMissing: CardRule = {
  id: "rail/gate-missing",
  severity: "error",
  summary: "A rail with an action at L3 has a gate.",
  why: "L3 means that the agent executes after approval. With nobody to approve, it is L4 under another name.",
  examples: { bad: { card: { ...EXECUTES, "/gate": "None." } }, good: { card: EXECUTES } },
  *checkCard({ data }) {
    const level = parseLevel(data.level);
    if (level && waitsForApproval(level) && saysNoGate(data.gate))
      yield {
        pointer: "/gate",
        message: `At ${quote(level.text)} this rail executes after approval, but it has no gate.`,
        help: "Say who approves, on what evidence, and what happens on a timeout.",
      };
  },
};
