import { labelOf } from "../../../cards/card.js";
import { asList, asObject, pointerTo } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { plural, quote } from "../../../text/words.js";

const attestedBy = (by: string) => ({
  card: { "/attestations": [{ kind: "audit", ref: `art_${"7c".repeat(16)}`, by }] },
});

export const attestation: CardRule = {
  id: "treeship/attestation",
  severity: "warning",
  summary: "An attestation comes from someone other than the agent.",
  why: "It is worth only as much as its signer is independent. The receipts that attestations name are never fetched, so the report lists them all as skipped.",
  examples: { bad: attestedBy("agent://release-bot"), good: attestedBy("org://auditors") },
  *checkCard(card) {
    const { attestations, agent, keyid } = card.data;
    const entries = asList(attestations);
    if (entries.length > 0)
      yield {
        skipped: `${plural(entries.length, "attestation")} of ${labelOf(card)} could not be verified: the receipts that attestations name are not fetched.`,
      };
    for (const [index, entry] of entries.entries()) {
      const { by } = asObject(entry);
      if (typeof by === "string" && (by === agent || by === keyid))
        yield {
          pointer: pointerTo("/attestations", index, "by"),
          message: `This attestation is by ${quote(by)}, which is the agent itself.`,
          help: "Have someone independent attest to the card, or remove the entry.",
        };
    }
  },
};
