import { addressOf, labelOf, sameCard, substanceOf } from "../cards/card.js";
import { cardsIn, type CardReader } from "../cards/reader.js";
import type { Comparison } from "../changes/comparison.js";
import { editOf, type CardEdit } from "../changes/edits.js";
import type { Card } from "../model/card.js";
import type { ChangeKind } from "../model/change-kind.js";
import { mayWiden } from "../model/report.js";
import type { Policy } from "../policy/policy.js";
import { fieldName, quote } from "../text/words.js";
import { filledValues } from "./filled-values.js";
import type { Gated } from "./gated-change.js";
import { describeGuarded, type GuardedFile } from "./guarded-files.js";
import { relinks } from "./links.js";
import { hidingPlaces, type HidingPlace } from "./out-of-sight.js";
import { gainsByRenaming } from "./renames.js";
import { isAskedFor } from "./requirements.js";

/** Whether a file that stops being a card is sure to fail the run, so that nothing is left to approve. */
const brokenFilesFail = (policy: Policy, path: string): boolean =>
  ["file/syntax", "file/duplicate-key", "file/limit", "file/unrecognised"].every(
    (id) => (policy.grade(id, path) ?? "error") === "error" && policy.waiversFor(id, path).length === 0,
  );

function gatedIn(edit: CardEdit, comparison: Comparison, policy: Policy, hidden?: HidingPlace): Gated[] {
  const { base, head, card } = edit;
  const { cards, snapshot } = comparison.head;
  const paths = [...new Set([base?.path, head?.path].filter((path) => path !== undefined))];
  const item = (kind: ChangeKind, message: string, detail: string, pointer = card.format.identity.pointer): Gated => ({
    kinds: [kind],
    message,
    path: card.path,
    pointer,
    paths,
    edit,
    side: head ? undefined : "base",
    // An approval holds for a change at its path: the same edit of another file needs its own.
    signature: JSON.stringify([card.format.name, base?.id, head?.id, kind, detail, paths]),
  });
  const whole = (of: Card) => addressOf([substanceOf(of) ?? null, of.encoded?.id ?? null]);
  const what = `${card.format.title} card ${labelOf(card)}`;

  const changes = [...edit.changes, ...(edit.takeover ?? [])].flatMap((change): Gated[] => {
    const { kind, kinds, formerly = [], message, signature, pointer } = change;
    const ofCard: ChangeKind[] = base && head ? [] : [head ? "card-added" : "card-removed"];
    const gated = { ...item(kind, message, signature, pointer), change, kinds: [...kinds, ...formerly, ...ofCard] };
    return mayWiden(change) || isAskedFor(gated, formerly, policy) ? [gated] : [];
  });

  // A card that grants nothing may come and go freely, unless a rule of the policy always asks for it.
  const orAskedFor = (found: Gated[], kind: ChangeKind, verb: string): Gated[] => {
    if (found.some((change) => isAskedFor(change, [], policy))) return found;
    const ofCard = item(kind, `The ${what} is ${verb}.`, whole(card));
    return isAskedFor(ofCard, [], policy) ? [...found, ofCard] : found;
  };

  if (!head) {
    if (hidden) {
      const why = policy.excludes(hidden.path) ? "the policy excludes" : "is not read";
      const content = hidden.card ? whole(hidden.card) : `${hidden.path} ${snapshot.files.get(hidden.path)?.id}`;
      return [
        item(
          "card-moved",
          `The ${what} ${hidden.card ? "moves" : "may have moved"} to ${quote(hidden.path, 200)}, which ${why}.`,
          content,
        ),
      ];
    }
    // Code that stays may still build the card, even one that only advertises, and drop its authentication unseen.
    const mayStay = card.syntax.program && snapshot.files.has(card.path);
    if (card.advisory && (mayStay || card.format.grantsAuthority?.(card) !== false)) {
      const vanished = `The ${what} can no longer be found in this file, and may now be defined out of sight.`;
      // A card that is known by its path cannot live on elsewhere in a file that is still read.
      const isEmptied =
        card.format.identity.boundToPath &&
        comparison.head.files.some((one) => one.path === card.path && one.recognised);
      const file = isEmptied ? undefined : snapshot.files.get(card.path);
      return file ? [item("card-removed", vanished, file.id)] : orAskedFor(changes, "card-removed", "removed");
    }
    const hasCopy = cards
      .withIdentity(card.format, card.id ?? "")
      .some((other) => sameCard(other, card) && !policy.treatsDifferently(other.path, card.path));
    return card.format.grantsAuthority?.(card) && !hasCopy
      ? [item("card-removed", `The ${what} is removed.`, whole(card))]
      : orAskedFor([], "card-removed", "removed");
  }
  if (!base)
    return head.format.grantsAuthority?.(head)
      ? [item("card-added", `The ${what} is added.`, whole(head))]
      : orAskedFor(changes, "card-added", "added");

  if (head.format.needsFullReview?.(base, head))
    changes.push(item("card-activated", `The ${what} comes into force, so all of it needs review.`, whole(head)));
  if (policy.treatsDifferently(base.path, head.path))
    changes.push(
      item(
        "card-moved",
        `The ${what} moves from ${quote(base.path, 200)} to where other entries of the policy apply.`,
        head.path,
      ),
    );
  return changes;
}

