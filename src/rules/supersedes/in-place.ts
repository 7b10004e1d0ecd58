import { labelOf, linkOf, namesOf, versionOf } from "../../cards/card.js";
import { latestOf } from "../../cards/chain.js";
import { compareVersions } from "../../cards/version.js";
import type { Card } from "../../model/card.js";
import type { Context, Outcome } from "../context.js";
import { cycle, foreign, linkFault, missing, quoteLink, stale, unknown } from "./rules.js";

// Links of cards that are edited in place: the card that they name is usually gone from the tree.

/** The faults that show without knowing the card's past. */
function evidentFault(card: Card, link: string, base: Card | undefined, { cards }: Context): Outcome | undefined {
  const named = link.startsWith(`${card.id}@`) ? link.slice(`${card.id}@`.length) : undefined;
  if (named !== undefined && compareVersions(named, versionOf(card) ?? "") === 0)
    return linkFault(cycle, card, base, `The link ${quoteLink(link)} names this card itself.`);
  const other = cards.named(card.format, link).find(({ id }) => id !== card.id);
  return (
    other &&
    linkFault(foreign, card, base, `The link names ${labelOf(other)}, a different card that is still in force.`)
  );
}

/** A bare card may name a signed one, which can be checked only if the tree has that agent's signed cards. */
function signedLinkFault(
  card: Card,
  link: string,
  base: Card | undefined,
  { cards, former }: Context,
): Outcome | undefined {
  const signed = [cards, former].flatMap((set) => set.inFamily(card.format, card.id ?? ""));
  // A card minted from this very edit names the same predecessor, and does not make the link stale.
  const latest = latestOf(signed.filter((other) => linkOf(other) !== link || versionOf(other) !== versionOf(card)));
  if (latest && namesOf(latest).includes(link)) return undefined;
  if (signed.some((other) => namesOf(other).includes(link)))
    return linkFault(
      stale,
      card,
      latest,
      `The link ${quoteLink(link)} names a signed card that is already superseded.`,
    );
  if (latest)
    return linkFault(unknown, card, latest, `The link ${quoteLink(link)} names none of this agent's signed cards.`);
  return {
    ...linkFault(
      unknown,
      card,
      base,
      `The link ${quoteLink(link)} cannot be verified: the repository holds no signed card of this agent.`,
    ),
    severity: "warning",
    help: "Commit the signed card that it names, to have it checked.",
    fix: undefined,
  };
}

/** For a card whose past is not at hand. */
export function standingLinkFault(card: Card, context: Context): Outcome | undefined {
  const link = linkOf(card);
  if (link === undefined) return undefined;
  const fault = evidentFault(card, link, undefined, context);
  if (fault || context.cards.named(card.format, link).length > 0) return fault;
  return {
    rule: unknown,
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
): Outcome | undefined {
  const linking = card.format.link;
  if (!linking) return undefined;
  const required =
    base !== undefined && (linking.required === "always" || policyRequires || linkOf(base) !== undefined);
  const written = linkOf(card);
  if (written === undefined)
    return required
      ? linkFault(missing, card, base, "This edit does not link to the card that it replaces.")
      : undefined;

  const link = context.linkOf(card);
  if (link === undefined)
    return required
      ? linkFault(
          unknown,
          card,
          base,
          `The link ${quoteLink(written)} names a state of this branch that does not lead back to the base's card.`,
        )
      : undefined;
  const evident = evidentFault(card, link, base, context);
  if (base && namesOf(base).includes(link)) return evident?.rule === foreign ? evident : undefined;
  if (base && link === linkOf(base))
    return linkFault(
      stale,
      card,
      base,
      `The link still names ${quoteLink(link)}, which the base's card has already superseded.`,
    );
  if (evident) return evident;
  if (linking.namesSignedCard?.(link)) return signedLinkFault(card, link, base, context);
  // A new card may arrive together with its predecessor.
  if (!base && context.cards.named(card.format, link).length > 0) return undefined;
  return linkFault(unknown, card, base, `The link ${quoteLink(link)} names no known card.`);
}
