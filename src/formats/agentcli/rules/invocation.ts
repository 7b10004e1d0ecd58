import { isObject } from "../../../model/json.js";
import { capitalise } from "../../../text/words.js";
import { get, taskLabel } from "../manifest.js";
import { isMisspelt, standardRule } from "../standard-rule.js";
import { REMIND } from "../sample.js";

export const invocation = standardRule({
  id: "agentcli/invocation",
  severity: "error",
  summary: "A task has either a schedule or a trigger.",
  why: "With neither it never starts, and with both a runtime would have to guess.",
  examples: { bad: { card: { [`${REMIND}/schedule`]: { cron: "0 9 * * 1" } } }, good: { card: {} } },
  *faults({ tasks, strict }) {
    for (const task of tasks) {
      const given = [get(task, "/schedule"), get(task, "/trigger")].filter((value) => value !== undefined);
      if (task.owner || given.length === 1 || !given.every((value) => isObject(value))) continue;
      const both = given.length === 2;
      yield {
        pointer: task.pointer,
        message: `${capitalise(taskLabel(task))} has ${both ? "both a `schedule` and" : "neither a `schedule` nor"} a \`trigger\`.`,
        help: both
          ? "Keep one of the two."
          : "Add a `schedule` to run it by the clock, or a `trigger` to run it after another task.",
        follows: strict && !both && isMisspelt(task.data, "schedule", "trigger"),
      };
    }
  },
});
