import { unique } from "../model/collections.js";
import { codePoint, hiddenIn, MAY_HIDE_TEXT } from "../text/hidden.js";
import { fieldName, listOf, plural, quote } from "../text/words.js";
import { textsMatching } from "./texts.js";
import type { GeneralRule } from "./hooks.js";

/** Unicode's tag characters mirror ASCII. */
const spelledByTags = (characters: string[]): string =>
  characters
    .map((character) => (character.codePointAt(0) ?? 0) - 0xe0000)
    .filter((code) => code >= 0x20 && code < 0x7f)
    .slice(0, 2000)
    .map((code) => String.fromCharCode(code))
    .join("");

export const cardHiddenText: GeneralRule = {
  id: "card/hidden-text",
  severity: "error",
  summary: "A card holds no characters that a model reads and a reviewer cannot see.",
  why: "Invisible characters can carry instructions past a review, or reorder what the reviewer reads. Those that emoji and written languages need are allowed.",
  examples: {
    bad: { card: { "/job": "Prepare one refund.\u200b\u202e" } },
    good: { card: { "/job": "Prepare one refund." } },
  },
  neverExplained: true,
  *checkCard({ data, plainText }) {
    if (plainText) return;
    for (const { pointer, text, onKey } of textsMatching(data, MAY_HIDE_TEXT)) {
      const hidden = hiddenIn(text);
      if (hidden.length === 0) continue;
      const spelled = spelledByTags(hidden);
      const which = spelled
        ? `, which spell ${quote(spelled)}`
        : ` (${listOf(unique(hidden).map(codePoint), "and", 5)})`;
      yield {
        pointer,
        onKey,
        message: `${fieldName(pointer)} holds ${plural(hidden.length, "invisible character")}${which}.`,
        help: "Type the value again, without pasting it.",
      };
    }
  },
};
