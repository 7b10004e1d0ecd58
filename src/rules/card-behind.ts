import { labelOf, versionOf } from "../cards/card.js";
import type { Card } from "../model/card.js";
import type { Fault, Rule } from "../model/rule.js";
import { quote } from "../text/words.js";

export const cardBehind: Rule = {
  id: "card/behind",
  severity: "error",
  summary: "The base branch has not changed the same card since this branch began.",
  why: "Git may merge the two edits cleanly, into a card that nobody has judged and a version that means two things.",
  examples: {
    bad: {
      was: {},
      card: { "/version": "1.1", "/job": "Prepare a refund." },
      meanwhile: { "/version": "1.1", "/main_metric": "Time to refund." },
    },
    good: { was: {}, card: { "/version": "1.1", "/job": "Prepare a refund." } },
  },
};

const UPDATE = "Merge or rebase onto the base branch, so that the combined card is judged.";

export const behindFileFault = (message: string): Fault => ({ pointer: "", message, help: UPDATE });

/** `theirs` is the card at the base's tip, if it is still there. */
export function behindFault(card: Card, theirs: Card | undefined): Fault {
  const version = theirs && versionOf(theirs);
  const deed = !theirs ? "removed" : theirs.path === card.path ? "changed" : "changed or moved";
  return {
    pointer: (card.format.version ?? card.format.identity).pointer,
    message: `Since this branch began, the base branch has ${deed} ${labelOf(card)}${version ? `, now at version ${quote(version)}` : ""}.`,
    help: UPDATE,
  };
}
