import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { hasFlatOrFallingRange, parseLevel } from "../level.js";
import { listsTools, saysNoTools, toolScope, toolsHeld } from "../tools.js";

export const levelUnused: CardRule = {
  id: "rail/level-unused",
  severity: "warning",
  summary: "A rail at L3 or L4 has an execute tool.",
  why: "A level that the job does not need is authority lying about (least privilege; OWASP LLM06).",
  examples: {
    bad: { card: { "/level": "L3" } },
    good: { card: { "/level": "L3", "/tool_scope/execute": "issue_refund" } },
  },
  *checkCard({ data }) {
    const execute = toolScope(data, "execute");
    const level = parseLevel(data.level);
    if (
      !level ||
      level.highest < 3 ||
      hasFlatOrFallingRange(level) ||
      !saysNoTools(execute) ||
      toolsHeld(execute).length > 0
    )
      return;
    const enough = listsTools(toolScope(data, "propose")) ? "L2" : "L1";
    yield {
      pointer: "/level",
      message: `The level ${quote(level.text)} lets this rail execute, but it has no execute tool.`,
      help: `Lower the level to \`${enough}\`, or name the action in \`tool_scope.execute\`.`,
    };
  },
};
