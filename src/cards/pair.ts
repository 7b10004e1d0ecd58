import type { Card, CardSet } from "../model/card.js";
import { groupBy } from "../model/collections.js";
import { addressOf, familyOf, linkOf, namesOf } from "./card.js";
import { latestOf } from "./chain.js";

/** A card before and after. One side is absent when it was added or removed. */
export interface Pair {
  base?: Card;
  head?: Card;
}

type Key = (card: Card) => string | undefined;
const join = (...parts: (string | number | undefined)[]): string | undefined =>
  parts.includes(undefined) ? undefined : parts.join("\0");
/** Cards pair only within one realm. A card in code never pairs with a card file, whose rules are stricter. */
const realmOf = ({ format, advisory, path }: Card): string =>
  `${format.name} ${advisory} ${format.identity.boundToPath ? path : ""}`;
const unsignedId = (card: Card): string | undefined => (card.signed ? undefined : card.id);

/** The base's card that a new card follows without having to replace its file. */
function keptPredecessor(card: Card, base: CardSet): Card | undefined {
  const { format, signed } = card;
  if (signed) return base.named(format, signed.id)[0] ?? latestOf(base.inFamily(format, familyOf(card) ?? ""));
  const link = format.link?.keepsPredecessors ? linkOf(card) : undefined;
  return link === undefined
    ? undefined
    : base.named(format, link).find((other) => other.id === card.id && !other.signed);
}

/** The new signed cards that the base's remaining ones descend from: history filled in, and no successors. */
function ancestorsAmong(arrivals: ReadonlySet<Card>, gone: ReadonlySet<Card>, base: CardSet): Set<Card> {
  const byId = groupBy(
    [...arrivals].filter(({ signed }) => signed),
    ({ signed }) => signed?.id,
  );
  const line = new Set(byId.size === 0 ? [] : base.all.filter((card) => card.signed && !gone.has(card)));
  for (const card of line)
    for (const earlier of byId.get(linkOf(card)) ?? []) if (earlier.id === card.id) line.add(earlier);
  return line;
}

/**
 * Pairs the cards of the files that differ between two trees. `allBase` also holds the base's untouched cards,
 * since a signed card's predecessor may stay where it is.
 */
export function pairCards(base: readonly Card[], head: readonly Card[], allBase: CardSet): Pair[] {
  const pairs: Pair[] = [];
  const [bases, heads] = [new Set(base), new Set(head)];
  const pair = (from: Card, to: Card): void => {
    pairs.push({ base: from, head: to });
    bases.delete(from);
    heads.delete(to);
  };
  const pairBy = (keyOf: Key, baseKeysOf = (card: Card) => [keyOf(card)]): void => {
    if (bases.size === 0 || heads.size === 0) return;
    const waiting = groupBy(
      [...bases].flatMap((card) => baseKeysOf(card).map((key) => ({ key: join(realmOf(card), key), card }))),
      ({ key }) => key,
    );
    waiting.delete(undefined);
    for (const card of heads) {
      const match = waiting.get(join(realmOf(card), keyOf(card)))?.find((other) => bases.has(other.card));
      if (match) pair(match.card, card);
    }
  };

  pairBy((card) => join(card.signed?.id, card.path));
  pairBy((card) => card.signed?.id);
  pairBy((card) => join(unsignedId(card), card.path, addressOf(card.data)));
  // A card that is filed away while its successor takes its path has moved.
  const links = new Set(head.map(linkOf));
  pairBy((card) => (card.format.link?.keepsPredecessors ? namesOf(card).find((name) => links.has(name)) : undefined));
  pairBy((card) => join(unsignedId(card), card.path));
  pairBy((card) => (card.signed ? undefined : addressOf(card.data)));
  pairBy(unsignedId);

  const ancestors = ancestorsAmong(heads, bases, allBase);
  for (const card of heads) {
    const earlier = !ancestors.has(card) && keptPredecessor(card, allBase);
    if (earlier) pair(earlier, card);
  }
  // A card that was signed, or stopped being signed.
  pairBy((card) => card.id);
  pairBy(
    (card) => (card.signed ? undefined : linkOf(card)),
    (card) => (card.signed ? [] : namesOf(card)),
  );
  pairBy((card) => (card.signed ? undefined : familyOf(card)));
  // An entry of a registry is not the entry that had its place before.
  const placeOf: Key = (card) => (card.signed || card.at ? undefined : join(card.path, card.documentIndex));
  // Nor is a card of one chain the card of another, unless an id is too broken to tell.
  pairBy(
    (card) => (familyOf(card) === undefined ? placeOf(card) : undefined),
    (card) => [placeOf(card)],
  );
  pairBy(placeOf, (card) => (familyOf(card) === undefined ? [placeOf(card)] : []));

  return [...pairs, ...[...heads].map((card) => ({ head: card })), ...[...bases].map((card) => ({ base: card }))];
}
