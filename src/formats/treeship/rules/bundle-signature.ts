import { asObject } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quote, quoteAll } from "../../../text/words.js";
import { enclosureOf, signatureDamage } from "../damage.js";
import { adding, BUNDLE_SIGNATURE, bundleOfSample, SIGNATURE, trusting } from "../sample.js";
import { rootsOf, signaturesOf } from "../trust.js";

const EXPORT_AGAIN = "Restore the file as Treeship wrote it, or create and export the bundle again.";

export const bundleSignature: CardRule = {
  id: "treeship/bundle-signature",
  severity: "error",
  summary: "Where the policy sets `trust:`, a bundle's own envelope is signed by a key of the trust roots.",
  why: "That signature covers the list of the bundle's artifacts, and `treeship bundle import` refuses the whole file without it.",
  examples: {
    bad: adding(
      bundleOfSample(SIGNATURE),
      "The branch adds a bundle whose own signature was made for something else.",
      trusting("agent_cert"),
    ),
    good: adding(
      bundleOfSample(BUNDLE_SIGNATURE),
      "The branch adds the bundle as a trusted key signed it.",
      trusting("agent_cert"),
    ),
  },
  *checkCard(card) {
    const { document, policyFile: trust } = card;
    if (trust === undefined || enclosureOf(card)?.container !== "bundle") return;
    const envelope = asObject(document.bundle);
    const signatures = signaturesOf(envelope, rootsOf(asObject(trust)));
    if (signatures.some(({ madeBy }) => madeBy.length > 0)) return;
    const damage = signatureDamage({ container: "bundle", envelope, pointer: "/bundle" });
    const failed = signatures.find(({ known }) => known);
    yield {
      pointer: "/bundle/signatures",
      inDocument: true,
      message: failed
        ? `The bundle's own signature does not verify under ${quote(failed.keyid)}: its list of artifacts or the signature was altered.`
        : `The bundle is signed by ${quoteAll(signatures.map(({ keyid }) => keyid))}, which the trust roots do not hold.`,
      help: failed
        ? EXPORT_AGAIN
        : "Sign it with a trusted key, or first add this key to the trust roots on the base branch.",
      ...(damage && { ...damage, help: EXPORT_AGAIN }),
    };
  },
};
