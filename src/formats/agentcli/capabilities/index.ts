import { effectOf, type Held } from "../../../model/capability.js";
import type { CardType } from "../../../model/card.js";
import { pointerTo } from "../../../model/json.js";
import { approvalOf, gateOf, isTooLargeToExpand, valueOf } from "../inheritance.js";
import { manifestOf, type Task, type Workflow } from "../manifest.js";
import { actionOf, reachOf } from "./reach.js";
import { settingCapabilities } from "./settings.js";

/** Each part with its key in the view, where a repeated id has a number after a zero byte. */
function withKeys<T extends Task | Workflow>(parts: T[]): [string, T][] {
  const counts = new Map<string, number>();
  return parts.map((part) => {
    const id = part.id ?? "?";
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    return [count === 1 ? id : `${id}\0${count}`, part];
  });
}

const ASKS_OR_REFUSES: unknown[] = ["auto-reject", "manual (timeout rejects)"];

function capabilitiesOfTask(task: Task, workflowKey: string, taskKey: string, risk: string | undefined): Held[] {
  const scope = `${workflowKey}/${taskKey}`.replaceAll("\0", " #");
  const place = pointerTo("/workflows", workflowKey, "tasks", taskKey);
  // A disabled task keeps its capabilities, so that nothing is added unseen while it is off.
  const dormant = valueOf(task, "/enabled") === false;
  const standing = { risk, unattended: !dormant && !ASKS_OR_REFUSES.includes(gateOf(task).value) };
  const isOfTask = (grant: Held): boolean => grant.scope === scope;
  return [{ ...actionOf(task), standing }, ...reachOf(task), ...settingCapabilities(task)].map(({ path, ...held }) => ({
    ...held,
    scope: held.scope === undefined ? scope : `${scope} ${held.scope}`,
    viewPointer: place + path,
    dormant,
    unit: scope,
    restrains: held.mayRestrain || effectOf(held) === "restrains" ? isOfTask : undefined,
  }));
}

export const capabilityModel: Pick<CardType, "capabilities" | "capabilityKinds" | "covers" | "compareValues"> = {
  capabilityKinds: ["command", "agent", "model", "data", "credential", "autonomy", "limit", "gate", "guard"],

  capabilities({ data }) {
    const manifest = manifestOf(data);
    const risks = new Set(manifest.tasks.map((task) => approvalOf(task).risk_level));
    const risk = ["high", "medium", "low"].find((level) => risks.has(level));
    if (isTooLargeToExpand(manifest))
      return [{ kind: "command", name: "workflows", opaque: true, pointer: "/workflows", standing: { risk } }];
    return withKeys(manifest.workflows).flatMap(([workflowKey, { tasks }]) =>
      withKeys(tasks).flatMap(([taskKey, task]) => capabilitiesOfTask(task, workflowKey, taskKey, risk)),
    );
  },

  // The standard gives `*` no meaning, so only a missing `allowed_paths` covers anything.
  covers: (wide, narrow) =>
    wide.implied === true && wide.kind === "data" && narrow.kind === "data" && wide.scope === narrow.scope,

  // Two values that rank alike, such as two providers, still differ. An invalid value has no rank.
  compareValues: ({ rank: before }, { rank: after }) =>
    (before ?? after) !== undefined && (before === after || before === undefined || after === undefined)
      ? "unknown"
      : undefined,
};
