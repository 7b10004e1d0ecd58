import type { Json } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { reaches } from "../level.js";
import { absenceOf, isNone } from "../prose/none.js";

const NO_SWITCH = absenceOf(
  "(?:kill|off|stop)[ _-]?switch, switch, way (?:to stop|of stopping) (?:it|the (?:rail|agent)), way to (?:stop|(?:turn|switch) it off)",
  "(?:(?:it|(?:the|this) (?:rail|agent)) )?(?:cannot|can't|can not) be (?:stopped|disabled|(?:turned|switched) off), unstoppable",
);

export const hasNoKillSwitch = (text: Json | undefined): boolean => isNone(text, NO_SWITCH);

export const killSwitch: CardRule = {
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
