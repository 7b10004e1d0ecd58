import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { gateOf, isTimeoutOutcome } from "../gate.js";
import { parseLevel, waitsForApproval } from "../level.js";
import type { Trouble } from "../prose/hints.js";
import { toSymbols } from "../prose/vocabulary.js";
import { EXECUTES } from "../sample.js";
import { namesAt } from "./self-approval.js";

const DOUBTS: Record<Trouble, string> = {
  requester: "may let the requester approve",
  machine: "may let a program approve in place of a person",
  silence: "may let a request through when nobody answers",
  skipped: "may let some actions through without approval",
  unread: "has a sentence that names no approval, and may be a way round it",
};
const FIELDS = "`x_requester`, `x_approver` and `x_on_timeout` (`reject`, `expire` or `escalate`)";

export const gateUnclear: CardRule = {
  id: "rail/gate-unclear",
  severity: "warning",
  summary: "The gate gives no hint of a way round it, and at L3 it names a person who approves.",
  why: "No pattern reads all of English, so a gate that only hints at trouble is left for a person to read.",
  examples: {
    bad: { card: { ...EXECUTES, "/gate": "A second model reviews each refund. On timeout it is dropped." } },
    good: { card: EXECUTES },
  },
  *checkCard({ data }) {
    if (data.x_on_timeout !== undefined && !isTimeoutOutcome(data.x_on_timeout))
      yield {
        pointer: "/x_on_timeout",
        message: `${quote(data.x_on_timeout)} is not a known outcome of a timeout.`,
        help: "Write `reject`, `expire` or `escalate`.",
      };
    const [level, gate] = [parseLevel(data.level), gateOf(data)];
    if (typeof gate !== "object" || gate.selfApproval || gate.failsOpen) return;
    const hasApprover = namesAt(data, "x_approver").length > 0;
    const waits = level && waitsForApproval(level);
    // At L4 some actions are meant to skip the gate. The fields settle a sentence that gives no hint either way.
    const excused: Partial<Record<Trouble, boolean>> = {
      skipped: level?.highest === 4,
      unread: !waits || (hasApprover && !!data.x_on_timeout),
    };
    const hint = gate.hints.find(({ trouble }) => !excused[trouble]);
    const namesNobody = waits && !gate.namesHumanApprover && !hasApprover;
    if (hint && !(namesNobody && hint.trouble === "unread"))
      yield {
        pointer: "/gate",
        message: `The gate ${DOUBTS[hint.trouble]}: ${quote(hint.sentence, 160)}.`,
        help: `Say which person approves each action and what a timeout does, and set ${FIELDS}.`,
      };
    else if (namesNobody)
      yield {
        pointer: "/gate",
        message: `The gate names no person who approves: ${quote(data.gate, 160)}.`,
        help: `Name the role that approves, or set ${FIELDS}.`,
      };
    for (const { name, pointer } of namesAt(data, "x_approver"))
      if (/^(?!.*HUMAN$).*MACHINE/.test(toSymbols(name.slice(0, 200), [])))
        yield { pointer, message: `The approver ${quote(name)} may be a program.`, help: "Name the role of a person." };
  },
};
