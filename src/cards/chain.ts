import type { Card } from "../model/card.js";
import { linkOf, namesOf } from "./card.js";

/** The end of a chain: the newest of the cards that no other one supersedes. */
export function latestOf(cards: readonly Card[]): Card | undefined {
  const superseded = new Set(cards.map(linkOf));
  const ends = cards.filter((card) => !namesOf(card).some((name) => superseded.has(name)));
  return (ends.length > 0 ? ends : cards).reduce<Card | undefined>(
    (latest, card) => (latest && (card.format.chain?.compare(latest, card) ?? 0) >= 0 ? latest : card),
    undefined,
  );
}
