import { namesOf, replacementHelp } from "../../cards/card.js";
import type { Card } from "../../model/card.js";
import { fieldName, quote } from "../../text/words.js";
import type { Attributed } from "../hooks.js";

export const quoteLink = (link: string | undefined): string => quote(link, 200);

/** A fault of `card`'s link, whose remedy is to name `predecessor`, or nothing if there is none. */
export function linkFault(
  what: "missing" | "unknown" | "stale" | "foreign" | "cycle",
  card: Card,
  predecessor: Card | undefined,
  message: string,
): Attributed {
  const pointer = card.format.link?.pointer ?? "";
  const right = predecessor && namesOf(predecessor)[0];
  const [field, value] = [fieldName(pointer), quoteLink(right)];
  const remedy = right
    ? (replacementHelp(card, `with ${field} set to ${value}`) ?? `Set ${field} to ${value}.`)
    : (replacementHelp(card, `without ${field}`) ?? `Remove ${field}, or name the card that this one replaces.`);
  return { id: `supersedes/${what}`, pointer, message, help: remedy, fix: card.encoded ? undefined : right };
}
