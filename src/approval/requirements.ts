import { standingOf } from "../capabilities/held.js";
import type { Card } from "../model/card.js";
import type { Policy } from "../policy/policy.js";
import type { ApprovalRule } from "../policy/settings.js";
import type { Gated } from "./gated-change.js";

export interface Requirement {
  required: number;
  /** Lower-case logins and `org/team` names, without the `@`. */
  from?: string[];
  /** The changes that it is for. */
  changes: Gated[];
}

const admits = (wanted: string | string[] | undefined, value: string | undefined): boolean =>
  wanted === undefined || [wanted].flat().includes(value ?? "");

/** Whether a rule of the policy asks by name for a change that needs no approval otherwise. */
export const isAskedFor = (change: Gated, formerly: readonly string[], policy: Policy): boolean =>
  (policy.settings.approval?.rules ?? []).some(
    (rule) => formerly.some((kind) => [rule.when?.kind].flat().includes(kind)) && applies(rule, change, policy),
  );

function applies({ when = {} }: ApprovalRule, { kinds, edit, path, guarded }: Gated, policy: Policy): boolean {
  if (guarded) return true;
  const holdsFor = (card: Card): boolean => {
    const { risk, highestLevel = -1 } = standingOf(card);
    return (
      policy.covers(when, card.path) &&
      admits(when.format, card.format.name) &&
      admits(when.risk, risk) &&
      (when.level === undefined || highestLevel >= Number(when.level.slice(1)))
    );
  };
  if (!kinds.some((kind) => admits(when.kind, kind))) return false;
  // A deleted revocation has no card at hand, so only a rule's `files` can rule it out.
  return edit ? [edit.base, edit.head].some((card) => card && holdsFor(card)) : policy.covers(when, path);
}

export const withoutAt = (name: string): string => name.replace(/^@/, "").toLowerCase();

/** The bars that these changes must clear, every one of them. */
export function requirementsFor(changes: readonly Gated[], policy: Policy): Requirement[] {
  const { required = 1, rules = [] } = policy.settings.approval ?? {};
  return [
    { required, changes: [...changes] },
    ...rules.map((rule) => ({
      required: rule.required ?? 1,
      from: rule.from === undefined ? undefined : [rule.from].flat().map(withoutAt),
      changes: changes.filter((change) => applies(rule, change, policy)),
    })),
  ].filter((requirement) => requirement.required > 0 && requirement.changes.length > 0);
}
