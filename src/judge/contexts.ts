import { cardSetOf } from "../cards/card-set.js";
import { linkOf } from "../cards/card.js";
import type { CardSet } from "../model/card.js";
import type { Snapshot } from "../model/repository.js";
import type { Policy } from "../policy/policy.js";
import type { Context } from "../rules/context.js";

/** The context of a tree on its own, with no branch and no past. */
export const standingContext = (
  cards: CardSet,
  snapshot: Pick<Snapshot, "has">,
  { parts: { trust, runtime } }: Policy,
  now?: Date,
): Context => ({
  cards,
  exists: (path) => snapshot.has(path),
  trust,
  runtime,
  now,
  edited: () => false,
  former: cardSetOf([]),
  linkOf,
});
