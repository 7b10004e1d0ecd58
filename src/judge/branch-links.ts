import { linkOf, namesOf } from "../cards/card.js";
import { cardsIn, type CardReader } from "../cards/reader.js";
import type { Card, CardSet } from "../model/card.js";
import type { Repository } from "../model/repository.js";
import type { CardEdit } from "./edits.js";

/** No release branch carries more versions of a card than this has commits. */
const MOST_COMMITS = 250;

export interface Range {
  repository: Repository;
  reader: CardReader;
  from: string;
  to: string;
}

/** The cards that the range's own commits wrote, newest first. */
async function statesIn({ repository, reader, from, to }: Range): Promise<Card[]> {
  const base = await repository.snapshot(from);
  const states = new Set<Card>();
  for (const commit of (await repository.commitsBetween(from, to)).slice(-MOST_COMMITS).reverse()) {
    const snapshot = await repository.snapshot(commit);
    const written = [...snapshot.files].filter(([path, { id }]) => base.files.get(path)?.id !== id);
    for (const card of cardsIn(await reader.read(snapshot, written))) states.add(card);
  }
  return [...states];
}

/** Reads links so that one to a state of the branch's own commits stands for whatever that state linked to. */
export async function branchLinks(
  edits: readonly CardEdit[],
  trees: readonly CardSet[],
  range: Range,
): Promise<(card: Card) => string | undefined> {
  const isKnown = ({ format }: Card, link: string | undefined) =>
    link === undefined || trees.some((tree) => tree.named(format, link).length > 0);
  const strays = edits.filter(
    ({ head, base, status }) =>
      head && status !== "unchanged" && !isKnown(head, linkOf(head)) && linkOf(head) !== (base && linkOf(base)),
  );
  const states = strays.length > 0 ? await statesIn(range) : [];

  const followed = new Map<Card, string | undefined>();
  for (const { card, base } of strays) {
    const seen = new Set<Card>();
    let link = linkOf(card);
    while (!isKnown(card, link)) {
      const name = link ?? "";
      const state = states.find(
        (other) =>
          other.format === card.format &&
          [card.id, base?.id].includes(other.id) &&
          !seen.has(other) &&
          namesOf(other).includes(name),
      );
      if (!state) break;
      seen.add(state);
      link = linkOf(state);
    }
    followed.set(card, link);
  }
  return (card) => (followed.has(card) ? followed.get(card) : linkOf(card));
}
