import type { Card } from "../../../model/card.js";
import { asText, sameJson, type JsonObject } from "../../../model/json.js";
import type { CardRule, Fault, RuleContext } from "../../../model/rule.js";
import { DAY_MS } from "../../../text/dates.js";
import { quote, quoteAll } from "../../../text/words.js";
import { readable, signatureDamage } from "../damage.js";
import { adding, signedSample, trusting } from "../sample.js";
import { firstSignersOf, keyringFor, signaturesOf } from "../trust.js";

/** Why a certificate does not bind its key to this card. */
function certificateFlaw({ agent, issued_at, valid_until }: JsonObject, card: Card, now: Date): string | undefined {
  if (agent !== card.data.agent) return `is for another agent, ${quote(agent)}`;
  const end = Date.parse(asText(valid_until) ?? "");
  if (Number.isNaN(end)) return "has no readable `valid_until`";
  if (end < now.getTime()) return `ran out at ${quote(valid_until)}`;
  const start = Date.parse(asText(issued_at) ?? "");
  if (Number.isNaN(start)) return "has no readable `issued_at`";
  // A day's slack is allowed, since `--now` may give a date with no time and clocks differ.
  const early = start - now.getTime() > DAY_MS;
  return early ? `is not valid before ${quote(issued_at)}` : undefined;
}

/** Beside the agent's signed cards, a bare one is the source of one of them, or a draft of the next. */
function bareFault({ format, id, data }: Card, { cards }: RuleContext): Fault | undefined {
  const signed = cards.inFamily(format, id ?? "");
  if (signed.some((other) => sameJson(other.data, data))) return undefined;
  return {
    pointer: "/keyid",
    severity: signed.length > 0 ? "warning" : undefined,
    message: "The policy sets `trust:`, but this card is not signed, so nothing binds it to its key.",
    help: "Mint it with `treeship attest receipt --kind agent_card.v1`, and commit the signed record.",
  };
}

export const keyBound: CardRule = {
  id: "treeship/key-bound",
  severity: "error",
  summary:
    "Where the policy sets `trust:`, a card is signed first by its own `keyid`, and that key is trusted for agents.",
  why: "Any other card only asserts who it is. The key must be an `agent_cert` root or, in a presentation, hold an in-date certificate from a `cert_issuer` root. A bare card beside its agent's signed ones is only a warning.",
  examples: {
    bad: adding(
      signedSample,
      "The card's key is in the trust roots, but only as `session_host`.",
      trusting("session_host"),
    ),
    good: adding(signedSample, "The card's key is in the trust roots as `agent_cert`.", trusting("agent_cert")),
  },
  *checkCard(card, context) {
    const { now = new Date() } = context;
    const trust = card.policyFile;
    const { keyid } = card.data;
    if (trust === undefined || typeof keyid !== "string") return;
    const bare = !card.encoded && bareFault(card, context);
    if (bare) yield bare;
    const enclosure = readable(card);
    if (!enclosure || signatureDamage(enclosure)) return;
    const keyring = keyringFor(card, trust);
    const signatures = signaturesOf(enclosure.envelope, keyring);
    // `treeship/signature` reports a signature that fails.
    if (signatures.some(({ madeBy }) => madeBy.length === 0)) return;

    const own = firstSignersOf(enclosure.envelope, keyring).filter(({ id }) => id === keyid);
    const flaws = own.flatMap(({ certificate }) => (certificate ? [certificateFlaw(certificate, card, now)] : []));
    if (own.some(({ kind }) => kind === "agent_cert") || flaws.includes(undefined)) return;
    const selfAsserted = (reason: string, help: string): Fault => ({
      pointer: "/keyid",
      message: `The card is self-asserted: ${reason}.`,
      help,
    });
    if (own.length === 0 && signatures.some((other) => other.keyid === keyid))
      yield selfAsserted(
        `Treeship binds it by its first signature, which is by ${quote(signatures[0]?.keyid)} and not by ${quote(keyid)}`,
        `Put the signature of ${quote(keyid)} first. The order changes neither the id nor any signature.`,
      );
    else if (own.length === 0)
      yield selfAsserted(
        `it names the key ${quote(keyid)}, but is signed by ${quoteAll(signatures.map((other) => other.keyid))}`,
        "Mint it again, signed by the key that `keyid` names.",
      );
    else if (flaws.length > 0)
      yield selfAsserted(
        `the certificate of ${quote(keyid)} ${flaws[0]}`,
        "Present it again with a current certificate for this agent.",
      );
    else
      yield selfAsserted(
        `${quote(keyid)} is trusted only as ${quoteAll(own.map(({ kind }) => kind ?? ""))}`,
        "First add the key to the base branch's trust roots as `agent_cert`, or sign with one that is.",
      );
  },
};
