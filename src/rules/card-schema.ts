import type { Rule } from "../model/rule.js";

export const cardSchema: Rule = {
  id: "card/schema",
  severity: "error",
  summary: "A card meets its format's schema, and any schema that the policy adds.",
  why: "The programs that read a card refuse a malformed one, or ignore the field that was meant to hold the agent back.",
  examples: { bad: { card: { "/risk": "meduim" } }, good: { card: { "/risk": "medium" } } },
};
