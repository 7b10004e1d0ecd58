import type { Syntax } from "../../model/syntax.js";
import { json } from "../json/index.js";

/** JSON as editors read their settings: comments and trailing commas are allowed, and a repeated key's last value counts. */
export const jsonc: Syntax = {
  name: "jsonc",
  paths: /\.jsonc$/i,
  parseQuickly: (text) => json.parseQuickly?.(text),
  load: async () => (await import("./parser.js")).parserFor({ allowTrailingComma: true, allowEmptyContent: true }),
};

/** JSON as `JSON.parse` reads it: there are no comments, but a repeated key is accepted and its last value counts. */
export const jsonWithRepeats: Syntax = {
  name: "json",
  parseQuickly: (text) => json.parseQuickly?.(text),
  load: async () => (await import("./parser.js")).parserFor({ disallowComments: true }),
};
