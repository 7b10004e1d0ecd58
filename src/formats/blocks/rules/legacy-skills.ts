import type { CardRule } from "../../../model/rule.js";
import { isSeed } from "../fields.js";

const items = [{ id: "spelling", name: "Spelling" }];

export const legacySkills: CardRule = {
  id: "blocks/legacy-skills",
  severity: "warning",
  summary: "A card lists what it can do under `tags`, not `skills`.",
  why: "Blocks renamed the field. Only its command line still reads `skills` as `tags`, and that is due to be removed.",
  examples: { bad: { card: { "/tags": undefined, "/skills": items } }, good: { card: { "/tags": items } } },
  *checkCard({ data }) {
    if (isSeed(data) && data.skills !== undefined)
      yield {
        pointer: "/skills",
        onKey: true,
        message: "`skills` is the old name of `tags`, and only Blocks's command line still reads it.",
        help: "Rename it to `tags`; the items stay as they are. That needs only a patch bump.",
      };
  },
};