/** Everything in a comparison that needs approval. If it has `landed`, no error stopped it, and a broken card is a removed one. */
export async function gatedChanges(
  comparison: Comparison,
  reader: CardReader,
  policy: Policy,
  guarded: readonly GuardedFile[],
  landed = false,
): Promise<Gated[]> {
  const hidingPlaceOf = comparison.edits.some(({ head }) => !head) ? await hidingPlaces(comparison, policy) : undefined;
  const kept = new Set(comparison.head.cards.attachments.map(({ id }) => id));
  const wereCards = new Set(cardsIn(comparison.base.files).map(({ path }) => path));
  const ofFile = (path: string, kind: ChangeKind, message: string, detail: string): Gated => ({
    kinds: [kind],
    message,
    path,
    pointer: "",
    paths: [path],
    side: comparison.head.snapshot.files.has(path) ? undefined : "base",
    signature: JSON.stringify([kind, path, detail]),
  });
  return [
    ...comparison.edits
      .filter(({ unreadable }) => landed || !unreadable || !brokenFilesFail(policy, unreadable))
      .flatMap((edit) => gatedIn(edit, comparison, policy, edit.head ? undefined : hidingPlaceOf?.(edit.card))),
    ...(await relinks(comparison, reader, policy)).flatMap(({ path, target, edits }) => {
      const link = `The link ${quote(path, 200)} leads to ${target === undefined ? "no file of this tree" : quote(target, 200)}`;
      const content = [path, target ?? path].map((one) => comparison.head.snapshot.files.get(one)?.id).join();
      if (edits.length === 0)
        return ofFile(path, "card-unreadable", `${link}, so what it grants is not known.`, content);
      const changes = edits.flatMap((edit) => gatedIn(edit, comparison, policy));
      return target === path
        ? changes
        : changes.map((change) => ({ ...change, message: `${link}. ${change.message}` }));
    }),
    ...(await gainsByRenaming(comparison, reader)).map(({ edit, effect }) => {
      const message = `Under its new name, the ${edit.card.format.title} card ${labelOf(edit.card)} ${effect}.`;
      return { ...ofFile(edit.card.path, "identity-changed", message, message), edit };
    }),
    ...(await filledValues(comparison, reader)).map(({ path, card, pointers, id }) => {
      const what = pointers.includes("") ? "values" : pointers.map((pointer) => fieldName(pointer)).join(", ");
      const message = `The branch edits ${what} in ${quote(path, 200)}, on which the authority of the ${card.format.title} card in ${quote(card.path, 200)} depends.`;
      return {
        ...ofFile(card.path, "field-changed", message, `${path} ${id}`),
        paths: [card.path, path],
        edit: editOf({ base: card, head: card }),
      };
    }),
    ...comparison.base.files.flatMap(({ path, attachments }) =>
      attachments.flatMap(({ id, restraint }) =>
        restraint && !kept.has(id)
          ? ofFile(path, "restraint-removed", `The branch deletes or alters ${restraint}.`, id)
          : [],
      ),
    ),
    // An agent's own file that cannot be read is only a warning, but its vendor may read a grant from it.
    ...comparison.head.files.flatMap(({ path, entry, fault, advisory }) =>
      fault && advisory && !wereCards.has(path)
        ? ofFile(
            path,
            "card-unreadable",
            `${quote(path, 200)} cannot be read, so what it grants is not known.`,
            entry.id,
          )
        : [],
    ),
    ...guarded.map((file) => ({
      ...ofFile(file.path, "policy-edited", describeGuarded(file), file.id),
      guarded: file,
    })),
  ];
}
