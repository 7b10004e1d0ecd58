import type { CardRule } from "../../../model/rule.js";
import { capitalise } from "../../../text/words.js";
import { approvalOf } from "../inheritance.js";
import { manifestOf, taskLabel } from "../manifest.js";
import { REMIND } from "../sample.js";

export const approvesOnTimeout: CardRule = {
  id: "agentcli/approves-on-timeout",
  severity: "error",
  summary: "A gate rejects when nobody answers.",
  why: "A gate that opens by itself is only a delay, and it opens just when nobody is watching.",
  examples: {
    bad: { card: { [`${REMIND}/approval/auto`]: "approve" } },
    good: { card: { [`${REMIND}/approval/auto`]: "reject" } },
  },
  *checkCard({ data }) {
    for (const task of manifestOf(data).tasks) {
      const { required, auto, policy } = approvalOf(task);
      const forced = policy === "auto-approve";
      if (required && auto === "approve")
        yield {
          pointer: `${task.pointer}/approval/${forced ? "policy" : "auto"}`,
          message: `${capitalise(taskLabel(task))} asks for an approval, and runs anyway if nobody answers.`,
          help: forced ? "Set `policy` to `manual`." : "Set `auto` to `reject`.",
        };
    }
  },
};
