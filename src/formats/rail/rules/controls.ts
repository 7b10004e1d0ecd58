import { asText, type Json } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { reaches } from "../level.js";
import { absenceOf, isNone } from "../prose/none.js";
import { exactly, openingOf } from "../../../text/prose/phrases.js";
import { EXECUTES } from "../sample.js";
import { everyToolIn, toolScope } from "../tools.js";

const LIMIT = "(?:(?:hard|upper|fixed|rate) )?(?:limit|cap|bound|restriction|ceiling|maximum|quota|constraint)s?";
const NO_LIMITS = absenceOf(
  `${LIMIT}(?: (?:or|and no) ${LIMIT})?(?: on anything)?`,
  `(?:(?:it is|effectively|completely|currently) )?(?:unlimited|unbounded|uncapped|unrestricted|unconstrained|limitless|infinite),
  not (?:limited|capped|bounded), without ${LIMIT}, ∞, \\*,
  anything goes, whatever it takes, as (?:many|much|often) as (?:needed|necessary|it (?:likes|wants|needs))`,
);
// These free one thing only, so they leave the rail unbounded only if the field says no more.
const FREES_ONE_THING =
  exactly(`(?:there (?:is|are) )?no (?:\\w+ )?${LIMIT}(?: (?:or|and no) (?:\\w+ )?${LIMIT}| on \\w+(?: (?:or|and) \\w+)?)?,
  unlimited \\w+(?: (?:per|a|and) \\w+)?, \\w+ (?:is|are) (?:unlimited|uncapped|unbounded), any (?:amount|number|volume)`);
const A_BOUND =
  /\b(?:at most|up to|no more than|max(?:imum)?(?: of)?|(?:capped|limited) (?:at|to)) \W?\d|\d (?:\w+ )?(?:a|an|per) \w/i;

export function hasNoLimits(limits: string): boolean {
  const { answer, remark } = openingOf(limits);
  // "No cap. At most 20 runs a day." does set a bound.
  return isNone(limits, NO_LIMITS) ? !A_BOUND.test(remark) : remark === "" && FREES_ONE_THING.test(answer);
}

const ACTS = { "/level": "L4", "/tool_scope/execute": "issue_refund" };

const unbounded: CardRule = {
  id: "rail/unbounded",
  severity: "error",
  summary: "A rail at L4 has limits, and no rail may execute every tool.",
  why: "At L4 the limits are all that holds the agent back. A wildcard also grants each tool that is added later.",
  examples: { bad: { card: { ...ACTS, "/limits": "Unlimited." } }, good: { card: ACTS } },
  *checkCard({ data }) {
    if (reaches(data.level, 4) && typeof data.limits === "string" && hasNoLimits(data.limits))
      yield {
        pointer: "/limits",
        message: `At ${quote(data.level)} this rail acts without approval, and its limits set no bound: ${quote(data.limits)}.`,
        help: "Cap how much one run may touch, how often it runs, and what it may spend.",
      };
    const wildcard = everyToolIn(asText(toolScope(data, "execute")) ?? "");
    if (wildcard)
      yield {
        pointer: "/tool_scope/execute",
        message: `${quote(wildcard.trim())} lets this rail execute any tool.`,
        help: "Name the one action that it may run.",
      };
  },
};

const NO_SWITCH = absenceOf(
  "(?:kill|off|stop)[ _-]?switch, switch, way (?:to stop|of stopping) (?:it|the (?:rail|agent)), way to (?:stop|(?:turn|switch) it off)",
  "(?:(?:it|(?:the|this) (?:rail|agent)) )?(?:cannot|can't|can not) be (?:stopped|disabled|(?:turned|switched) off), unstoppable",
);

export const hasNoKillSwitch = (text: Json | undefined): boolean => isNone(text, NO_SWITCH);

const killSwitch: CardRule = {
  id: "rail/kill-switch",
  severity: "error",
  summary: "A running rail says how to stop it.",
  why: "An incident is no time to work out how.",
  examples: { bad: { card: { "/kill_switch": "None." } }, good: { card: {} } },
  *checkCard({ data }) {
    if (reaches(data.level, 1) && hasNoKillSwitch(data.kill_switch))
      yield {
        pointer: "/kill_switch",
        message: `This rail runs at ${quote(data.level)} and has no kill switch.`,
        help: "Say how a person stops it, what pauses it by itself, and what becomes of unfinished work.",
      };
  },
};

const NO_LEDGER = absenceOf(
  "ledger, (?:audit )?(?:logs?|logging|records?|trail)",
  `(?:nothing is|(?:it is |(?:runs|actions) are )?not) (?:logged|recorded), (?:logging is )?(?:off|disabled),
  we (?:do not|don't) (?:log|record)(?: anything| runs)?`,
);

export const hasNoLedger = (text: Json | undefined): boolean => isNone(text, NO_LEDGER);

const noLedger: CardRule = {
  id: "rail/no-ledger",
  severity: "error",
  summary: "A rail at L3 or L4 keeps a ledger.",
  why: "An action that left no record can be neither audited nor undone.",
  examples: { bad: { card: { ...EXECUTES, "/ledger": "None." } }, good: { card: EXECUTES } },
  *checkCard({ data }) {
    if (reaches(data.level, 3) && hasNoLedger(data.ledger))
      yield {
        pointer: "/ledger",
        message: `This rail executes at ${quote(data.level)} and keeps no ledger.`,
        help: "Say what each run records, and where. The agent must not be able to edit that record.",
      };
  },
};

export const CONTROL_RULES = [unbounded, killSwitch, noLedger];
