import type { CardRule } from "../../../model/rule.js";
import { enclosureOf, payloadDamage, signatureDamage } from "../damage.js";
import { adding, signedSample } from "../sample.js";

export const envelope: CardRule = {
  id: "treeship/envelope",
  severity: "error",
  summary: "An envelope decodes in exactly one way, and carries a well-formed signature.",
  why: "Treeship refuses padded or damaged base64url. A reader that forgives it, or that picks the other of two equal keys, may see a card that nobody reviewed.",
  examples: {
    bad: adding(
      { ...signedSample, payload: `${signedSample.payload}==` },
      "The branch adds an envelope whose `payload` another encoder has padded with `==`.",
    ),
    good: adding(signedSample, "The branch adds the envelope as Treeship wrote it."),
  },
  *checkCard(card) {
    const enclosure = enclosureOf(card);
    const fault = enclosure && (payloadDamage(enclosure) ?? signatureDamage(enclosure));
    if (fault) yield fault;
  },
};
