import { namesOf } from "../../cards/card.js";
import type { Card } from "../../model/card.js";
import type { Example, Rule } from "../../model/rule.js";
import { fieldName, quote } from "../../text/words.js";
import type { Outcome } from "../context.js";

const linkedTo = (link: string | undefined): Example => ({
  was: { "/version": "1.1", "/x_supersedes": "refund-drafter@1.0" },
  card: { "/version": "1.2", "/x_supersedes": link },
});
const good = linkedTo("refund-drafter@1.1");

export const missing: Rule = {
  id: "supersedes/missing",
  severity: "error",
  summary: "A card links to the card that it replaces, where its format or the policy requires that.",
  why: "The links are the card's history. With one left out, nobody can show which card was in force when.",
  examples: { bad: linkedTo(undefined), good },
};

export const unknown: Rule = {
  id: "supersedes/unknown",
  severity: "error",
  summary: "A link names a card that exists, or did.",
  why: "A link to nothing looks like history and proves none.",
  examples: { bad: linkedTo("refund-drafter@7.0"), good },
};

export const stale: Rule = {
  id: "supersedes/stale",
  severity: "error",
  summary: "A link names the latest card, not one that is already superseded.",
  why: "Two successors of one card fork its history, and each looks current.",
  examples: { bad: linkedTo("refund-drafter@1.0"), good },
};

export const foreign: Rule = {
  id: "supersedes/foreign",
  severity: "error",
  summary: "A link does not name a living card of another identity.",
  why: "It would declare another agent's card replaced. Only OpenMHS allows that.",
  examples: {
    bad: {
      ...linkedTo("refund-checker@1.0"),
      baseFiles: { "other.yaml": 'rail: refund-checker\nversion: "1.0"\ntool_scope: {}\nkill_switch: None.\n' },
    },
    good,
  },
};

export const cycle: Rule = {
  id: "supersedes/cycle",
  severity: "error",
  summary: "A link names neither the card itself nor one of its successors.",
  why: "A history that loops has no latest card.",
  examples: { bad: linkedTo("refund-drafter@1.2"), good },
};

export const quoteLink = (link: string | undefined): string => quote(link, 200);

/** A fault of `card`'s link, whose remedy is to name `predecessor`, or nothing if there is none. */
export function linkFault(rule: Rule, card: Card, predecessor: Card | undefined, message: string): Outcome {
  const pointer = card.format.link?.pointer ?? "";
  const right = predecessor && namesOf(predecessor)[0];
  const [field, value] = [fieldName(pointer), quoteLink(right)];
  const remedy = card.signed
    ? right
      ? `Mint the card again with ${field} set to ${value}.`
      : `Mint the card again without ${field}.`
    : right
      ? `Set ${field} to ${value}.`
      : `Remove ${field}, or name the card that this one replaces.`;
  return { rule, pointer, message, help: remedy, fix: card.signed ? undefined : right };
}
