import { nameFit, type Named } from "../../../capabilities/fit.js";
import { EFFECTS, type Capability } from "../../../model/capability.js";
import { remember } from "../../../model/collections.js";
import type { InventoryCard } from "../model.js";
import { formatOf, placeOf } from "./data.js";

export interface Searchable {
  /** The text is in lower case, so that a search ignores case. */
  text: string;
  /** What may be found by a name that it covers, or by a pattern that covers it. */
  held: readonly Named[];
}

/** `through` is the capability that matched as a pattern, if the text alone did not. */
export interface Match {
  through?: Named;
}

export const textOf = (...parts: (string | undefined | readonly string[])[]): string =>
  parts.flat().join(" ").toLowerCase();

export const capabilityText = ({ name, scope, value, matches }: Capability): string =>
  textOf(name, scope, value, matches);

export const identityText = (card: InventoryCard): string =>
  textOf(card.id, card.displayName, placeOf(card), formatOf(card), card.owner ?? card.ownerPlaceholder);

/** A card that forbids a tool names it too, so restraints are left out. Release 0.1.0 named tools only in `grants`. */
const abilitiesOf = ({ capabilities, grants = [] }: InventoryCard): Capability[] =>
  capabilities?.filter(({ kind }) => EFFECTS[kind] !== "restrains") ??
  grants.flatMap((grant) => grant.split(/[:,] /)).map((name) => ({ kind: "tool", name, pointer: "" }));

const searchables = new Map<InventoryCard, Searchable>();

export const searchableOf = (card: InventoryCard): Searchable =>
  remember(searchables, card, () => {
    const held = abilitiesOf(card);
    const rules = card.findings.map(({ rule }) => rule);
    return {
      text: textOf(identityText(card), card.level, card.risk, card.grants, held.map(capabilityText), rules),
      held,
    };
  });

/**
 * Every word must be in the text. Failing that, the one word that is missing, or else the whole query, may be the name
 * of a capability, which is matched as `who-can` matches it.
 */
export function search(query: string, { text, held }: Searchable): Match | undefined {
  const missing = query
    .toLowerCase()
    .split(/\s+/)
    .filter((word) => !text.includes(word));
  if (missing.length === 0) return {};
  // A phrase is no name unless it has arguments, as `Bash(git push)` has. Otherwise `*` would answer every search.
  const names = [...(missing.length === 1 ? missing : []), ...(query.includes("(") ? [query.trim()] : [])];
  const through = held.find((capability) => nameFit(capability, names) === "yes");
  return through && { through };
}
