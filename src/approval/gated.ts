import { addressOf, labelOf, sameCard, substanceOf } from "../cards/card.js";
import { CardReader, cardsIn } from "../cards/reader.js";
import type { Card } from "../model/card.js";
import { mayWiden } from "../model/report.js";
import { isCandidate, type Policy } from "../policy/policy.js";
import { quote } from "../text/words.js";
import { sameEntry, type Comparison } from "../changes/comparison.js";
import type { CardEdit } from "../changes/edits.js";
import { describeGuarded, type GuardedFile } from "./guarded-files.js";
import { posix } from "node:path";
import type { ChangeKind } from "../model/change-kind.js";
import type { Gated } from "./gated-change.js";
import { isAskedFor } from "./requirements.js";

/** The cards that the branch writes where the policy does not look. */
async function cardsOutOfSight({ head: { snapshot }, paths }: Comparison, policy: Policy): Promise<Card[]> {
  const reader = new CardReader({
    includes: (path) => !policy.includes(path) && isCandidate(path),
    mustBeCard: () => false,
    detectorsFor: (path) => policy.detectorsFor(path, true),
  });
  return cardsIn(await reader.readPaths(snapshot, paths));
}

/** A new file that is not read, and that has the content or the name of a card's deleted file. */
function unreadHeir({ path }: Card, { base, head, paths }: Comparison): string | undefined {
  const read = new Set(head.files.flatMap((file) => (file.recognised ? file.path : [])));
  return paths.find(
    (other) =>
      !base.snapshot.files.has(other) &&
      !read.has(other) &&
      (sameEntry(head.snapshot.files.get(other), base.snapshot.files.get(path)) ||
        posix.basename(other) === posix.basename(path)),
  );
}

/** Whether a file that stops being a card is sure to fail the run, so that nothing is left to approve. */
const brokenFilesFail = (policy: Policy, path: string): boolean =>
  ["file/syntax", "file/duplicate-key", "file/limit", "file/unrecognised"].every(
    (id) => (policy.grade(id, path) ?? "error") === "error" && policy.waiversFor(id, path).length === 0,
  );

function gatedIn(edit: CardEdit, comparison: Comparison, policy: Policy, outOfSight: readonly Card[]): Gated[] {
  const { base, head, card } = edit;
  const { cards, snapshot } = comparison.head;
  const paths = [...new Set([base?.path, head?.path].filter((path) => path !== undefined))];
  // Which approval rules apply depends on these, so a change of them ends an approval too.
  const scope = (policy.settings.approval?.rules ?? []).map(({ when }) =>
    paths.some((path) => policy.covers(when, path)),
  );
  const item = (kind: ChangeKind, message: string, detail: string, pointer = card.format.identity.pointer): Gated => ({
    kinds: [kind],
    message,
    path: card.path,
    pointer,
    paths,
    edit,
    side: head ? undefined : "base",
    signature: JSON.stringify([card.format.name, base?.id, head?.id, kind, detail, scope]),
  });
  const whole = (of: Card) => addressOf([substanceOf(of) ?? null, of.encoded?.id ?? null]);
  const what = `${card.format.title} card ${labelOf(card)}`;

  const changes = edit.changes.flatMap((change): Gated[] => {
    const { kind, kinds, formerly = [], message, signature, pointer } = change;
    const ofCard: ChangeKind[] = base && head ? [] : [head ? "card-added" : "card-removed"];
    const gated = { ...item(kind, message, signature, pointer), change, kinds: [...kinds, ...formerly, ...ofCard] };
    return mayWiden(change) || isAskedFor(gated, formerly, policy) ? [gated] : [];
  });

  if (!head) {
    const hidden = outOfSight.find(
      (other) => other.format.name === card.format.name && (other.id === card.id || sameCard(other, card)),
    );
    if (hidden)
      return [
        item(
          "card-moved",
          `The ${what} moves to ${quote(hidden.path, 200)}, which ${policy.excludes(hidden.path) ? "the policy excludes" : "is not read"}.`,
          whole(hidden),
        ),
      ];
    if (card.advisory && card.format.grantsAuthority?.(card) !== false) {
      const heir = unreadHeir(card, comparison);
      if (snapshot.files.has(card.path))
        return [
          item(
            "card-removed",
            `The ${what} can no longer be found in this file, and may now be defined out of sight.`,
            `${snapshot.files.get(card.path)?.id}`,
          ),
        ];
      return heir === undefined
        ? changes
        : [
            item(
              "card-moved",
              `The ${what} seems to move to ${quote(heir, 200)}, which is not read.`,
              `${heir} ${snapshot.files.get(heir)?.id}`,
            ),
          ];
    }
    const hasCopy = cards
      .withIdentity(card.format, card.id ?? "")
      .some((other) => sameCard(other, card) && !policy.treatsDifferently(other.path, card.path));
    return card.format.grantsAuthority?.(card) && !hasCopy
      ? [item("card-removed", `The ${what} is removed.`, whole(card))]
      : [];
  }
  if (!base)
    return head.format.grantsAuthority?.(head) ? [item("card-added", `The ${what} is added.`, whole(head))] : changes;

  const items = changes;
  if (head.format.needsFullReview?.(base, head))
    items.push(item("card-activated", `The ${what} comes into force, so all of it needs review.`, whole(head)));
  if (policy.treatsDifferently(base.path, head.path))
    items.push(
      item(
        "card-moved",
        `The ${what} moves from ${quote(base.path, 200)} to where other entries of the policy apply.`,
        head.path,
      ),
    );
  return items;
}

/** Everything in a comparison that needs approval. If it has `landed`, no error stopped it, and a broken card is a removed one. */
export async function gatedChanges(
  comparison: Comparison,
  policy: Policy,
  guarded: readonly GuardedFile[],
  landed = false,
): Promise<Gated[]> {
  const outOfSight = comparison.edits.some(({ head }) => !head) ? await cardsOutOfSight(comparison, policy) : [];
  const kept = new Set(comparison.head.cards.attachments.map(({ id }) => id));
  const wereCards = new Set(cardsIn(comparison.base.files).map(({ path }) => path));
  const ofFile = (path: string, kind: ChangeKind, message: string, detail: string): Gated => ({
    kinds: [kind],
    message,
    path,
    pointer: "",
    paths: [path],
    side: comparison.head.snapshot.files.has(path) ? undefined : "base",
    signature: JSON.stringify([kind, detail]),
  });
  return [
    ...comparison.edits
      .filter(({ unreadable, card }) => landed || !unreadable || !brokenFilesFail(policy, card.path))
      .flatMap((edit) => gatedIn(edit, comparison, policy, outOfSight)),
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
            `${path} ${entry.id}`,
          )
        : [],
    ),
    ...guarded.map((file) => ({
      ...ofFile(file.path, "policy-edited", describeGuarded(file), `${file.path} ${file.id}`),
      guarded: file,
    })),
  ];
}
