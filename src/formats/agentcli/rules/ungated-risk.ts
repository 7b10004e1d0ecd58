import { asObject } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { capitalise } from "../../../text/words.js";
import { approvalOf } from "../inheritance.js";
import { manifestOf, taskLabel } from "../manifest.js";
import { isMisspelt } from "../standard-rule.js";
import { REMIND } from "../sample.js";

export const ungatedRisk: CardRule = {
  id: "agentcli/ungated-risk",
  severity: "error",
  summary: "A high-risk task waits for an approval, or is rejected outright.",
  why: "`risk_level` is only a label: it stops nothing by itself.",
  examples: { bad: { card: { [`${REMIND}/approval/policy`]: undefined } }, good: { card: {} } },
  *checkCard({ data }) {
    for (const task of manifestOf(data).tasks) {
      const { required, policy, risk_level } = approvalOf(task);
      if (risk_level !== "high" || required || (policy !== "none" && policy !== "auto-approve")) continue;
      const written = asObject(task.data.approval);
      const breaksSchema =
        typeof (written.required ?? false) !== "boolean" ||
        written.policy === "none" ||
        (task.manifest.strict && isMisspelt(written, "policy", "required"));
      if (!breaksSchema)
        yield {
          pointer: `${task.pointer}/approval/risk_level`,
          message: `${capitalise(taskLabel(task))} is high-risk, and runs with nobody's approval.`,
          help: "Set `approval.policy` to `manual`.",
        };
    }
  },
};
