import { CardwardenError } from "../../model/errors.js";
import { quote } from "../../text/words.js";
import type { Plan, PlanTask } from "../plan.js";
import { originOf, signed, withLineFeeds } from "./ownership.js";
import { refusalsOf, type Refusal } from "./refusals.js";
import { canRun, labelOf, runsOf, type Run } from "./runs.js";
import { workflowOf } from "./workflow.js";

export interface ApplyOptions {
  /** Each is `NAME` for every gate, or `WORKFLOW/TASK=NAME` for one. */
  environments?: readonly string[];
  /** Also remove what was written for workflows that this plan does not have. */
  prune?: boolean;
}

/** A file of the workflows folder. It is created if it has no `before`, and removed if it has no `after`. */
export interface FileEdit {
  name: string;
  before?: string;
  after?: string;
}

export interface Application {
  /** If there is any, there are no edits. */
  refusals: Refusal[];
  edits: FileEdit[];
  notes: string[];
}

/** Linux limits one variable to 128 KiB, and a task's description is one. */
const LONGEST_LINE = 100_000;
const LARGEST_FILE = 500_000;

function environmentsOf(given: readonly string[], plan: Plan): (task: PlanTask) => string | undefined {
  const gated = new Set(
    plan.workflows.flatMap(({ tasks }) => tasks.filter(({ approval }) => approval.required).map(labelOf)),
  );
  const names = new Map<string | undefined, string>();
  for (const text of given) {
    const [, task, name] = /^(?:([^=]+)=)?(\w[\w .-]{0,254})$/.exec(text) ?? [];
    if (name === undefined)
      throw new CardwardenError(`${quote(text)} names no environment. Use letters, digits, spaces and \`._-\`.`);
    if (task !== undefined && !gated.has(task))
      throw new CardwardenError(
        `The plan has no task ${quote(task)} that waits for an approval. Write WORKFLOW/TASK=NAME.`,
      );
    names.set(task, name);
  }
  return (task) => (task.approval.required ? (names.get(labelOf(task)) ?? names.get(undefined)) : undefined);
}

/** The hash keeps apart ids that differ only in case, or in where the dashes fall. */
const fileNameOf = ({ root }: Run): string =>
  `agentcli-${labelOf(root).toLowerCase().replace("/", "-").slice(0, 80)}-${root.id.slice(0, 8)}.yml`;

function leftOut(plan: Plan, runs: Run[]): string[] {
  const running = new Set(runs.flatMap(({ turns }) => turns.map(({ task }) => task)));
  return plan.workflows
    .flatMap(({ tasks }) => tasks.filter((task) => !running.has(task)))
    .map((task) => {
      const why = canRun(task)
        ? "no running schedule leads to it"
        : task.enabled
          ? "it is always rejected"
          : "it is disabled";
      return `${labelOf(task)} is left out: ${why}.`;
    });
}

/** What would make the workflows folder match a plan. `existing` has its files by name; one that is no regular file is empty. */
export function applyPlan(plan: Plan, existing: ReadonlyMap<string, string>, options: ApplyOptions = {}): Application {
  const environmentOf = environmentsOf(options.environments ?? [], plan);
  const runs = plan.workflows.flatMap(runsOf);
  const notes = leftOut(plan, runs);
  const refusals = runs.flatMap(({ turns }) => turns.flatMap((turn) => refusalsOf(turn, environmentOf(turn.task))));
  if (refusals.length > 0) return { refusals, edits: [], notes };

  const edits = new Map<string, FileEdit>();
  const edit = (task: string, name: string, after?: string): void => {
    const before = existing.get(name);
    const origin = originOf(before ?? "");
    const refuse = (reason: string) => refusals.push({ task, field: name, reason });
    if (edits.has(name)) refuse("Two tasks would share this file. Give one another id.");
    else if (before !== undefined && !origin) refuse("This file is not one that `apply` wrote. Move it away.");
    else if (origin?.edited) refuse("This file has been edited since `apply` wrote it. Restore it, or delete it.");
    else if (after && (after.length > LARGEST_FILE || after.split("\n").some((line) => line.length > LONGEST_LINE)))
      refuse("This file would be too large for GitHub. Move long arguments into a script, or split the workflow.");
    edits.set(name, { name, before: before && withLineFeeds(before), after });
  };
  for (const run of runs)
    edit(labelOf(run.root), fileNameOf(run), signed(labelOf(run.root), workflowOf(run, environmentOf)));

  const planned = new Set(plan.workflows.map(({ id }) => id));
  for (const [name, text] of existing) {
    const origin = edits.has(name) ? undefined : originOf(text);
    if (!origin) continue;
    if (options.prune || planned.has(origin.workflow)) edit(`${origin.workflow}/${origin.task}`, name);
    else notes.push(`${name} is kept: its workflow is not in this plan. \`--prune\` removes it.`);
  }
  return { refusals, edits: refusals.length > 0 ? [] : [...edits.values()], notes };
}
