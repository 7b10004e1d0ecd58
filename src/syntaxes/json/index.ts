import type { Json } from "../../model/json.js";
import type { Syntax } from "../../model/syntax.js";
import { measure } from "../measure.js";

/** At least the number of keys that the text has; more if a string holds something like one. */
function keysAtMost(text: string): number {
  let count = 0;
  for (let colon = text.indexOf(":"); colon !== -1; colon = text.indexOf(":", colon + 1)) {
    let before = colon - 1;
    while (text.charCodeAt(before) <= 32) before--;
    if (text.charCodeAt(before) === 34) count++;
  }
  return count;
}

export const json: Syntax = {
  name: "json",
  paths: /\.(?:json|treeship)$/i,
  editStyle: "json",
  parseQuickly(text) {
    try {
      const documents = [JSON.parse(text) as Json];
      // JSON.parse drops a repeated key in silence, which shows in the count.
      return measure(documents).keys === keysAtMost(text) ? documents : undefined;
    } catch {
      return undefined;
    }
  },
  load: async () => (await import("./parser.js")).parser,
};
