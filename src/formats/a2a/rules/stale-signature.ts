import { asList, asObject, asText, isObject, sameJson, type Json, type JsonObject } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";

const signaturesOf = (card: JsonObject): (string | undefined)[] =>
  asList(card.signatures).map((entry) => asText(asObject(entry).signature));

const isEmpty = (value: Json): boolean =>
  value === null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);

/** Signers leave empty values out of the payload, so adding or removing one keeps a signature good. */
function withoutEmpty(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutEmpty);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, child]) => [key, withoutEmpty(child)] as const);
  return Object.fromEntries(entries.filter(([, child]) => !isEmpty(child)));
}

const payloadOf = (card: JsonObject): Json => withoutEmpty({ ...card, signatures: null });

const signed = (signature: string) => ({ "/signatures": [{ protected: "eyJhbGciOiJFUzI1NiJ9", signature }] });
const REWORDED = { "/version": "1.2.1", "/description": "Tracks and refunds orders." };

export const staleSignature: CardRule = {
  id: "a2a/stale-signature",
  severity: "warning",
  summary: "A signed card is signed again when it is edited.",
  why: "A signature covers the whole card, its version too. A client that verifies it refuses the edited card.",
  examples: {
    bad: { was: signed("b2xk"), card: { ...REWORDED, ...signed("b2xk") } },
    good: { was: signed("b2xk"), card: { ...REWORDED, ...signed("bmV3") } },
  },
  *checkCard({ data }) {
    if (asList(data.signatures).length > 0)
      yield { skipped: "A2A signatures are not verified, since their keys would have to be fetched." };
  },
  *checkEdit({ base, head }) {
    if (!base || !head) return;
    const earlier = new Set(signaturesOf(base.data));
    const index = signaturesOf(head.data).findIndex((signature) => signature !== undefined && earlier.has(signature));
    if (index !== -1 && !sameJson(payloadOf(base.data), payloadOf(head.data)))
      yield {
        pointer: `/signatures/${index}/signature`,
        message: "The card was edited but this signature was not, so it no longer matches the card.",
        help: "Sign the card again after the last edit, the version included, or remove the signature.",
      };
  },
};
