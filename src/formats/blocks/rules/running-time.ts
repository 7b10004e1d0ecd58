import { isObject } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";

const pointer = "/runtime/maxRunningTimeSec";

export const runningTime: CardRule = {
  id: "blocks/running-time",
  severity: "notice",
  summary: "A card says how long a task may run.",
  why: "Blocks's guide asks for `maxRunningTimeSec` although its schema does not. Without it the card puts no bound on a task that hangs.",
  examples: { bad: { card: { [pointer]: undefined } }, good: { card: { [pointer]: 120 } } },
  *checkCard({ data: { runtime } }) {
    if (isObject(runtime) && !Object.keys(runtime).some((key) => /^max_?run/i.test(key)))
      yield {
        pointer,
        message: "The card does not say how long a task may run.",
        help: "Add `maxRunningTimeSec` to `runtime`: the seconds that the slowest task needs.",
      };
  },
};
