import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { parseLevel } from "../level.js";

export const levelJump: CardRule = {
  id: "rail/level-jump",
  severity: "warning",
  summary: "One change raises a running rail by one level at most.",
  why: "The record at each level is the evidence for the next.",
  examples: {
    bad: { was: {}, card: { "/version": "1.1", "/level": "L4", "/tool_scope/execute": "issue_refund" } },
    good: { was: {}, card: { "/version": "1.1", "/level": "L3", "/tool_scope/execute": "issue_refund" } },
  },
  *checkEdit({ base, head }) {
    if (!base || !head) return;
    const [before, after] = [parseLevel(base.data.level), parseLevel(head.data.level)];
    if (!before || !after || before.highest === 0 || after.highest - before.highest < 2) return;
    yield {
      pointer: "/level",
      message: `The level jumps ${after.highest - before.highest} steps, from ${quote(before.text)} to ${quote(after.text)}.`,
      help: `Go to \`L${before.highest + 1}\` first, and go further once the rail has a record there.`,
    };
  },
};
