import { addressOf, labelOf, sameCard, substanceOf } from "../../cards/card.js";
import { CardReader, cardsIn } from "../../cards/reader.js";
import type { Card } from "../../model/card.js";
import { mayWiden } from "../../model/report.js";
import { Policy } from "../../policy/policy.js";
import { fileSyntax, fileUnrecognised, fileDuplicateKey, fileLimit } from "../../rules/file.js";
import { quote } from "../../text/words.js";
import type { Comparison } from "../comparison.js";
import type { CardEdit } from "../edits.js";
import { describeGuarded, type GuardedFile } from "./guarded-files.js";

/** One change that needs an independent approval. */
export interface Gated {
  kind: string;
  message: string;
  path: string;
  pointer: string;
  /** Every path that it involves. */
  paths: string[];
  edit?: CardEdit;
  guarded?: GuardedFile;
  side?: "base";
  /** An approval holds for as long as the signatures stay the same. */
  signature: string;
}

/** The cards that the branch writes where the policy does not look. */
async function cardsOutOfSight({ head: { snapshot }, paths }: Comparison, policy: Policy): Promise<Card[]> {
  const defaults = new Policy();
  const reader = new CardReader({
    includes: (path) => policy.excludes(path) && defaults.includes(path.replaceAll("node_modules/", "")),
    mustBeCard: () => false,
    detectorsFor: (path) => policy.detectorsFor(path),
  });
  return cardsIn(await reader.readPaths(snapshot, paths));
}

/** Whether a file that stops being a card is sure to fail the run, so that nothing is left to approve. */
const brokenFilesFail = (policy: Policy, path: string): boolean =>
  [fileSyntax, fileDuplicateKey, fileLimit, fileUnrecognised].every(
    ({ id }) => (policy.grade(id, path) ?? "error") === "error" && policy.waiversFor(id, path).length === 0,
  );

function gatedIn(
  edit: CardEdit,
  { head: { cards } }: Comparison,
  policy: Policy,
  outOfSight: readonly Card[],
): Gated[] {
  const { base, head, card } = edit;
  const paths = [...new Set([base?.path, head?.path].filter((path) => path !== undefined))];
  // Which approval rules apply depends on these, so a change of them ends an approval too.
  const scope = (policy.settings.approval?.rules ?? []).map(({ when }) =>
    paths.some((path) => policy.covers(when, path)),
  );
  const item = (kind: string, message: string, detail: string, pointer = card.format.identity.pointer): Gated => ({
    kind,
    message,
    path: card.path,
    pointer,
    paths,
    edit,
    side: head ? undefined : "base",
    signature: JSON.stringify([card.format.name, base?.id, head?.id, kind, detail, scope]),
  });
  const whole = (of: Card) => addressOf([substanceOf(of) ?? null, of.signed?.id ?? null]);
  const what = `${card.format.title} card ${labelOf(card)}`;

  if (!head) {
    const hidden = outOfSight.find(
      (other) => other.format.name === card.format.name && (other.id === card.id || sameCard(other, card)),
    );
    if (hidden)
      return [
        item(
          "card-moved",
          `The ${what} moves to ${quote(hidden.path, 200)}, which the policy excludes.`,
          whole(hidden),
        ),
      ];
    const hasCopy = cards
      .withIdentity(card.format, card.id ?? "")
      .some((other) => sameCard(other, card) && !policy.treatsDifferently(other.path, card.path));
    return card.format.grantsAuthority(card) && !hasCopy
      ? [item("card-removed", `The ${what} is removed.`, whole(card))]
      : [];
  }
  if (!base) return head.format.grantsAuthority(head) ? [item("card-added", `The ${what} is added.`, whole(head))] : [];

  const items = edit.changes
    .filter(mayWiden)
    .map(({ kind, message, signature, pointer }) => item(kind, message, signature, pointer));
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
  const ofFile = (path: string, kind: string, message: string, detail: string): Gated => ({
    kind,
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
    ...guarded.map((file) => ({
      ...ofFile(file.path, "policy-edited", describeGuarded(file), `${file.path} ${file.id}`),
      guarded: file,
    })),
  ];
}

export const signatureOf = (gated: readonly Gated[]): string =>
  gated
    .map(({ signature }) => signature)
    .sort()
    .join("\n");
