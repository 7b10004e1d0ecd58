import { groupBy } from "../../model/collections.js";
import type { PlanTask, PlanWorkflow, Schedule, Trigger } from "../plan.js";

/** A task at its place in a run. */
export interface Turn {
  task: PlanTask;
  parent?: Turn;
  trigger?: Trigger;
  children: Turn[];
  /** The seconds of delay between the scheduled task and this one. */
  readyAfter: number;
}

/** What one schedule sets off: its task, and all that may follow, in the order in which they would be queued. */
export interface Run {
  root: PlanTask;
  schedule: Schedule;
  turns: Turn[];
}

export const labelOf = ({ source }: PlanTask): string => `${source.workflow_id}/${source.task_id}`;

/** A disabled or rejected task stops its branch. */
export const canRun = ({ enabled, approval }: PlanTask): boolean => enabled && approval.policy !== "auto-reject";

export function runsOf({ tasks }: PlanWorkflow): Run[] {
  const childrenOf = groupBy(tasks.filter(canRun), (task) => task.parent_compiled_id);
  return (childrenOf.get(null) ?? []).map((root) => {
    const turns: Turn[] = [{ task: root, children: [], readyAfter: 0 }];
    // The list grows while it is walked, which makes it a queue.
    for (const parent of turns)
      for (const task of childrenOf.get(parent.task.id) ?? []) {
        const trigger = task.invocation as Trigger;
        const turn = { task, parent, trigger, children: [], readyAfter: parent.readyAfter + trigger.delay_s };
        parent.children.push(turn);
        turns.push(turn);
      }
    return { root, schedule: root.invocation as Schedule, turns: turns.sort((a, b) => a.readyAfter - b.readyAfter) };
  });
}

/** The longest that a task can take over all its attempts, in seconds; undefined if it has no timeout. */
export const longestWork = ({ runtime: { timeout_ms }, reliability, verify }: PlanTask): number | undefined =>
  timeout_ms === null
    ? undefined
    : (reliability.max_retries + 1) * (timeout_ms / 1000 + (verify?.timeout_seconds ?? 0));

/** GitHub stops a job on its own runners after six hours. */
export const LONGEST_JOB_MINUTES = 360;
const SET_UP_MINUTES = 10;

export const jobMinutes = (seconds: number): number => Math.ceil(seconds / 60) + SET_UP_MINUTES;
