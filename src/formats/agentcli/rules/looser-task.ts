import { isWithin } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { capitalise } from "../../../text/words.js";
import { describeLoosening, loosenings } from "../loosening.js";
import { manifestOf, taskLabel } from "../manifest.js";
import { REMIND } from "../sample.js";

export const looserTask: CardRule = {
  id: "agentcli/looser-task",
  severity: "warning",
  summary: "A task keeps within its workflow's contract and `max_autonomy`.",
  why: "A workflow's contract reads like a ceiling, but it is only a default that any task can override.",
  examples: {
    bad: { card: { [`${REMIND}/contract`]: { network: "unrestricted" } } },
    good: { card: { [`${REMIND}/contract`]: { network: "none" } } },
  },
  *checkCard({ data }) {
    for (const task of manifestOf(data).tasks) {
      if (!task.data.contract && !task.data.identity) continue;
      for (const loosening of loosenings(task, task.workflow)) {
        const { own } = loosening;
        yield {
          // What the task does not set itself comes from the profile that it names.
          pointer: own && isWithin(own.pointer, task.pointer) ? own.pointer : `${task.pointer}/identity/ref`,
          message: `${capitalise(taskLabel(task))} ${describeLoosening(loosening, "its workflow")}.`,
          help: "Remove the override, or loosen the workflow and tighten the tasks that need less.",
        };
      }
    }
  },
};
