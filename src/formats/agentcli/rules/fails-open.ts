import type { CardRule, Fault } from "../../../model/rule.js";
import { capitalise } from "../../../text/words.js";
import { setting } from "../inheritance.js";
import { manifestOf, taskLabel, type Manifest } from "../manifest.js";
import { oncePerPlace } from "../standard-rule.js";
import { WORKFLOW } from "../sample.js";

function* openings({ tasks }: Manifest): Generator<Fault> {
  for (const task of tasks) {
    const onError = setting(task, "/authorization/on_error");
    if (onError?.value === "warn")
      yield {
        pointer: onError.pointer,
        message: `${capitalise(taskLabel(task))} runs even when its authorization cannot be checked.`,
        help: "Set `on_error` to `deny`.",
      };
  }
}

const onError = (on_error: string) => ({
  "/authorization_profiles": [
    { id: "policy", provider: "opa", provider_config: { endpoint: "https://opa.example.com/v1/data/allow" } },
  ],
  [`${WORKFLOW}/authorization`]: { ref: "policy", on_error },
});

export const failsOpen: CardRule = {
  id: "agentcli/fails-open",
  severity: "warning",
  summary: "A task is denied when its authorization cannot be checked.",
  why: "With `on_error: warn`, an outage of the policy service permits everything.",
  examples: { bad: { card: onError("warn") }, good: { card: onError("deny") } },
  checkCard: ({ data }) => oncePerPlace(openings(manifestOf(data))),
};
