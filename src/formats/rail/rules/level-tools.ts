import type { CardRule } from "../../../model/rule.js";
import { quote, quoteAll } from "../../../text/words.js";
import { parseLevel } from "../level.js";
import { toolsBeyondDoubt } from "../tools.js";

export const LOWEST_LEVELS = [
  ["propose", 2],
  ["execute", 3],
] as const;

export const levelTools: CardRule = {
  id: "rail/level-tools",
  severity: "error",
  summary: "A running rail has propose tools only from L2, and execute tools only from L3.",
  why: "Reviewers trust the level, but the tools decide what the agent can do. A rail at L0 is off and keeps its list.",
  examples: {
    bad: { card: { "/tool_scope/execute": "issue_refund" } },
    good: { card: { "/level": "L3", "/tool_scope/execute": "issue_refund" } },
  },
  *checkCard({ data }) {
    const level = parseLevel(data.level);
    if (!level || level.highest === 0) return;
    for (const [verb, lowest] of LOWEST_LEVELS) {
      const tools = toolsBeyondDoubt(data, verb);
      if (level.highest < lowest && tools.length > 0)
        yield {
          pointer: `/tool_scope/${verb}`,
          message: `A rail at ${quote(level.text)} may not ${verb}, but this one has ${verb} tools: ${quoteAll(tools)}.`,
          help: `Write \`None.\` here, or raise the level to \`L${lowest}\`.`,
        };
    }
  },
};
