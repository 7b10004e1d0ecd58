import { get, taskLabel } from "../manifest.js";
import { standardRule } from "../standard-rule.js";
import { REMIND } from "../sample.js";

export const approvalTwice = standardRule({
  id: "agentcli/approval-twice",
  severity: "warning",
  summary: "An approval is set by `policy` or by `required`, not by both.",
  why: "`policy` wins, so `required: false` beside it misleads a reader.",
  examples: { bad: { card: { [`${REMIND}/approval/required`]: false } }, good: { card: {} } },
  *faults({ tasks }) {
    for (const task of tasks)
      if (get(task, "/approval/policy") !== undefined && get(task, "/approval/required") !== undefined)
        yield {
          pointer: `${task.pointer}/approval/required`,
          standardPointer: `${task.pointer}/approval`,
          message: `The approval of ${taskLabel(task)} has both \`policy\` and \`required\`.`,
          help: "Remove `required`, and let `policy` say it.",
        };
  },
});
