import { cardSetOf } from "../cards/card-set.js";
import { familyOf } from "../cards/card.js";
import { attachmentsIn, cardsIn, type CardFile } from "../cards/reader.js";
import type { Card, CardSet } from "../model/card.js";
import { standingLinkFault } from "../rules/supersedes/in-place.js";
import { cardFaults, explainedBy } from "./card-faults.js";
import { standingContext } from "./contexts.js";
import { Drafts, trimmed } from "./draft.js";
import { fileFault, type Tree } from "./file-faults.js";

export interface TreeOptions {
  /** Why a file must be a card, beyond its name and the policy. */
  because?: (file: CardFile) => string | undefined;
  /** The cards that the tree's history had. With them, links to earlier states are judged by the replay. */
  former?: CardSet;
  now?: Date;
}

/** Judges every card of a tree as it stands. */
export async function judgeTree(
  tree: Tree,
  drafts: Drafts,
  { because, former, now }: TreeOptions = {},
): Promise<Card[]> {
  const { snapshot, reader, policy } = tree;
  const files = await reader.read(snapshot, snapshot.files);
  const cards = cardsIn(files);
  const context = {
    ...standingContext(cardSetOf(cards, attachmentsIn(files)), snapshot, policy, now),
    ...(former && { former }),
  };

  for (const file of files) {
    const draft = file.recognised && !policy.settings.cards ? undefined : await fileFault(file, tree, because?.(file));
    if (draft) drafts.add(draft);
  }
  for (const card of cards) {
    const faults = cardFaults(card, context, policy, drafts);
    const link = familyOf(card) === undefined ? standingLinkFault(card, context) : undefined;
    if (link && ("skipped" in link ? !former : !explainedBy(faults, link)))
      faults.push(...drafts.about(card, link.rule, link));
    for (const draft of trimmed(faults)) drafts.add(draft);
  }
  return cards;
}
