import { capitalise, quote } from "../../../text/words.js";
import { setting, valueOf } from "../inheritance.js";
import { isAbove } from "../latitude.js";
import { taskLabel, type Manifest } from "../manifest.js";
import { oncePerPlace, standardRule, type StandardFault } from "../standard-rule.js";
import { WORKFLOW } from "../sample.js";

function* unreachable({ tasks }: Manifest): Generator<StandardFault> {
  for (const task of tasks) {
    const required = setting(task, "/contract/required_trust_level");
    const cap = required && valueOf(task, "/identity/trust/constraints/max_autonomy");
    if (required && isAbove(required.value, cap))
      yield {
        pointer: required.pointer,
        message: `${capitalise(taskLabel(task))} requires the trust level ${quote(required.value)}, but its identity's \`max_autonomy\` is ${quote(cap)}.`,
        help: "Require a lower level, or run it under an identity that may reach this one.",
      };
  }
}

const capped = {
  [`${WORKFLOW}/identity`]: { trust: { constraints: { max_autonomy: "supervised" } } },
  [`${WORKFLOW}/contract/trust_enforcement`]: "strict",
};

export const trustUnreachable = standardRule({
  id: "agentcli/trust-unreachable",
  severity: "error",
  summary: "A task requires no more trust than its identity's `max_autonomy` allows.",
  why: "The contract could never be met.",
  examples: {
    bad: { card: { ...capped, [`${WORKFLOW}/contract/required_trust_level`]: "autonomous" } },
    good: { card: { ...capped, [`${WORKFLOW}/contract/required_trust_level`]: "supervised" } },
  },
  faults: (manifest) => oncePerPlace(unreachable(manifest)),
});
