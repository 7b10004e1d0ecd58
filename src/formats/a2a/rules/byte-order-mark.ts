import type { CardRule } from "../../../model/rule.js";
import { sample } from "../sample.js";

export const byteOrderMark: CardRule = {
  id: "a2a/byte-order-mark",
  severity: "warning",
  summary: "A card's file has no byte-order mark.",
  why: "The file is usually served as it is, and many JSON parsers refuse a text that starts with the mark (RFC 8259, section 8.1).",
  examples: {
    bad: {
      card: null,
      files: { [sample.path]: `\ufeff${JSON.stringify(sample.data)}` },
      note: "The branch adds a card that was saved as UTF-8 with a byte-order mark.",
    },
    good: { card: {}, note: "The same card, saved as plain UTF-8." },
  },
  *checkCard(card) {
    // YAML allows the mark, and a card in YAML is converted before it is served.
    if (card.byteOrderMark && !/\.ya?ml$/i.test(card.path))
      yield {
        pointer: "",
        message: "This file starts with a byte-order mark, which many A2A clients cannot parse.",
        help: "Save it as UTF-8 without the mark.",
      };
  },
};
