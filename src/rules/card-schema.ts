import { schemaFaults } from "../json-schema/explain.js";
import { explainedBy } from "../json-schema/explained.js";
import { formatOf } from "../model/format.js";
import { withoutBody } from "../syntaxes/markdown/body.js";
import type { GeneralRule } from "./hooks.js";

export const cardSchema: GeneralRule = {
  id: "card/schema",
  severity: "error",
  summary: "A card meets its format's schema, and any schema that the policy adds.",
  why: "The programs that read a card refuse a malformed one, or ignore the field that was meant to hold the agent back.",
  examples: { bad: { card: { "/risk": "meduim" } }, good: { card: { "/risk": "medium" } } },
  explainsOthers: true,
  checkCard(card, { policy }) {
    let faults = formatOf(card).schemaFaults(card);
    for (const validate of policy.houseSchemas(card.path)) {
      const isExplained = explainedBy(faults);
      faults = [...faults, ...schemaFaults(validate, withoutBody(card.data)).filter((fault) => !isExplained(fault))];
    }
    return faults;
  },
};
