import { capitalise } from "../../../text/words.js";
import { get, isScheduled, taskLabel } from "../manifest.js";
import { standardRule } from "../standard-rule.js";
import { EXPORT } from "../sample.js";

export const scheduledApproval = standardRule({
  id: "agentcli/scheduled-approval",
  severity: "warning",
  summary: "`approval.required` is set on triggered tasks, not on scheduled ones.",
  why: "A scheduled task would wait for a person at every tick, and not every runtime can hold it.",
  examples: { bad: { card: { [`${EXPORT}/approval`]: { required: true } } }, good: { card: {} } },
  *faults({ tasks }) {
    for (const task of tasks)
      if (get(task, "/approval/required") === true && isScheduled(task))
        yield {
          pointer: `${task.pointer}/approval/required`,
          message: `${capitalise(taskLabel(task))} is scheduled, and waits for an approval each time.`,
          help: "Move the risky step into a triggered task and gate that, or write `policy: manual` if this is meant.",
        };
  },
});
