import { capabilitiesOf } from "../../../capabilities/held.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";

const APPROVAL = "/spec/declarative/tools/0/mcpServer/requireApproval/0";

export const unlistedApproval: CardRule = {
  id: "kagent/unlisted-approval",
  severity: "warning",
  summary: "Each name in `requireApproval` is a tool that the agent has.",
  why: "A misspelt name holds nothing back, and the tool that was meant runs without asking.",
  examples: { bad: { card: { [APPROVAL]: "restart_pods" } }, good: { card: { [APPROVAL]: "restart_pod" } } },
  *checkCard(card) {
    const all = capabilitiesOf(card);
    for (const { kind, name, opaque, restrains, pointer } of all)
      if (kind === "gate" && !opaque && restrains && !all.some(restrains))
        yield {
          pointer,
          message: `Approval is required for ${quote(name)}, which is not among this agent's tools.`,
          help: "Spell it as in `toolNames`, or remove it.",
        };
  },
};
