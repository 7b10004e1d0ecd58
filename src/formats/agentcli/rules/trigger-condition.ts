import { quote } from "../../../text/words.js";
import { conditionFlaw } from "../condition.js";
import { setting } from "../inheritance.js";
import { standardRule } from "../standard-rule.js";
import { REMIND } from "../sample.js";

export const triggerCondition = standardRule({
  id: "agentcli/trigger-condition",
  severity: "error",
  summary: "A condition is `contains:` and some text, or `regex:` and a JavaScript regular expression.",
  why: "A runtime cannot tell whether to start a task whose condition it cannot read.",
  examples: {
    bad: { card: { [`${REMIND}/trigger/condition`]: "overdue" } },
    good: { card: { [`${REMIND}/trigger/condition`]: "contains:overdue" } },
  },
  *faults({ tasks }) {
    for (const task of tasks) {
      const condition = setting(task, "/trigger/condition");
      const flaw = typeof condition?.value === "string" && conditionFlaw(condition.value);
      if (flaw)
        yield {
          pointer: condition.pointer,
          message: `The condition ${quote(condition.value)} ${flaw}.`,
          help: "Write `contains:` and the text to look for in the parent's output, or `regex:` and a valid pattern.",
        };
    }
  },
});
