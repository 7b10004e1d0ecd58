import { stringify } from "yaml";
import { sample } from "../../src/formats/rail/sample.js";
import { withValue } from "../../src/model/json.js";

export const POLICY = ".github/cardwarden.yml";
export const RAIL = sample.path;

/** A copy of a card with values set by pointer; undefined removes one. */
export const patched = (data, patch = {}) =>
  Object.entries(patch).reduce((card, [pointer, value]) => withValue(card, pointer, value), data);

/** The sample rail card, patched. */
export const rail = (patch) => patched(sample.data, patch);

/** A sound edit of the sample rail card that needs approval. */
export const PROMOTION = { "/version": "1.1", "/level": "L3", "/tool_scope/execute": "issue_refund" };

export function contentOf(path, content) {
  if (typeof content === "string" || content instanceof Uint8Array) return content;
  if (path.endsWith(".md") && "$body" in content) {
    const { $body: body, ...fields } = content;
    return `---\n${stringify(fields, { lineWidth: 0 })}---\n${body}\n`;
  }
  return /\.ya?ml$/i.test(path)
    ? stringify(content, { lineWidth: 0, aliasDuplicateObjects: false })
    : `${JSON.stringify(content, null, 2)}\n`;
}
