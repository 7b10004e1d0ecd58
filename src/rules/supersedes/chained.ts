import { labelOf, linkOf, namesOf } from "../../cards/card.js";
import { latestOf } from "../../cards/chain.js";
import type { Card } from "../../model/card.js";
import { compareText } from "../../model/collections.js";
import type { Chain } from "../../model/format.js";
import type { Context, Outcome } from "../context.js";
import { cycle, foreign, linkFault, missing, quoteLink, stale, unknown } from "./rules.js";

// Links of cards that stay in the tree beside their successors: signed cards, and classes with the major in their id.

const nameOf = (card: Card): string => namesOf(card)[0] ?? "";

/** The names of every card that leads, link by link, to this one. */
function successorsOf(card: Card, { cards }: Context): Set<string> {
  const names = new Set([nameOf(card)]);
  for (const name of names) for (const next of cards.linkingTo(card.format, name)) names.add(nameOf(next));
  return names;
}

/** Spares most cards of a long chain a walk along all of it. */
function isPlainStep(card: Card, chain: Chain, { cards, former, edited, linkOf: linkIn }: Context): boolean {
  const link = linkIn(card) ?? "";
  const [target] = cards.named(card.format, link);
  return (
    card.signed !== undefined &&
    target !== undefined &&
    chain.family(target) === chain.family(card) &&
    (!edited(card) || edited(target)) &&
    [cards, former].every((set) => set.linkingTo(card.format, link).every((next) => nameOf(next) === nameOf(card)))
  );
}

export function chainedLinkFault(card: Card, chain: Chain, family: string, context: Context): Outcome | undefined {
  if (isPlainStep(card, chain, context)) return undefined;
  const { cards, former, edited } = context;
  const { format } = card;
  // A signer sets a card's time at will, so what the base already had counts as older whatever it says.
  const arrival = (other: Card): number => Number(edited(other)) - Number(edited(card));
  const isOlder = (other: Card): boolean =>
    ((card.signed ? arrival(other) : 0) ||
      chain.compare(other, card) ||
      arrival(other) ||
      compareText(nameOf(other), nameOf(card))) < 0;
  const successors = successorsOf(card, context);
  const earlier = [cards, former]
    .flatMap((set) => set.inFamily(format, family))
    .filter((other) => !successors.has(nameOf(other)) && isOlder(other));
  const latest = latestOf(earlier);

  const link = context.linkOf(card);
  if (link === undefined) {
    const due = latest && (chain.mustLink?.(latest, card) ?? true);
    return due
      ? linkFault(missing, card, latest, `This card does not link to the one before it, ${quoteLink(nameOf(latest))}.`)
      : undefined;
  }
  const [target] = [cards, former].flatMap((set) => set.named(format, link));
  const sameFamily = target && chain.family(target) === family;
  if (link === nameOf(card))
    return linkFault(cycle, card, latest, `The link ${quoteLink(link)} names this card itself.`);
  // A loop is reported at the one link that points forward in time.
  if (target && !card.signed && !isOlder(target) && (sameFamily || successors.has(link)))
    return linkFault(cycle, card, latest, `The link ${quoteLink(link)} names a successor of this card.`);
  const supersededBy = (newer: Card): Outcome =>
    linkFault(
      stale,
      card,
      latest,
      `The link names ${quoteLink(link)}, which ${quoteLink(nameOf(newer))} has already superseded.`,
    );
  const rival = earlier.find((other) => linkOf(other) === link);
  if (!target && rival) return supersededBy(rival);
  if (!target)
    return latest || edited(card)
      ? linkFault(unknown, card, latest, `The link ${quoteLink(link)} names no known card.`)
      : { rule: unknown, skipped: "The oldest card of a chain links to one that is no longer in the tree." };
  // A chain may begin where a bare card of the same agent ends, or where the branch retires another agent.
  if (!sameFamily && card.signed && (target.id === card.id || (!latest && cards.named(format, link).length === 0)))
    return latest && supersededBy(latest);
  if (!sameFamily)
    return chain.allowsForeign
      ? undefined
      : linkFault(foreign, card, latest, `The link names a card of ${labelOf(target)}, which is another agent.`);

  const passedOver =
    latest && nameOf(latest) !== link && (!card.signed || (edited(card) && !edited(target) && !edited(latest)))
      ? latest
      : undefined;
  const newer = rival ?? passedOver;
  return newer && supersededBy(newer);
}
