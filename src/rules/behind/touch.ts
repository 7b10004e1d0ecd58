import { capabilitiesOf } from "../../capabilities/held.js";
import { sameCard } from "../../cards/card.js";
import type { Comparison, Side } from "../../changes/comparison.js";
import type { CardEdit } from "../../changes/edits.js";
import { effectOf } from "../../model/capability.js";
import type { Card } from "../../model/card.js";
import { groupBy } from "../../model/collections.js";
import { canonical, isObject, keysOf, type Json } from "../../model/json.js";
import { bytesOf } from "../../model/repository.js";
import { decode } from "../../syntaxes/decode.js";

/** An edit that git will merge as text, whether or not it changes the card's values. */
export interface Touch {
  edit: CardEdit;
  /** Equal for two edits that leave the card written in the same way; undefined if it is removed. */
  result: string | undefined;
}

const ALIAS = /(?:^|[\s[{,])\*[\w-]+(?=[\s,\]}]|$)/m;

/** The text of each card. Through an alias any line of a file may bear on a card, so then its text is the whole file. */
async function textsOf(
  { snapshot }: Side,
  cards: readonly Card[],
  into: Map<Card, { text: string; aliased: boolean }>,
): Promise<void> {
  for (const [path, own] of groupBy(cards, (card) => card.path)) {
    const text = decode((await bytesOf(snapshot, path)) ?? new Uint8Array()).text;
    const aliased = own[0]?.syntax.name !== "json" && /(?:^|\s)&[\w-]/.test(text) && ALIAS.test(text);
    const locate =
      own.length > 1 && !aliased && !own[0]?.advisory ? (await own[0]?.syntax.load())?.locator(text) : undefined;
    for (const card of own) {
      const span = locate?.(card.documentIndex, keysOf(card.at)).value;
      into.set(card, { text: span ? text.slice(span.start, span.end).trim() : text, aliased });
    }
  }
}

/** Every plain list, with its repeats: dropping one of two equal rules changes no capability, and dropping both does. */
function* plainLists(value: Json): Generator<string> {
  if (isObject(value)) for (const child of Object.values(value)) yield* plainLists(child);
  else if (Array.isArray(value)) {
    const texts = value.filter((item) => typeof item === "string");
    if (texts.length > 0) yield canonical(texts.sort());
    for (const item of value) yield* plainLists(item);
  }
}

const authorityOf = (card: Card): string =>
  [
    ...plainLists(card.data),
    ...capabilitiesOf(card).flatMap((held) =>
      effectOf(held) === "describes" ? [] : `${held.kind} ${held.scope} ${held.name} ${held.value}`,
    ),
  ]
    .sort()
    .join("\n");

/** The edits that touch a card. Of an advisory card, only what grants or restrains counts. */
export async function touchesIn({ base, head, edits }: Comparison, paths: ReadonlySet<string>): Promise<Touch[]> {
  const texts = new Map<Card, { text: string; aliased: boolean }>();
  for (const side of [base, head])
    await textsOf(
      side,
      side.files.flatMap(({ path, cards }) => (paths.has(path) ? cards : [])),
      texts,
    );

  return edits.flatMap((edit): Touch[] => {
    const { base: before, head: after, card, changes } = edit;
    const [old, now] = [before && texts.get(before), after && texts.get(after)];
    const touch = {
      edit,
      result: after && (now?.text ?? canonical(after.data)),
    };
    const isOfAuthority = changes.some(({ authority }) => authority !== "same");
    if (!before || !after) return card.advisory && !isOfAuthority && !before ? [] : [touch];
    if (before.path !== after.path) return [touch];
    if (!card.advisory) return sameCard(before, after) && old?.text === now?.text ? [] : [touch];
    return isOfAuthority || old?.aliased || now?.aliased || authorityOf(before) !== authorityOf(after) ? [touch] : [];
  });
}
