import type { CardRule } from "../../../model/rule.js";
import { fieldName, quote } from "../../../text/words.js";
import { repeats, tagsKey } from "../fields.js";

export const duplicateId: CardRule = {
  id: "blocks/duplicate-id",
  severity: "error",
  summary: "Ids are unique among a card's inputs, among its outputs and among its tags.",
  why: "Callers name an input, an output or a tag by its id, and Blocks refuses a card in which that is ambiguous.",
  examples: { bad: { card: { "/tags/1/id": "spelling" } }, good: { card: { "/tags/1/id": "style" } } },
  *checkCard({ data }) {
    for (const list of ["/io/inputs", "/io/outputs", `/${tagsKey(data)}`])
      for (const { value, earlier, pointer } of repeats(data, list, "id"))
        yield {
          pointer,
          message: `The id ${quote(value)} is already used by ${fieldName(earlier)}.`,
          help: "Give this item an id of its own, or merge the two.",
        };
  },
};
