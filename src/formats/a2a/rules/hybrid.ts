import { schemaFaults } from "../../../json-schema/explain.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { generationOf, isHybrid, otherGeneration } from "../generation.js";
import { AS_CURRENT } from "../sample.js";
import { VALIDATORS } from "../schemas.js";
import { alternativesOf, isOpen, requirementsKey } from "../security.js";

/** The places that only one generation reads. The card's own schema has judged all the others. */
const ONLY_OLDER =
  /^(?:\/skills\/\d+)?\/(?:url|preferredTransport|additionalInterfaces|security|supportsAuthenticatedExtendedCard|capabilities\/stateTransitionHistory)(?:\/|$)/;
const ONLY_CURRENT =
  /^(?:\/skills\/\d+)?\/(?:supportedInterfaces|securityRequirements|capabilities\/extendedAgentCard)(?:\/|$)/;

const BOTH = { "/securityRequirements": AS_CURRENT["/securityRequirements"] };

export const hybrid: CardRule = {
  id: "a2a/hybrid",
  severity: "warning",
  summary: "A card with both `url` and `supportedInterfaces` is complete for the clients of both generations.",
  why: "Clients before A2A 1.0 read one set of fields and those of 1.0 another. The card's schema covers only one of them.",
  examples: {
    bad: { card: { ...BOTH, "/supportedInterfaces": [{ protocolBinding: "JSONRPC", protocolVersion: "1.0" }] } },
    good: { card: { ...BOTH, "/supportedInterfaces": AS_CURRENT["/supportedInterfaces"] } },
  },
  *checkCard({ data }) {
    if (!isHybrid(data)) return;
    const [own, other] = [generationOf(data), otherGeneration(data)];
    const clientsOf = (generation: string) => (generation === "1.0" ? "Clients of A2A 1.0" : "Clients before A2A 1.0");
    const reported = new Set<string>();
    for (const fault of schemaFaults(VALIDATORS[other], data)) {
      const { pointer, message } = fault;
      const object = pointer.slice(0, pointer.lastIndexOf("/")) || pointer;
      if (!(other === "1.0" ? ONLY_CURRENT : ONLY_OLDER).test(pointer) || reported.has(object)) continue;
      reported.add(object);
      const explained = (text: string) => `${text} ${clientsOf(other)} read this part of the card.`;
      yield {
        ...fault,
        message: typeof message === "string" ? explained(message) : (typed) => explained(message(typed)),
      };
    }
    for (const [guarded, open] of [
      [own, other],
      [other, own],
    ] as const)
      if (!isOpen(alternativesOf(data, "", guarded)) && isOpen(alternativesOf(data, "", open)))
        yield {
          pointer: `/${requirementsKey(guarded)}`,
          onKey: true,
          message: `${clientsOf(open)} ignore ${quote(requirementsKey(guarded))}, so they see an agent that asks for no credentials.`,
          help: `State the same requirements in ${quote(requirementsKey(open))} too.`,
        };
  },
};
