import { cardSetOf } from "../cards/card-set.js";
import { familyOf, linkOf, namesOf, sameCard, versionOf } from "../cards/card.js";
import { cardsIn, type CardReader } from "../cards/reader.js";
import type { Card } from "../model/card.js";
import { groupBy, remember } from "../model/collections.js";
import type { Policy } from "../policy/policy.js";
import { cardRemoved, removalFault } from "../rules/card-removed.js";
import type { Context } from "../rules/context.js";
import { unknown } from "../rules/supersedes/rules.js";
import { cardFaults, explainedBy } from "./card-faults.js";
import type { Comparison } from "./comparison.js";
import { standingContext } from "./contexts.js";
import { Drafts, trimmed, type Draft } from "./draft.js";
import { formatDrafts, linkDrafts, versionDrafts } from "./edit-faults.js";
import type { CardEdit } from "./edits.js";
import { fileFault } from "./file-faults.js";
import { markOld } from "./old-faults.js";

export interface Branch {
  comparison: Comparison;
  reader: CardReader;
  policy: Policy;
  now?: Date;
  /** The cards whose change needs approval: their old faults are not excused. */
  gated: ReadonlySet<Card>;
  linkOf: Context["linkOf"];
  /** For each edit that a release answers for, all that changed since the last one. */
  sinceRelease: ReadonlyMap<CardEdit, CardEdit>;
}

/** A file of many cards lists only those that changed. */
export function listedEdits({ edits, head }: Comparison): CardEdit[] {
  const sizes = new Map(head.files.map(({ path, cards }) => [path, cards.length]));
  return edits.filter(
    ({ status, base, card }) => status !== "unchanged" || base?.path !== card.path || sizes.get(card.path) === 1,
  );
}

/** A class that is edited under its id and its link is no new member of its chain. */
const keepsPlaceInChain = ({ base, card }: CardEdit): boolean =>
  base !== undefined &&
  familyOf(card) !== undefined &&
  namesOf(base)[0] === namesOf(card)[0] &&
  linkOf(base) === linkOf(card);

function contextsOf({ comparison: { base, head, edits }, policy, now, linkOf }: Branch): {
  before: Context;
  after: Context;
} {
  const changed = edits.filter(({ status }) => status !== "unchanged");
  const inHead = new Set(head.cards.all);
  const gone = changed.flatMap((edit) => (edit.base && !inHead.has(edit.base) ? [edit.base] : []));
  const edited = new Set([...gone, ...changed.flatMap((edit) => edit.head ?? [])]);
  const arrived = new Set(changed.flatMap((edit) => (edit.head && !keepsPlaceInChain(edit) ? [edit.head] : [])));
  const former = cardSetOf(
    gone.filter((card) => card.format.chain && head.cards.named(card.format, namesOf(card)[0] ?? "").length === 0),
  );
  return {
    before: {
      ...standingContext(base.cards, base.snapshot, policy, now),
      edited: (card) => edited.has(card) && familyOf(card) === undefined,
    },
    after: {
      ...standingContext(head.cards, head.snapshot, policy, now),
      edited: (card) => arrived.has(card),
      former,
      linkOf,
    },
  };
}

async function fileDrafts({ comparison: { base, head, related }, reader, policy }: Branch): Promise<Draft[]> {
  const wereCards = new Set(cardsIn(base.files).map(({ path }) => path));
  const faultAt = ({ snapshot }: typeof base, file: (typeof related)[number]) =>
    fileFault(
      file,
      { snapshot, reader, policy },
      wereCards.has(file.path) ? "This file was a card at the base" : undefined,
    );
  const drafts: (Draft | undefined)[] = [];
  for (const file of head.files) drafts.push(await faultAt(head, file));
  for (const link of related)
    if (link.linkTarget !== undefined && !(await faultAt(base, link))) drafts.push(await faultAt(head, link));
  return drafts.filter((draft) => draft !== undefined);
}

function removalDrafts({ card, unreadable }: CardEdit, { cards }: Context): Draft[] {
  const hasSuccessor = namesOf(card).some((name) => cards.linkingTo(card.format, name).length > 0);
  const hasCopy = cards.withIdentity(card.format, card.id ?? "").some((other) => sameCard(other, card));
  return unreadable || hasSuccessor || hasCopy
    ? []
    : [{ rule: cardRemoved, fault: removalFault(card), path: card.path, card, side: "base" }];
}

/** Judges the cards that a branch touches, and the faults that it causes in others. */
export async function judgeBranch(branch: Branch, drafts: Drafts): Promise<void> {
  const { comparison, policy, gated, sinceRelease } = branch;
  const { before, after } = contextsOf(branch);
  const unheard = new Drafts();
  const baseFaults = new Map<Card, Draft[]>();
  const faultsAtBase = (card: Card) => remember(baseFaults, card, () => cardFaults(card, before, policy, unheard));
  const baseCardsByPath = groupBy(cardsIn(comparison.base.files), ({ path }) => path);

  const standingFaults = (head: Card, base: Card | undefined, notes: Drafts): Draft[] => {
    const faults = cardFaults(head, after, policy, notes);
    if (faults.length === 0) return faults;
    // A fault of a registry is reported through one of its entries, and it may be another one now.
    const siblings = faults.some(({ fault }) => fault.inDocument)
      ? (baseCardsByPath.get(base?.path ?? head.path) ?? []).filter((card) => card !== base)
      : [];
    return markOld(faults, [
      ...(base ? faultsAtBase(base) : []),
      ...siblings.flatMap(faultsAtBase).filter(({ fault }) => fault.inDocument),
    ]);
  };

  const wereUnreadable = new Set(comparison.base.files.filter(({ problem }) => problem).map(({ path }) => path));
  const touchedDrafts = (edit: CardEdit, head: Card): Draft[] => {
    const standing = standingFaults(head, edit.base, drafts).map((draft) =>
      gated.has(head) ? { ...draft, old: false } : draft,
    );
    if (edit.status === "unchanged") return standing;
    // A malformed version is one mistake, unless the base had it too: then the bump is still due.
    const explained =
      edit.base && versionOf(edit.base) === versionOf(head) ? standing.filter(({ old }) => !old) : standing;
    const ofEdit = [
      ...versionDrafts(sinceRelease.get(edit) ?? edit, after, policy, drafts),
      ...linkDrafts(edit, after, policy, drafts),
      ...formatDrafts(edit, after, drafts, baseCardsByPath.get(head.path)),
    ];
    const all = [...standing, ...ofEdit.filter(({ fault }) => !explainedBy(explained, fault))];
    if (edit.base || !wereUnreadable.has(head.path) || !all.some(({ rule }) => rule === unknown)) return all;
    drafts.skip(unknown.id, "The link of a card that was unreadable at the base cannot be followed.");
    return all.filter(({ rule }) => rule !== unknown);
  };

  const listed = new Set(listedEdits(comparison));
  const bystanders = [
    ...comparison.edits.filter((edit) => !listed.has(edit)),
    ...cardsIn(comparison.related).map((card) => ({ base: card, card })),
  ];
  const found = [
    ...(await fileDrafts(branch)),
    ...[...listed].flatMap((edit) =>
      edit.head ? trimmed(touchedDrafts(edit, edit.head)) : removalDrafts(edit, after),
    ),
    ...bystanders.flatMap(({ base, card }) => standingFaults(card, base, unheard).filter(({ old }) => !old)),
  ];
  for (const draft of found) drafts.add(draft);
}
