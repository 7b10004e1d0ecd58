import { labelOf, linkOf, namesOf, sameCard, versionOf } from "../../cards/card.js";
import { latestOf } from "../../cards/chain.js";
import { compareVersions } from "../../cards/version.js";
import type { Card } from "../../model/card.js";
import type { Attributed, Context } from "../hooks.js";
import { linkFault, quoteLink } from "./link-fault.js";

// Links of cards that are edited in place: the card that they name is usually gone from the tree.

/** The faults that show without knowing the card's past. */
function evidentFault(card: Card, link: string, base: Card | undefined, { cards }: Context): Attributed | undefined {
  const named = link.startsWith(`${card.id}@`) ? link.slice(`${card.id}@`.length) : undefined;
  if (named !== undefined && compareVersions(named, versionOf(card) ?? "") === 0)
    return linkFault("cycle", card, base, `The link ${quoteLink(link)} names this card itself.`);
  const other = cards.named(card.format, link).find(({ id }) => id !== card.id);
  return (
    other &&
    linkFault("foreign", card, base, `The link names ${labelOf(other)}, a different card that is still in force.`)
  );
}

/** A bare card may name a signed one, which can be checked only if the tree has that agent's signed cards. */
function signedLinkFault(
  card: Card,
  link: string,
  base: Card | undefined,
  { cards, former }: Context,
): Attributed | undefined {
  const signed = [cards, former].flatMap((set) => set.inFamily(card.format, card.id ?? ""));
  // A card minted from this very edit names the same predecessor, and does not make the link stale.
  const latest = latestOf(signed.filter((other) => linkOf(other) !== link || versionOf(other) !== versionOf(card)));
  if (latest && namesOf(latest).includes(link)) return undefined;
  if (signed.some((other) => namesOf(other).includes(link)))
    return linkFault(
      "stale",
      card,
      latest,
      `The link ${quoteLink(link)} names a signed card that is already superseded.`,
    );
  if (latest)
    return linkFault("unknown", card, latest, `The link ${quoteLink(link)} names none of this agent's signed cards.`);
  return {
    ...linkFault(
      "unknown",
      card,
      base,
      `The link ${quoteLink(link)} cannot be verified: the repository holds no signed card of this agent.`,
    ),
    severity: "warning",
    help: "Commit the signed card that it names, to have it checked.",
    fix: undefined,
  };
}

/** Follows a link through the card's earlier states that the branch adds as files of their own. */
function pastKeptStates(card: Card, link: string, { cards, edited }: Context): string | undefined {
  const seen = new Set([card]);
  for (let name: string | undefined = link; ;) {
    const state: Card | undefined = cards
      .named(card.format, name ?? "")
      .find((other) => other.id === card.id && !other.signed && edited(other) && !seen.has(other));
    if (!state) return name;
    seen.add(state);
    name = linkOf(state);
  }
}

/** Where predecessors stay in the tree, a link may name one that the base has already gone past. */
function forkFault(card: Card, link: string, { cards, edited }: Context): Attributed | undefined {
  const isRival = (other: Card) => other.id === card.id && !other.signed && !edited(other) && !sameCard(other, card);
  const rival = cards.linkingTo(card.format, link).find(isRival);
  return (
    rival &&
    linkFault(
      "stale",
      card,
      latestOf(cards.withIdentity(card.format, card.id ?? "").filter(isRival)),
      `The link names ${quoteLink(link)}, which the card in ${quoteLink(rival.path)} has already superseded.`,
    )
  );
}

/** For a card whose past is not at hand. */
export function standingLinkFault(card: Card, context: Context): Attributed | undefined {
  const link = linkOf(card);
  if (link === undefined) return undefined;
  const fault = evidentFault(card, link, undefined, context);
  if (fault || context.cards.named(card.format, link).length > 0) return fault;
  return {
    id: "supersedes/unknown",
    skipped:
      "A link to an earlier state of a card can only be followed in git history, by `check` or `audit --history`.",
  };
}

/** For a card that a branch adds (no `base`) or edits. */
export function editedLinkFault(
  card: Card,
  base: Card | undefined,
  policyRequires: boolean,
  context: Context,
): Attributed | undefined {
  const linking = card.format.link;
  if (!linking) return undefined;
  const required =
    base !== undefined && (linking.required === "always" || policyRequires || linkOf(base) !== undefined);
  const written = linkOf(card);
  if (written === undefined)
    return required
      ? linkFault("missing", card, base, "This edit does not link to the card that it replaces.")
      : undefined;

  const fork = linking.keepsPredecessors && forkFault(card, written, context);
  if (fork) return fork;

  let link = context.linkOf(card);
  if (link !== undefined && base && linking.keepsPredecessors) link = pastKeptStates(card, link, context);
  const deadEnd = linkFault(
    "unknown",
    card,
    base,
    `The link ${quoteLink(written)} names a state of this branch that does not lead back to the base's card.`,
  );
  if (link === undefined) return required ? deadEnd : undefined;
  const evident = evidentFault(card, link, base, context);
  if (base && namesOf(base).includes(link)) return evident?.id === "supersedes/foreign" ? evident : undefined;
  if (base && link !== written && (link === linkOf(base) || !linking.namesSignedCard?.(link))) return deadEnd;
  if (base && link === linkOf(base))
    return linkFault(
      "stale",
      card,
      base,
      `The link still names ${quoteLink(link)}, which the base's card has already superseded.`,
    );
  if (evident) return evident;
  if (linking.namesSignedCard?.(link)) return signedLinkFault(card, link, base, context);
  // A new card may arrive together with its predecessor.
  if (!base && context.cards.named(card.format, link).length > 0) return undefined;
  return linkFault("unknown", card, base, `The link ${quoteLink(link)} names no known card.`);
}
