import { get } from "../manifest.js";
import { standardRule } from "../standard-rule.js";
import { REMIND } from "../sample.js";

export const contextLimit = standardRule({
  id: "agentcli/context-limit",
  severity: "warning",
  summary: "`context.limit` and `budgets.max_context_items` agree.",
  why: "They cap the same thing, and `context.limit` wins.",
  examples: {
    bad: { card: { [`${REMIND}/context`]: { limit: 20 }, [`${REMIND}/budgets`]: { max_context_items: 5 } } },
    good: { card: { [`${REMIND}/context`]: { limit: 20 } } },
  },
  *faults({ tasks }) {
    for (const task of tasks) {
      const [limit, budget] = [get(task, "/context/limit"), get(task, "/budgets/max_context_items")];
      if (typeof limit === "number" && typeof budget === "number" && limit !== budget)
        yield {
          pointer: `${task.pointer}/context/limit`,
          message: `\`context.limit\` is ${limit}, but \`budgets.max_context_items\` is ${budget}.`,
          help: "Keep one of the two.",
        };
    }
  },
});
