import { asText } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { reaches } from "../level.js";
import { absenceOf, isNone } from "../prose/none.js";
import { exactly, openingOf } from "../prose/phrases.js";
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

export const unbounded: CardRule = {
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
