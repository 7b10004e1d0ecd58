import { keysOf, member, pointerTo, type Json, type JsonObject } from "../../model/json.js";
import type { CardRule } from "../../model/rule.js";
import { rekeyed } from "./fields.js";
import { perCard } from "./per-card.js";

// The official SDKs also read each field in snake_case, and take `null` to mean that it is not set.

export const inCamelCase = (key: string): string =>
  key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
export const inSnakeCase = (key: string): string => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const originals = new WeakMap<JsonObject, JsonObject>();

/** The card as those SDKs read it. Where a field has both spellings, the one in snake_case stays an unknown key. */
export const standard = perCard((card) => {
  const read = rekeyed(card, ({ object, kind, key, field }) => {
    const name = field ? key : inCamelCase(key);
    if (!field && !(kind.fields.has(name) && inSnakeCase(name) === key)) return key;
    return object[key] === null ? undefined : field || (object[name] ?? null) === null ? name : key;
  });
  if (read !== card) originals.set(read, card);
  return read;
});

/** The card of which this is the standard form. */
export const asWritten = (card: JsonObject): JsonObject => originals.get(card) ?? card;

/** The card without `null` in any optional field. */
export const withoutNulls = (card: JsonObject): JsonObject =>
  rekeyed(card, ({ object, key, field }) => (object[key] === null && field?.presence !== "required" ? undefined : key));

/** Turns a pointer into the standard form of a card into one into the card as it is written. */
export function writtenPointer(card: JsonObject, pointer: string): string {
  if (standard(card) === card) return pointer;
  let value: Json | undefined = card;
  const keys = keysOf(pointer).map((key) => {
    const isSet = (name: string) => (member(value, name) ?? null) !== null;
    const written = !isSet(key) && isSet(inSnakeCase(key)) ? inSnakeCase(key) : key;
    value = member(value, written);
    return written;
  });
  return pointerTo("", ...keys);
}

/** Has a rule judge the standard form of each card. */
export const onStandardForm = (rule: CardRule): CardRule => ({
  ...rule,
  *checkCard(card, context) {
    for (const result of rule.checkCard?.({ ...card, data: standard(card.data) }, context) ?? [])
      yield "skipped" in result ? result : { ...result, pointer: writtenPointer(card.data, result.pointer) };
  },
});
