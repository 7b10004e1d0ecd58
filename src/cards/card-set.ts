import type { Attachment, Card, CardSet, CardType } from "../model/card.js";
import { remember } from "../model/collections.js";
import { familyOf, linkOf, namesOf } from "./card.js";

export function cardSetOf(all: readonly Card[], attachments: readonly Attachment[] = []): CardSet {
  /** Each index is built on first use: naming a card means hashing it. */
  function lookUpBy(keysOf: (card: Card) => (string | undefined)[]) {
    const indexes = new Map<CardType, Map<string | undefined, Card[]>>();
    return (format: CardType, wanted: string): Card[] =>
      remember(indexes, format, () => {
        const index = new Map<string | undefined, Card[]>();
        for (const card of all)
          if (card.format === format) for (const key of keysOf(card)) remember(index, key, () => []).push(card);
        return index;
      }).get(wanted) ?? [];
  }
  return {
    all,
    attachments,
    withIdentity: lookUpBy((card) => [card.id]),
    inFamily: lookUpBy((card) => [familyOf(card)]),
    named: lookUpBy(namesOf),
    linkingTo: lookUpBy((card) => [linkOf(card)]),
  };
}
