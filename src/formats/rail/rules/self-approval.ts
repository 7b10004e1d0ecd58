import { pointerTo, type JsonObject } from "../../../model/json.js";
import type { CardRule, Fault } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { agentNamesOf, gateOf } from "../gate.js";
import { isNone } from "../prose/none.js";
import { bareName } from "../../../text/prose/phrases.js";
import { isPlaceholder } from "../../../text/prose/placeholder.js";

/** The names under a key that holds one name or a list. */
export function namesAt(data: JsonObject, key: string): { name: string; bare: string; pointer: string }[] {
  const value = data[key];
  return (Array.isArray(value) ? value : [value]).flatMap((name, i) => {
    if (typeof name !== "string" || isPlaceholder(name) || isNone(name) || bareName(name) === "") return [];
    return { name, bare: bareName(name), pointer: Array.isArray(value) ? pointerTo("", key, i) : `/${key}` };
  });
}

function namedFault(data: JsonObject): Fault | undefined {
  if (data.x_approver === undefined) return undefined;
  const requesters = new Set(["requester", ...namesAt(data, "x_requester").map(({ bare }) => bare)]);
  const agent = new Set(["agent", "agent itself", ...agentNamesOf(data).map(bareName)]);
  const found = namesAt(data, "x_approver").find(({ bare }) => requesters.has(bare) || agent.has(bare));
  return (
    found && {
      pointer: found.pointer,
      message: `The approver ${quote(found.name)} is ${requesters.has(found.bare) ? "also the requester" : "the agent itself"}.`,
      help: "Leave in `x_approver` only people who do not make the request.",
    }
  );
}

export const selfApproval: CardRule = {
  id: "rail/self-approval",
  severity: "error",
  summary: "Neither the requester nor the agent approves.",
  why: "A gate is a second pair of eyes only if they are somebody else's (separation of duties, NIST SP 800-53 AC-5).",
  examples: {
    bad: { card: { "/gate": "The requester approves each refund. On timeout it is dropped." } },
    good: {
      card: { "/gate": "A shift lead other than the requester approves each refund. On timeout it is dropped." },
    },
  },
  *checkCard({ data }) {
    const named = namedFault(data);
    if (named) {
      yield named;
      return;
    }
    const gate = gateOf(data);
    const namesBothSides = namesAt(data, "x_requester").length > 0 && namesAt(data, "x_approver").length > 0;
    if (gate === "foreign") {
      if (!namesBothSides)
        yield {
          skipped:
            "The gate does not read as English. Set `x_requester` and `x_approver` to have the approver checked.",
        };
      return;
    }
    if (gate?.selfApproval)
      yield {
        pointer: "/gate",
        message: `The gate lets ${gate.selfApproval.party} approve: ${quote(gate.selfApproval.sentence, 160)}.`,
        help: "Give the approval to a person who did not make the request.",
      };
  },
};
