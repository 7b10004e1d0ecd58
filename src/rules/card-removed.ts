import { labelOf } from "../cards/card.js";
import type { Card } from "../model/card.js";
import type { Fault, Rule } from "../model/rule.js";

export const cardRemoved: Rule = {
  id: "card/removed",
  severity: "warning",
  summary: "A card does not vanish without a successor.",
  why: "Deleting a card does not stop its agent. It only ends the record of what the agent may do.",
  examples: {
    bad: { was: {}, card: null },
    good: { was: {}, card: { "/rail": "refunds", "/version": "2.0", "/x_supersedes": "refund-drafter@1.0" } },
  },
};

export const removalFault = (card: Card): Fault => ({
  pointer: card.format.identity.pointer,
  message: `The ${card.format.title} card ${labelOf(card)} is removed and has no successor.`,
  help:
    card.format.removalHelp?.(card) ??
    `Make sure that the agent is retired too.${card.format.link ? " If another card replaces it, link that one to it." : ""}`,
});
