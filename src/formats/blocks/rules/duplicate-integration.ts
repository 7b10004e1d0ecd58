import type { CardRule } from "../../../model/rule.js";
import { fieldName, quote } from "../../../text/words.js";
import { repeats } from "../fields.js";

const calendar = (...scopes: string[]) => ({ integration: "calendar", scopes });

export const duplicateIntegration: CardRule = {
  id: "blocks/duplicate-integration",
  severity: "error",
  summary: "A card has one connection for each integration.",
  why: "A user grants an integration once. With two entries it is unclear which scopes the agent gets.",
  examples: {
    bad: { card: { "/connections": [calendar("read"), calendar("write")] } },
    good: { card: { "/connections": [calendar("read", "write")] } },
  },
  *checkCard({ data }) {
    for (const { value, earlier, pointer } of repeats(data, "/connections", "integration"))
      yield {
        pointer,
        message: `The integration ${quote(value)} already has a connection, ${fieldName(earlier)}.`,
        help: "Move these scopes there, and remove this entry.",
      };
  },
};
