import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { gateOf, isTimeoutOutcome, saysNoGate } from "../gate.js";
import { parseLevel, waitsForApproval } from "../level.js";
import { EXECUTES } from "../sample.js";

const gateMissing: CardRule = {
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

const gateFailsOpen: CardRule = {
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

const gateTimeout: CardRule = {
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

export const GATE_RULES = [gateMissing, gateFailsOpen, gateTimeout];
