import type { CardRule } from "../../../model/rule.js";
import { riskOf, runsOnHardware, settingsOf } from "../settings.js";

export const permit: CardRule = {
  id: "mhs/permit",
  severity: "error",
  summary: "An R3 class that can run on hardware requires a permit.",
  why: "R3 is the highest risk, and no call may go ahead without one (SAFE-009). An R2 class may choose.",
  examples: {
    bad: { card: { "/risk_class": "R3" } },
    good: { card: { "/risk_class": "R3", "/requires_permit": true } },
  },
  *checkCard({ data }) {
    if (riskOf(data) !== "R3" || !runsOnHardware(data)) return;
    const settings = settingsOf(data, "requires_permit");
    const refusal = settings.find(({ value }) => value === false);
    if (refusal || settings.length === 0)
      yield {
        pointer: (refusal ?? settingsOf(data, "risk_class").find(({ value }) => value === "R3"))?.pointer ?? "",
        message: "The class is R3 and can run on hardware, but requires no permit.",
        help: "Set `requires_permit` to `true`.",
      };
  },
};
