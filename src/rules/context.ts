import type { Card, CardSet } from "../model/card.js";
import type { Fault, Rule, RuleContext, Skip } from "../model/rule.js";

/** What the rules for all formats know beyond the card. */
export interface Context extends RuleContext {
  /** Whether the branch adds or changes this card. Of two cards in conflict, that one is at fault. */
  edited: (card: Card) => boolean;
  /** Cards that are gone from the tree, and that a link may still name. */
  former: CardSet;
  /** A card's link, followed through states of the card that only the branch's own commits had. */
  linkOf: (card: Card) => string | undefined;
}

/** A fault, or a skip, from a function that serves several rules. */
export type Outcome = { rule: Rule } & (Fault | Skip);
