import type { CardRule } from "../../../model/rule.js";
import { fieldName, quote } from "../../../text/words.js";
import { membersOf } from "../fields.js";
import { isFilledInLater } from "../placeholders.js";

const isUrl = (text: string): boolean =>
  /^(?:[a-z][\w+.-]*:\/\/\S+$|data:|mailto:\S+$)/i.test(text) && URL.canParse(text);

export const urlField: CardRule = {
  id: "a2a/url-field",
  severity: "warning",
  summary: "A field for a URL holds an absolute URL.",
  why: "The schema takes any text there, but clients link to it or fetch it, and some refuse the whole card.",
  examples: {
    bad: { card: { "/documentationUrl": "Ask the orders team." } },
    good: { card: { "/documentationUrl": "https://orders.example.com/docs" } },
  },
  *checkCard({ data }) {
    for (const { object, key, pointer, field } of membersOf(data)) {
      const text = object[key];
      if (!field || typeof text !== "string" || text === "" || isFilledInLater(text)) continue;
      // An extension's `uri` is only a name, so nothing but prose is certainly wrong there.
      const isWrong =
        key === "uri" ? /\s/.test(text) : (key.endsWith("Url") || pointer === "/provider/url") && !isUrl(text);
      if (isWrong)
        yield {
          pointer,
          message: `${fieldName(pointer)} is ${quote(text)}, which is not an absolute URL.`,
          help: "Write the whole address, starting with `https://`.",
        };
    }
  },
};
