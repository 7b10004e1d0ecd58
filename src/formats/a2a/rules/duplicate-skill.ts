import { asText } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { fieldName, quote } from "../../../text/words.js";
import { skillsOf } from "../skills.js";

export const duplicateSkill: CardRule = {
  id: "a2a/duplicate-skill",
  severity: "error",
  summary: "No two skills of a card share an id.",
  why: "Callers and registries know a skill by its id, and keep only one of the two.",
  examples: { bad: { card: { "/skills/1/id": "track" } }, good: { card: { "/skills/1/id": "return" } } },
  *checkCard({ data }) {
    const first = new Map<string, string>();
    for (const { fields, pointer } of skillsOf(data)) {
      const id = asText(fields.id);
      if (id === undefined) continue;
      const earlier = first.get(id);
      if (earlier === undefined) first.set(id, pointer);
      else
        yield {
          pointer: `${pointer}/id`,
          message: `The skill id ${quote(id)} is already used by ${fieldName(earlier)}.`,
          help: "Give this skill an id of its own, or merge the two.",
        };
    }
  },
};
