import { asText } from "../../../model/json.js";
import { quote } from "../../../text/words.js";
import { get } from "../manifest.js";
import { didYouMean, standardRule } from "../standard-rule.js";
import { REMIND } from "../sample.js";

export const triggerParent = standardRule({
  id: "agentcli/trigger-parent",
  severity: "error",
  summary: "A trigger's parent is another task of the same workflow.",
  why: "A task that waits for itself, or for a task that does not exist, never runs.",
  examples: { bad: { card: { [`${REMIND}/trigger/parent`]: "exports" } }, good: { card: {} } },
  *faults({ workflows }) {
    for (const workflow of workflows) {
      const tasks = workflow.tasks.filter(({ owner }) => !owner);
      const ids = tasks.flatMap(({ id }) => id ?? []);
      const known = new Set(ids);
      for (const task of tasks) {
        const parent = asText(get(task, "/trigger/parent"));
        if (!parent || (parent !== task.id && known.has(parent))) continue;
        yield {
          pointer: `${task.pointer}/trigger/parent`,
          message:
            parent === task.id
              ? `Task ${quote(parent)} is its own parent.`
              : `This workflow has no task ${quote(parent)}.${didYouMean(parent, ids)}`,
          help: "Name another task of this workflow. A failure handler cannot be a parent.",
          // The parent may be the task whose id is missing or repeated.
          follows: parent !== task.id && known.size < tasks.length,
        };
      }
    }
  },
});
