import { asText } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quoteAll } from "../../../text/words.js";
import { get, isScheduled, manifestOf, type Task, type Workflow } from "../manifest.js";
import { EXPORT } from "../sample.js";

/** Each task has one parent, so one walk up from each finds every cycle once. */
function* cyclesOf({ tasks }: Workflow): Generator<Task[]> {
  const byId = new Map(tasks.filter(({ owner, id }) => !owner && id).map((task) => [task.id, task]));
  const seen = new Set<Task>();
  for (const start of byId.values()) {
    const walk: Task[] = [];
    let task: Task | undefined = start;
    while (task && !seen.has(task)) {
      seen.add(task);
      walk.push(task);
      task = isScheduled(task) ? undefined : byId.get(asText(get(task, "/trigger/parent")));
    }
    if (task && walk.includes(task)) yield walk.slice(walk.indexOf(task));
  }
}

export const triggerCycle: CardRule = {
  id: "agentcli/trigger-cycle",
  severity: "warning",
  summary: "Triggers form no cycle.",
  why: "No schedule reaches a cycle, so its tasks, and all that follow them, never run.",
  examples: {
    bad: { card: { [`${EXPORT}/schedule`]: undefined, [`${EXPORT}/trigger`]: { parent: "remind", on: "complete" } } },
    good: { card: {} },
  },
  *checkCard({ data }) {
    for (const workflow of manifestOf(data).workflows)
      for (const cycle of cyclesOf(workflow))
        // `agentcli/trigger-parent` already reports a task that is its own parent.
        if (cycle[0] && cycle.length > 1)
          yield {
            pointer: `${cycle[0].pointer}/trigger/parent`,
            message: `The tasks ${quoteAll(cycle.map(({ id }) => id ?? "?"))} wait for each other, so none of them ever runs.`,
            help: "Give one of them a `schedule` in place of its `trigger`.",
          };
  },
};
