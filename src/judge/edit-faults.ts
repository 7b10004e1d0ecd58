import { familyOf, linkOf, versionOf } from "../cards/card.js";
import { compareVersions } from "../cards/version.js";
import type { Card } from "../model/card.js";
import type { Policy } from "../policy/policy.js";
import type { Context } from "../rules/context.js";
import { editedLinkFault } from "../rules/supersedes/in-place.js";
import { notBumped, versionFault } from "../rules/version.js";
import type { Draft, Drafts } from "./draft.js";
import { editOf, type CardEdit } from "./edits.js";

const keepsVersion = (base: Card, head: Card): boolean =>
  compareVersions(versionOf(base) ?? "", versionOf(head) ?? "") === 0;

/** When a branch carries several cards of one agent side by side, each answers to the one before it. */
function stepOf(edit: CardEdit, { cards, edited }: Context): CardEdit {
  const { head } = edit;
  if (!head?.format.link?.keepsPredecessors) return edit;
  const previous = cards
    .named(head.format, linkOf(head) ?? "")
    .find((other) => edited(other) && other.id === head.id && (head.signed ?? !other.signed));
  return previous ? editOf({ base: previous, head }) : edit;
}

/** The edit's missing or wrong version. `judged` is the edit since the last release, where that is what counts. */
export function versionDrafts(judged: CardEdit, context: Context, policy: Policy, notes: Drafts): Draft[] {
  const { base, head, changes } = stepOf(judged, context);
  // Another signature on the same payload cannot have another version.
  if (!base || !head || (head.signed && head.signed.id === base.signed?.id)) return [];
  const fault = versionFault({ base, head, changes });
  if (!fault) return [];
  if (fault.rule !== notBumped || !policy.versionsOnRelease(head.path) || familyOf(head) !== undefined)
    return notes.about(head, fault.rule, fault);
  const waiting = {
    ...fault,
    fix: undefined,
    help: "Nothing to do now: the policy lets the next release set the version.",
  };
  return notes.about(head, fault.rule, waiting).map((draft) => ({ ...draft, settled: true }));
}

/** The link of a card that is edited in place. Those of a chain are judged as the cards stand. */
export function linkDrafts({ base, head }: CardEdit, context: Context, policy: Policy, notes: Drafts): Draft[] {
  if (!head?.format.link || familyOf(head) !== undefined) return [];
  const awaitsRelease =
    base &&
    policy.versionsOnRelease(head.path) &&
    keepsVersion(base, head) &&
    head.format.link.required === "once-used";
  if (awaitsRelease && linkOf(base) === linkOf(head)) return [];
  const outcome = editedLinkFault(head, base, policy.requiresLinks(head.path), context);
  return outcome ? notes.about(head, outcome.rule, outcome) : [];
}

/** What the format's own rules say of an edit. */
export function formatDrafts(
  { base, head, changes }: CardEdit,
  context: Context,
  notes: Drafts,
  fileAtBase?: readonly Card[],
): Draft[] {
  if (!head) return [];
  return head.format.rules.flatMap((rule) => {
    const outcomes = base
      ? rule.checkEdit?.({ base, head, changes }, context)
      : fileAtBase && rule.checkAddition?.(head, fileAtBase);
    return [...(outcomes ?? [])].flatMap((outcome) => notes.about(head, rule, outcome));
  });
}
