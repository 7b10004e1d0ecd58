import type { CardRule, Fault } from "../../../model/rule.js";
import { capitalise, quote } from "../../../text/words.js";
import { setting } from "../inheritance.js";
import { TRUST_LEVELS } from "../latitude.js";
import { manifestOf, taskLabel, type Manifest } from "../manifest.js";
import { oncePerPlace } from "../standard-rule.js";
import { WORKFLOW } from "../sample.js";

function* unenforced({ tasks }: Manifest): Generator<Fault> {
  for (const task of tasks) {
    const required = setting(task, "/contract/required_trust_level");
    const enforcement = required && setting(task, "/contract/trust_enforcement");
    if (required && TRUST_LEVELS.includes(required.value as string) && enforcement?.value !== "strict")
      yield {
        pointer: (enforcement ?? required).pointer,
        message: `${capitalise(taskLabel(task))} requires the trust level ${quote(required.value)}, but also runs without it.`,
        help: "Set `contract.trust_enforcement` to `strict`.",
      };
  }
}

const required = { [`${WORKFLOW}/contract/required_trust_level`]: "supervised" };

export const unenforcedTrust: CardRule = {
  id: "agentcli/unenforced-trust",
  severity: "warning",
  summary: "A required trust level is strictly enforced.",
  why: "Unless `trust_enforcement` is `strict`, a task below the level still runs.",
  examples: {
    bad: { card: required },
    good: { card: { ...required, [`${WORKFLOW}/contract/trust_enforcement`]: "strict" } },
  },
  checkCard: ({ data }) => oncePerPlace(unenforced(manifestOf(data))),
};
