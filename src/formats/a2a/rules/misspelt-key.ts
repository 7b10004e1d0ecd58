import type { JsonObject } from "../../../model/json.js";
import type { CardRule, Fault } from "../../../model/rule.js";
import { nearest } from "../../../text/nearest.js";
import { fieldName, quote } from "../../../text/words.js";
import { CARD, membersOf, type Kind } from "../fields.js";

/** Short keys are too often a letter away from an unrelated word. */
const SHORTEST_GUESSED = 6;

function meantBy(key: string, object: JsonObject, { fields }: Kind): string | undefined {
  if (key.length < SHORTEST_GUESSED || /^x[-_A-Z]/.test(key)) return undefined;
  const meant = nearest(key, fields.keys());
  if (meant === undefined || Object.hasOwn(object, meant)) return undefined;
  // Unknown keys are allowed, so a resemblance must be close: `extendedCard` may be the author's own.
  return Math.abs(key.replace(/[_-]/g, "").length - meant.length) <= 1 && key[0]?.toLowerCase() === meant[0]
    ? meant
    : undefined;
}

/** Finds the card's misspelling of `securitySchemes`, if it has one. */
export const misspeltSchemesKey = (card: JsonObject): string | undefined =>
  card.securitySchemes === undefined
    ? Object.keys(card).find((key) => !CARD.fields.has(key) && meantBy(key, card, CARD) === "securitySchemes")
    : undefined;

function* misspelt(card: JsonObject): Generator<Fault> {
  for (const { object, kind, key, pointer: place, field } of membersOf(card)) {
    const meant = field || object[key] === null ? undefined : meantBy(key, object, kind);
    if (meant === undefined) continue;
    yield {
      pointer: place,
      onKey: true,
      // With this key misspelt no scheme is declared, which is an error. Some clients do read snake_case, though.
      ...(meant === "securitySchemes" && key !== "security_schemes" && { severity: "error" }),
      message: key.includes("_")
        ? `${fieldName(place)} is in snake_case, but A2A's keys are in camelCase, so clients may ignore it.`
        : `${fieldName(place)} is not an A2A field, so clients ignore it. Did you mean ${quote(meant)}?`,
      help: `Rename it to ${quote(meant)}.`,
    };
  }
}

export const misspeltKey: CardRule = {
  id: "a2a/misspelt-key",
  severity: "warning",
  summary: "An optional field is spelt as A2A spells it, in camelCase.",
  why: "A2A allows unknown keys, so a field in snake_case or with a slip in its name silently does nothing.",
  examples: {
    bad: { card: { "/capabilities/push_notifications": true } },
    good: { card: { "/capabilities/pushNotifications": true } },
  },
  checkCard: ({ data }) => misspelt(data),
};
