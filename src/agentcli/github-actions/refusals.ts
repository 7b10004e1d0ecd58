import { addressOf } from "../../cards/card.js";
import { unmetNeeds } from "../../formats/agentcli/needs.js";
import { asList, isObject, valueAt, type Json } from "../../model/json.js";
import { quote } from "../../text/words.js";
import { CAPABILITIES } from "./capabilities.js";
import { cronFlaw, isTimeZone } from "./cron.js";
import { jobMinutes, labelOf, LONGEST_JOB_MINUTES, longestWork, type Turn } from "./runs.js";

/** Something that GitHub Actions cannot be made to honour. */
export interface Refusal {
  task: string;
  /** As the manifest names it. */
  field: string;
  reason: string;
}

type Reason = [field: string, reason: string];

const LONGEST_APPROVAL_S = 30 * 24 * 3600;

const saysAnything = (value: Json | undefined): boolean =>
  isObject(value) ? Object.values(value).some(saysAnything) : value !== null && value !== undefined;

function* missingFeatures({ task, trigger }: Turn): Generator<Reason> {
  const facts = {
    scheduled: !trigger,
    gated: task.approval.required === 1,
    valueAt: (path: string) => valueAt(task, path === "/prompt" ? "/execution/payload/prompt" : path) ?? undefined,
  };
  for (const { path, what, feature } of unmetNeeds(facts, CAPABILITIES.features))
    yield [path.slice(1).replaceAll("/", "."), `It needs ${what}, and this runtime has no ${quote(feature)}.`];
  if (saysAnything(valueAt(task, "/identity")))
    yield ["identity", "A job runs as the runner's user, and cannot take on an identity or its credentials."];
}

function* missingValues({ task: { execution } }: Turn): Generator<Reason> {
  const field = (name: string) => valueAt(execution.payload, `/${name}`) ?? undefined;
  if (asList(field("env_keys")).length > 0 || (field("env_hash") ?? addressOf({})) !== addressOf({}))
    yield ["shell.env", "A plan holds only a hash of the variables. Set them in a script of the repository."];
  if (field("stdin_hash")) yield ["shell.stdin", "A plan holds only a hash of the input. Read it from a file."];
}

function* gateReasons({ task }: Turn, environment: string | undefined): Generator<Reason> {
  const { required, auto, timeout_s } = task.approval;
  if (!required) return;
  if (auto === "approve") yield ["approval.auto", "GitHub never approves a waiting job by itself."];
  if ((timeout_s ?? 0) > LONGEST_APPROVAL_S) yield ["approval.timeout_s", "GitHub holds a job for 30 days at most."];
  if (environment === undefined)
    yield [
      "approval",
      `A manual approval needs an environment with required reviewers. Name it with ${quote(`--environment ${labelOf(task)}=NAME`, 300)}.`,
    ];
}

function* timingReasons({ task, trigger, children }: Turn): Generator<Reason> {
  const { invocation, budgets } = task;
  if (invocation.mode === "schedule") {
    const flaw = cronFlaw(invocation.cron);
    if (flaw) yield ["schedule.cron", `GitHub cannot keep ${quote(invocation.cron)}: it ${flaw}.`];
    if (!isTimeZone(invocation.tz))
      yield ["schedule.tz", `${quote(invocation.tz)} is no IANA time zone such as \`Europe/Paris\`.`];
  }
  const [delay, work] = [trigger?.delay_s ?? 0, longestWork(task) ?? 0];
  if (jobMinutes(delay + work) > LONGEST_JOB_MINUTES)
    yield [
      delay > work ? "trigger.delay_s" : "runtime.timeout_ms",
      "The delay and all attempts must fit in a job's six hours.",
    ];
  const queuedOn = (outcome: string) =>
    children.filter((child) => [outcome, "complete"].includes(child.trigger?.on ?? "")).length;
  if (Math.max(queuedOn("success"), queuedOn("failure")) > budgets.max_fanout)
    yield [
      "budgets.max_fanout",
      `More than ${budgets.max_fanout} of its children could start, and none would be held back.`,
    ];
}

export const refusalsOf = (turn: Turn, environment: string | undefined): Refusal[] =>
  [...missingFeatures(turn), ...missingValues(turn), ...gateReasons(turn, environment), ...timingReasons(turn)].map(
    ([field, reason]) => ({ task: labelOf(turn.task), field, reason }),
  );
