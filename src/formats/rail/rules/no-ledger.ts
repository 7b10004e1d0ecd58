import type { Json } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { reaches } from "../level.js";
import { absenceOf, isNone } from "../prose/none.js";
import { EXECUTES } from "../sample.js";

const NO_LEDGER = absenceOf(
  "ledger, (?:audit )?(?:logs?|logging|records?|trail)",
  `(?:nothing is|(?:it is |(?:runs|actions) are )?not) (?:logged|recorded), (?:logging is )?(?:off|disabled),
  we (?:do not|don't) (?:log|record)(?: anything| runs)?`,
);

export const hasNoLedger = (text: Json | undefined): boolean => isNone(text, NO_LEDGER);

export const noLedger: CardRule = {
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
