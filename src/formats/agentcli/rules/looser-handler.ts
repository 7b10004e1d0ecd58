import type { CardRule } from "../../../model/rule.js";
import { capitalise, fieldName } from "../../../text/words.js";
import { describeLoosening, loosenings } from "../loosening.js";
import { manifestOf, taskLabel } from "../manifest.js";
import { EXPORT } from "../sample.js";

const offline = { [`${EXPORT}/contract`]: { network: "none" } };
const handler = { prompt: "Say why the export failed." };

export const looserHandler: CardRule = {
  id: "agentcli/looser-handler",
  severity: "warning",
  summary: "A failure handler is held as tightly as its task.",
  why: "A handler inherits from the workflow and not from its task, so a task could shed its limits by failing.",
  examples: {
    bad: { card: { ...offline, [`${EXPORT}/on_failure`]: handler } },
    good: { card: { ...offline, [`${EXPORT}/on_failure`]: { ...handler, contract: { network: "none" } } } },
  },
  *checkCard({ data }) {
    for (const task of manifestOf(data).tasks) {
      // A task with no limits of its own is only as tight as its workflow.
      if (!task.owner?.data.contract && !task.owner?.data.identity) continue;
      const reported = new Set(loosenings(task, task.workflow).map(({ path }) => path));
      for (const loosening of loosenings(task, task.owner))
        if (!reported.has(loosening.path))
          yield {
            pointer: task.pointer + loosening.path,
            message: `${capitalise(taskLabel(task))} ${describeLoosening(loosening, "its task")}.`,
            help: `Repeat the task's ${fieldName(loosening.path)} in \`on_failure\`.`,
          };
    }
  },
};
