import type { CardRule } from "../../../model/rule.js";
import { plural } from "../../../text/words.js";

export const tags: CardRule = {
  id: "mhs/tags",
  severity: "error",
  summary: "A class has at least three different tags.",
  why: "Models and people find a class by its tags (CAP-009).",
  examples: { bad: { card: { "/tags": ["stir"] } }, good: { card: {} } },
  *checkCard({ data }) {
    const count = Array.isArray(data.tags) ? new Set(data.tags).size : Infinity;
    if (count < 3)
      yield {
        pointer: "/tags",
        message: `The class has ${plural(count, "different tag")} and needs 3.`,
        help: "Add lower-case phrases that someone would search for.",
      };
  },
};
