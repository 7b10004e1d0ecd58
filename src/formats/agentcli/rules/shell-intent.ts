import { capitalise } from "../../../text/words.js";
import { get, sessionTargetOf, taskLabel } from "../manifest.js";
import { standardRule } from "../standard-rule.js";
import { EXPORT, REMIND } from "../sample.js";

export const shellIntent = standardRule({
  id: "agentcli/shell-intent",
  severity: "warning",
  summary: "A shell task does not count on `plan` or `read_only`.",
  why: "Those hold an agent back. A runtime may run the program in full all the same.",
  examples: {
    bad: { card: { [`${EXPORT}/intent`]: { read_only: true } } },
    good: { card: { [`${REMIND}/intent`]: { read_only: true } } },
  },
  *faults({ tasks }) {
    for (const task of tasks) {
      const restrained = get(task, "/intent/mode") === "plan" || get(task, "/intent/read_only") === true;
      if (restrained && !task.owner && sessionTargetOf(task) === "shell")
        yield {
          pointer: `${task.pointer}/intent`,
          onKey: true,
          message: `${capitalise(taskLabel(task))} runs a program, which its \`intent\` may not hold back.`,
          help: "Use the program's own dry-run flag, or a `contract` that limits it.",
        };
    }
  },
});
