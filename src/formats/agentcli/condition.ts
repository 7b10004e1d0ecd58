import { messageOf } from "../../model/errors.js";
import { oneLine, shorten } from "../../text/words.js";

/** What is wrong with a trigger's condition, as the rest of a sentence. A pattern is parsed here, and never run. */
export function conditionFlaw(condition: string): string | undefined {
  const prefix = /^(?:contains|regex):/.exec(condition)?.[0];
  if (prefix === undefined) return "starts with neither `contains:` nor `regex:`";
  const text = condition.slice(prefix.length);
  if (text.trim() === "") return `has nothing after \`${prefix}\``;
  try {
    if (prefix === "regex:") new RegExp(text);
    return undefined;
  } catch (error) {
    const reason = messageOf(error).split(": ").at(-1) ?? "";
    return `is not a JavaScript regular expression (${shorten(oneLine(reason), 60).toLowerCase()})`;
  }
}
