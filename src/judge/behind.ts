import { familyOf, sameCard } from "../cards/card.js";
import type { Card } from "../model/card.js";
import { groupBy } from "../model/collections.js";
import { behindFault, cardBehind } from "../rules/card-behind.js";
import type { Draft } from "./draft.js";
import type { CardEdit } from "./edits.js";

/** What makes two edits edits of one card: the card that they start from, or the identity or file that they claim. */
function subjectsOf({ base, head, card }: CardEdit): unknown[] {
  const claims =
    head &&
    (head.id !== base?.id || head.signed) &&
    card.format.identity.duplicates === "error" &&
    card.id !== undefined;
  return [
    base ?? `${card.path}\0${card.id}`,
    ...(claims ? [`${card.format.name}\0${card.signed ? familyOf(card) : card.id}`] : []),
  ];
}

const agree = (a: Card | undefined, b: Card | undefined): boolean => (a && b ? sameCard(a, b) : a === b);

/** `ours` and `theirs` both start at the merge base, and end at the head and at the base's tip. */
export function behindDrafts(ours: readonly CardEdit[], theirs: readonly CardEdit[]): Draft[] {
  const bySubject = (edits: readonly CardEdit[]) =>
    groupBy(
      edits
        .filter(({ status }) => status !== "unchanged")
        .flatMap((edit) => subjectsOf(edit).map((subject) => ({ subject, edit }))),
      ({ subject }) => subject,
    );
  const [mine, others] = [bySubject(ours), bySubject(theirs)];
  const drafts = new Map<CardEdit, Draft>();
  for (const [subject, entries] of mine) {
    const rival = others
      .get(subject)
      ?.find(({ edit }) => !entries.some((entry) => agree(entry.edit.head, edit.head)))?.edit;
    const edit = entries[0]?.edit;
    if (!rival || !edit || edit.unreadable) continue;
    drafts.set(edit, {
      rule: cardBehind,
      fault: behindFault(edit.card, rival.head),
      path: edit.card.path,
      card: edit.card,
      side: edit.head ? undefined : "base",
    });
  }
  return [...drafts.values()];
}
