import { explainErrors } from "../../../json-schema/explain.js";
import { fieldErrors } from "../fields.js";
import { standardRule, type StandardFault } from "../standard-rule.js";
import { EXPORT } from "../sample.js";

export const unknownKey = standardRule({
  id: "agentcli/unknown-key",
  severity: "warning",
  summary: "A 0.1 manifest has no unknown key at its root or on a workflow, task or failure handler.",
  why: "Version 0.1 ignores such a key, so a misspelt `approval` or `contract` silently does nothing.",
  examples: {
    bad: { card: { "/version": "0.1", [`${EXPORT}/aproval`]: { policy: "manual" } } },
    good: { card: { "/version": "0.1", [`${EXPORT}/approval`]: { policy: "manual" } } },
  },
  // An unknown key is always explained in plain text.
  faults: ({ data }) => explainErrors(fieldErrors(data).tolerated, data) as StandardFault[],
});
