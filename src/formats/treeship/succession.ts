import { addressOf, familyOf, linkOf, namesOf, versionOf } from "../../cards/card.js";
import { latestOf } from "../../cards/chain.js";
import { orderVersions } from "../../cards/version.js";
import type { BadLink, Card, CardSet, Chain, Linking } from "../../model/card.js";
import { groupBy } from "../../model/collections.js";
import { quote } from "../../text/words.js";
import { signedAt } from "./envelope.js";

// An agent's signed cards form a chain, and its bare cards are edited in place. To the core, a signed card is an
// encoded one. This file says how the two sorts follow one another.

/** A signed card may follow any card of its agent. A bare one follows only a bare one, or else links into the chain. */
const mayFollow = (card: Card, earlier: Card): boolean =>
  earlier.id === card.id && (card.encoded !== undefined || earlier.encoded === undefined);

/** The base's card that a new card follows without having to replace its file. */
function keptPredecessor(card: Card, base: CardSet): Card | undefined {
  const { format, encoded } = card;
  if (encoded) return base.named(format, encoded.id)[0] ?? latestOf(base.inFamily(format, familyOf(card) ?? ""));
  const name = linkOf(card);
  return name === undefined ? undefined : base.named(format, name).find((other) => mayFollow(card, other));
}

/** New signed cards from which the base's remaining ones descend only fill in history, and so follow none of them. */
function predecessorsOf(arrivals: ReadonlySet<Card>, gone: ReadonlySet<Card>, base: CardSet): Map<Card, Card> {
  const byId = groupBy(
    [...arrivals].filter(({ encoded }) => encoded),
    ({ encoded }) => encoded?.id,
  );
  const ancestors = new Set(byId.size === 0 ? [] : base.all.filter((card) => card.encoded && !gone.has(card)));
  for (const card of ancestors)
    for (const earlier of byId.get(linkOf(card)) ?? []) if (earlier.id === card.id) ancestors.add(earlier);
  return new Map(
    [...arrivals].flatMap((card) => {
      const earlier = !ancestors.has(card) && keptPredecessor(card, base);
      return earlier ? [[card, earlier] as const] : [];
    }),
  );
}

/** A bare card may name a signed one, which can be checked only if the tree has that agent's signed cards. */
function judgeLinkToSigned(
  card: Card,
  name: string,
  base: Card | undefined,
  sets: readonly CardSet[],
): BadLink | undefined {
  const signed = sets.flatMap((set) => set.inFamily(card.format, card.id ?? ""));
  // A card minted from this very edit names the same predecessor, and does not make the link stale.
  const latest = latestOf(signed.filter((other) => linkOf(other) !== name || versionOf(other) !== versionOf(card)));
  if (latest && namesOf(latest).includes(name)) return undefined;
  const theLink = `The link ${quote(name, 200)}`;
  if (signed.some((other) => namesOf(other).includes(name)))
    return {
      what: "stale",
      predecessor: latest,
      message: `${theLink} names a signed card that is already superseded.`,
    };
  if (latest)
    return { what: "unknown", predecessor: latest, message: `${theLink} names none of this agent's signed cards.` };
  return {
    what: "unknown",
    predecessor: base,
    message: `${theLink} cannot be verified: the repository holds no signed card of this agent.`,
    unverified: "Commit the signed card that it names, to have it checked.",
  };
}

export const link: Linking = {
  pointer: "/supersedes",
  required: "always",
  names: ({ encoded, data }) => [encoded?.id ?? addressOf(data)],
  keeping: { mayFollow, predecessorsOf },
  intoChain: { matches: (name) => /^art_[0-9a-f]{32}$/.test(name), judge: judgeLinkToSigned },
};

const timeOf = (card: Card): number => Date.parse(signedAt(card)) || 0;

export const chain: Chain = {
  // A signed card that names no agent is a chain of its own.
  family: (card) => card.encoded && (card.id ?? card.encoded.id),
  // Treeship's timestamps count whole seconds, so a script can mint several cards at one time.
  compare: (a, b) => timeOf(a) - timeOf(b) || orderVersions(versionOf(a), versionOf(b)),
  // A signer sets a card's time at will.
  orderIsClaimed: true,
  sharesIdentity: true,
  allowsForeign: false,
  // A chain may begin where a bare card of the same agent ends, or where the branch retires another agent.
  mayBeginAt: (target, card, { isFirst, targetIsGone }) => target.id === card.id || (isFirst && targetIsGone),
};
