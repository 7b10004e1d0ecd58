import type { JsonObject } from "../../model/json.js";

/** The key under which a Markdown file's document holds the text after the front matter. */
export const BODY = "$body";

/** The fields that the author wrote, which are all that a schema describes. */
export const withoutBody = ({ [BODY]: _body, ...fields }: JsonObject): JsonObject => fields;
