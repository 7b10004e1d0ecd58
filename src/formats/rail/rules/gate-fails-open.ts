import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { gateOf } from "../gate.js";

export const gateFailsOpen: CardRule = {
  id: "rail/gate-fails-open",
  severity: "error",
  summary: "A request that nobody answers does not go ahead.",
  why: "A gate that opens on a timeout approves whatever arrives while the approver is away (OWASP AISVS C9).",
  examples: {
    bad: { card: { "/gate": "The shift lead approves. After four hours with no answer the refund goes ahead." } },
    good: { card: { "/gate": "The shift lead approves. After four hours with no answer the refund is dropped." } },
  },
  *check({ data }) {
    const gate = gateOf(data);
    if (gate === "foreign") yield { skipped: "The gate does not read as English, so its timeout was not checked." };
    if (gate === "foreign" || !gate?.failsOpen) return;
    const { plain, sentence } = gate.failsOpen;
    yield {
      pointer: "/gate",
      message: `The gate ${plain ? "lets" : "may let"} a request through when nobody answers: ${quote(sentence, 160)}.`,
      help: "Say that on a timeout the request is rejected, expires, or goes to another approver.",
      ...(!plain && { severity: "warning" }),
    };
  },
};
