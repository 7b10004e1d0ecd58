import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { hasFlatOrFallingRange, parseLevel } from "../level.js";

export const levelRange: CardRule = {
  id: "rail/level-range",
  severity: "error",
  summary: "A range of levels rises.",
  why: "A reader cannot tell which end of a backward range is the most that the agent may do.",
  examples: { bad: { card: { "/level": "L2 to L1" } }, good: { card: { "/level": "L1 to L2" } } },
  *checkCard({ data }) {
    const level = parseLevel(data.level);
    if (!level || !hasFlatOrFallingRange(level)) return;
    const { text, floor, ceiling } = level;
    yield {
      pointer: "/level",
      message: `The range ${quote(text)} does not rise.`,
      help: floor === ceiling ? `Write \`L${floor}\`.` : `Write \`L${floor} to L${ceiling}\`, or a single level.`,
    };
  },
};
