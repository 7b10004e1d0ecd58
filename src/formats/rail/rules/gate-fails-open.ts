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
  *checkCard({ data }) {
    const gate = gateOf(data);
    const help = "Say that on a timeout the request is rejected, expires, or goes to another approver.";
    if (data.x_on_timeout === "proceed")
      yield { pointer: "/x_on_timeout", message: "`x_on_timeout` lets a request through when nobody answers.", help };
    else if (gate === "foreign") {
      if (data.x_on_timeout === undefined)
        yield { skipped: "The gate does not read as English. Set `x_on_timeout` to have its timeout checked." };
    } else if (gate?.failsOpen)
      yield {
        pointer: "/gate",
        message: `The gate lets a request through when nobody answers: ${quote(gate.failsOpen, 160)}.`,
        help,
      };
  },
};
