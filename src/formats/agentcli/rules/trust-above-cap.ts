import type { CardRule, Fault } from "../../../model/rule.js";
import { capitalise, quote } from "../../../text/words.js";
import { setting, valueOf } from "../inheritance.js";
import { isAbove } from "../latitude.js";
import { manifestOf, taskLabel, type Manifest } from "../manifest.js";
import { oncePerPlace } from "../standard-rule.js";
import { WORKFLOW } from "../sample.js";

function* excesses({ tasks }: Manifest): Generator<Fault> {
  for (const task of tasks) {
    const level = setting(task, "/identity/trust/level");
    const cap = level && valueOf(task, "/identity/trust/constraints/max_autonomy");
    if (level && isAbove(level.value, cap))
      yield {
        pointer: level.pointer,
        message: `${capitalise(taskLabel(task))} runs at the trust level ${quote(level.value)}, above its \`max_autonomy\` of ${quote(cap)}.`,
        help: `Lower \`trust.level\` to ${quote(cap)}.`,
      };
  }
}

const at = (level: string) => ({
  [`${WORKFLOW}/identity`]: { trust: { level, constraints: { max_autonomy: "supervised" } } },
});

export const trustAboveCap: CardRule = {
  id: "agentcli/trust-above-cap",
  severity: "error",
  summary: "A task's `trust.level` is no higher than its `max_autonomy`.",
  why: "The cap is there so that no override can grant more, and a runtime may not check it.",
  examples: { bad: { card: at("autonomous") }, good: { card: at("supervised") } },
  checkCard: ({ data }) => oncePerPlace(excesses(manifestOf(data))),
};
