import { asObject } from "../../../model/json.js";
import { capitalise } from "../../../text/words.js";
import { get, taskLabel } from "../manifest.js";
import { isMisspelt, standardRule } from "../standard-rule.js";
import { REMIND } from "../sample.js";

export const deliveryRecipient = standardRule({
  id: "agentcli/delivery-recipient",
  severity: "error",
  summary: "A task that announces its result says to whom.",
  why: "An announcement with no recipient reaches nobody.",
  examples: {
    bad: { card: { [`${REMIND}/delivery`]: { mode: "announce" } } },
    good: { card: { [`${REMIND}/delivery`]: { mode: "announce", to: "@finance" } } },
  },
  *faults({ tasks, strict }) {
    for (const task of tasks) {
      const mode = get(task, "/delivery/mode");
      if ((mode === "announce" || mode === "announce-always") && get(task, "/delivery/to") === undefined)
        yield {
          pointer: `${task.pointer}/delivery/to`,
          message: `${capitalise(taskLabel(task))} announces its result, but does not say to whom.`,
          help: "Add `delivery.to`, or set `delivery.mode` to `none`.",
          follows: strict && isMisspelt(asObject(task.data.delivery), "to"),
        };
    }
  },
});
