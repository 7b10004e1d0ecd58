import type { Card } from "../../model/card.js";
import { isObject, type Json } from "../../model/json.js";
import type { Fault } from "../../model/rule.js";
import { quote } from "../../text/words.js";
import { enclosuresOf, placeOf, type Enclosure } from "./containers.js";
import { CARD_KIND, open, RECEIPT_TYPE, strictBytes } from "./envelope.js";

/** Checking a signature hashes the whole payload, so an envelope may carry only so many. */
export const MOST_SIGNATURES = 32;
export const RESTORE = "Restore the file as Treeship wrote it, or mint the card again.";

export const enclosureOf = ({ encoded, document, at }: Card): Enclosure | undefined =>
  encoded && enclosuresOf(document).get(at);

const faultIn = (enclosure: Enclosure, keys: (string | number)[], message: string): Fault => ({
  pointer: placeOf(enclosure, ...keys),
  inDocument: true,
  message,
  help: RESTORE,
});

function encodingSlip(text: Json | undefined): string | undefined {
  if (typeof text !== "string") return text === undefined ? "is missing" : "is not text";
  if (strictBytes(text)) return undefined;
  const stray = /[^\w-]/.exec(text)?.[0];
  const why =
    stray === undefined
      ? "its last character is cut short or has spare bits set"
      : stray === "="
        ? "it is padded with `=`"
        : `it holds ${/\s/.test(stray) ? "white space" : quote(stray)}`;
  return `is not strict base64url: ${why}`;
}

/** Why the card cannot be taken from its envelope with certainty. */
export function payloadDamage(enclosure: Enclosure): Fault | undefined {
  const { envelope } = enclosure;
  const inPayload = (message: string) => faultIn(enclosure, ["payload"], message);
  if (enclosure.damage) return inPayload(`\`envelope_json\` ${enclosure.damage}.`);
  if (envelope.payloadType !== RECEIPT_TYPE)
    return faultIn(
      enclosure,
      ["payloadType"],
      `The envelope's \`payloadType\` must be ${quote(RECEIPT_TYPE)}, but is ${envelope.payloadType === undefined ? "missing" : quote(envelope.payloadType)}.`,
    );
  const slip = encodingSlip(envelope.payload);
  if (slip) return inPayload(`The envelope's \`payload\` ${slip}.`);
  const { value: statement, damage } = open(envelope);
  if (damage) return inPayload(`Once decoded, the envelope's \`payload\` ${damage}.`);
  if (statement?.kind !== CARD_KIND)
    return inPayload(`The presentation holds a receipt of the kind ${quote(statement?.kind)} in place of a card.`);
  return isObject(statement.payload) ? undefined : inPayload("The signed statement holds no card in its `payload`.");
}

/** Why the envelope's signatures cannot be checked under any key. */
export function signatureDamage(enclosure: Enclosure): Fault | undefined {
  const { signatures } = enclosure.envelope;
  const inSignatures = (message: string, ...keys: (string | number)[]) =>
    faultIn(enclosure, ["signatures", ...keys], message);
  if (!Array.isArray(signatures) || signatures.length === 0)
    return inSignatures("The envelope has no list of `signatures`, or an empty one.");
  if (signatures.length > MOST_SIGNATURES)
    return inSignatures(`The envelope has more than ${MOST_SIGNATURES} signatures.`);
  for (const [index, signature] of signatures.entries()) {
    if (!isObject(signature) || typeof signature.keyid !== "string")
      return inSignatures("A signature does not name its key in `keyid`.", index, "keyid");
    const length = strictBytes(signature.sig)?.length;
    const slip = encodingSlip(signature.sig) ?? (length === 64 ? undefined : `has ${length} bytes, not 64`);
    if (slip) return inSignatures(`The signature of ${quote(signature.keyid)} ${slip}.`, index, "sig");
  }
  return undefined;
}

/** The enclosure of a signed card whose payload is intact. Other rules skip what `treeship/envelope` refuses. */
export function readable(card: Card): Enclosure | undefined {
  const enclosure = enclosureOf(card);
  return enclosure && !payloadDamage(enclosure) ? enclosure : undefined;
}
