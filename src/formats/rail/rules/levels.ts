import type { CardRule } from "../../../model/rule.js";
import { quote, quoteAll } from "../../../text/words.js";
import { hasFlatOrFallingRange, parseLevel } from "../level.js";
import { listsTools, saysNoTools, toolsBeyondDoubt, toolScope, toolsHeld } from "../tools.js";

export const LOWEST_LEVELS = [
  ["propose", 2],
  ["execute", 3],
] as const;

const levelTools: CardRule = {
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

const levelUnused: CardRule = {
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

const levelRange: CardRule = {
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

const HIGH_RISK = { "/risk": "high", "/tool_scope/execute": "pause_refunds" };

const riskLevel: CardRule = {
  id: "rail/risk-level",
  severity: "error",
  summary: "A high-risk rail is at L4 only for one named action or scope.",
  why: "At L4 nobody sees an action before it happens, and a person should approve those of high impact (OWASP AISVS C9).",
  examples: {
    bad: { card: { ...HIGH_RISK, "/level": "L4" } },
    good: { card: { ...HIGH_RISK, "/level": "L2, L4 pause" } },
  },
  *checkCard({ data }) {
    const level = parseLevel(data.level);
    if (data.risk === "high" && level?.ceiling === 4)
      yield {
        pointer: "/level",
        message: `This rail is high-risk, and ${quote(level.text)} lets it act without approval.`,
        help: "Lower it to `L3`, or keep L4 for one named action or scope, as in `L3, L4 pause` or `L4 on routing only`.",
      };
  },
};

const levelJump: CardRule = {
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

export const LEVEL_RULES = [levelTools, levelUnused, levelRange, riskLevel, levelJump];
