import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { SIGNATURE, signedWith } from "../sample.js";
import { signaturesOf } from "../signing/signatures.js";

const HELP = "Sign the card again, with `alg`, `kid` and `typ: JOSE` in the protected header.";

export const signatureHeader: CardRule = {
  id: "a2a/signature-header",
  severity: "warning",
  summary: "A signature is a well-formed JWS whose protected header has `alg`, `kid` and `typ`.",
  why: "Clients find the key by `kid`, and the official JavaScript SDK refuses a signature that lacks any of the three.",
  examples: {
    bad: { card: signedWith(SIGNATURE, { alg: "EdDSA", typ: "JOSE" }), note: "The signature's header names no key." },
    good: { card: signedWith(SIGNATURE), note: "The header has `alg`, `kid` and `typ`." },
  },
  *checkCard({ data, policyFile }) {
    const signatures = signaturesOf(data);
    // Under `signers:`, `a2a/signature` reports the flaw of a card's only signature.
    const isReported = policyFile !== undefined && signatures.length === 1;
    for (const { pointer, header, flaw } of signatures) {
      const place = `${pointer}/${flaw?.key ?? "protected"}`;
      if (flaw) {
        if (!isReported) yield { pointer: place, message: `This signature ${flaw.text}.`, help: HELP };
      } else if (!header.typ)
        yield {
          pointer: place,
          message: "This signature has no `typ` in its protected header, so some clients refuse it.",
          help: HELP,
        };
      else if (header.jku !== undefined && !(typeof header.jku === "string" && /^https:\/\//i.test(header.jku)))
        yield {
          pointer: place,
          message: `This signature sends clients for its key to ${quote(header.jku)}, which is not an HTTPS address.`,
          help: "Serve the keys over TLS, and sign the card again with that address in `jku`.",
        };
    }
  },
};
