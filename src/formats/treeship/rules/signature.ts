import type { Card } from "../../../model/card.js";
import type { Json } from "../../../model/json.js";
import type { CardRule, Fault } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { placeOf, type Enclosure } from "../containers.js";
import { readable, RESTORE, signatureDamage } from "../damage.js";
import { CARD_KIND } from "../envelope.js";
import { adding, receipt, sample, SIGNATURE, signedSample, trusting } from "../sample.js";
import { keyringFor, signaturesOf } from "../trust.js";

/** The first signature that fails under a known key. */
export function forgery(card: Card, enclosure: Enclosure, trust: Json | undefined): Fault | undefined {
  if (trust === undefined || signatureDamage(enclosure)) return undefined;
  const signatures = signaturesOf(enclosure.envelope, keyringFor(card, trust));
  const index = signatures.findIndex(({ known, madeBy }) => known && madeBy.length === 0);
  if (index === -1) return undefined;
  return {
    pointer: placeOf(enclosure, "signatures", index, "sig"),
    inDocument: true,
    message: `The signature does not verify under ${quote(signatures[index]?.keyid)}: the payload or the signature was altered, or another key made it.`,
    help: RESTORE,
  };
}

export const signature: CardRule = {
  id: "treeship/signature",
  severity: "error",
  summary: "Every signature on a card verifies under a key of the policy's trust roots.",
  why: "Anyone can write a key's label into an envelope. Without `trust:` in the policy there is no key to check it by, and the report lists the signature as skipped.",
  examples: {
    bad: adding(
      receipt(CARD_KIND, { ...sample.data, capabilities: { tools: ["*"] } }, SIGNATURE),
      "The policy sets `trust:`. The branch adds a card whose tools were edited after it was signed.",
      trusting("agent_cert"),
    ),
    good: adding(signedSample, "The branch adds the card as a trusted key signed it.", trusting("agent_cert")),
  },
  *checkCard(card) {
    const trust = card.policyFile;
    const enclosure = readable(card);
    if (!enclosure || signatureDamage(enclosure)) return;
    if (trust === undefined) {
      yield { skipped: "The policy names no `trust:` roots, so no Treeship signature was verified." };
      return;
    }
    const forged = forgery(card, enclosure, trust);
    if (forged) {
      yield forged;
      return;
    }
    const signatures = signaturesOf(enclosure.envelope, keyringFor(card, trust));
    const index = signatures.findIndex(({ known }) => !known);
    if (index === -1) return;
    const uncertified = enclosure.container === "presentation" ? ", and no `cert_issuer` root has certified" : "";
    yield {
      pointer: placeOf(enclosure, "signatures", index, "keyid"),
      inDocument: true,
      message: `The card is signed by ${quote(signatures[index]?.keyid)}, which the trust roots do not hold${uncertified}.`,
      help: "Sign it with a trusted key, or first add this key to the trust roots on the base branch.",
    };
  },
};
