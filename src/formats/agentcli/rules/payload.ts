import { capitalise, quote } from "../../../text/words.js";
import { get, sessionTargetOf, taskLabel, type Task } from "../manifest.js";
import { isMisspelt, standardRule, type StandardFault } from "../standard-rule.js";
import { EXPORT } from "../sample.js";

const SHELL = { what: "runs a program", needs: "shell", refuses: "prompt", other: "`main` or `isolated`" };
const AGENT = { what: "runs an agent", needs: "prompt", refuses: "shell", other: "`shell`" };

function* faultsOf(task: Task): Generator<StandardFault> {
  const target = sessionTargetOf(task);
  const { what, needs, refuses, other } = target === "shell" ? SHELL : AGENT;
  const fault = (path: string, complaint: string, help: string, follows = false): StandardFault => ({
    pointer: task.pointer + path,
    message: `${capitalise(taskLabel(task))} ${what}, so it ${complaint}.`,
    help,
    // Without a valid target, it is not known whether the task needs a `prompt` or a `shell`.
    follows: follows || (target !== "shell" && target !== "main" && target !== "isolated"),
  });
  const hasOther = get(task, `/${refuses}`) !== undefined;
  if (hasOther) {
    const help = `Use ${quote(needs)} alone, or set \`target.session_target\` to ${other}.`;
    yield { ...fault(`/${refuses}`, `cannot have a ${quote(refuses)}`, help), onKey: true };
  }
  if (get(task, `/${needs}`) === undefined) {
    const misspelt = task.manifest.strict && isMisspelt(task.data, needs, refuses);
    const help = needs === "shell" ? "Add `shell` with its `program`." : "Add `prompt`, saying what the agent must do.";
    yield fault(`/${needs}`, `needs a ${quote(needs)}`, help, hasOther || misspelt || "command" in task.data);
  }
  const kind = get(task, "/target/payload_kind");
  if (kind !== undefined && (kind === "shellCommand") !== (target === "shell"))
    yield fault(
      "/target/payload_kind",
      `cannot have the payload kind ${quote(kind)}`,
      "Remove `payload_kind`.",
      hasOther,
    );
}

export const payload = standardRule({
  id: "agentcli/payload",
  severity: "error",
  summary: "A shell task has `shell` and no `prompt`; any other task has `prompt` and no `shell`.",
  why: "A runtime would drop the payload that does not fit the target, and a reviewer would have read the wrong one.",
  examples: { bad: { card: { [`${EXPORT}/prompt`]: "Export the invoices." } }, good: { card: {} } },
  *faults({ tasks }) {
    for (const task of tasks) yield* faultsOf(task);
  },
});
