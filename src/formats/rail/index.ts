import validate from "../../../schemas/rail.schema.json?validator";
import { versionedNames } from "../../cards/card.js";
import { schemaFaults } from "../../json-schema/explain.js";
import type { Format } from "../../model/format.js";
import { asText } from "../../model/json.js";
import { capabilities, compareValues } from "./capabilities.js";
import { changes } from "./changes.js";
import { isOff } from "./level.js";
import { gateFailsOpen } from "./rules/gate-fails-open.js";
import { gateMissing } from "./rules/gate-missing.js";
import { gateTimeout } from "./rules/gate-timeout.js";
import { gateUnclear } from "./rules/gate-unclear.js";
import { killSwitch } from "./rules/kill-switch.js";
import { levelJump } from "./rules/level-jump.js";
import { levelRange } from "./rules/level-range.js";
import { levelTools } from "./rules/level-tools.js";
import { levelUnused } from "./rules/level-unused.js";
import { noLedger } from "./rules/no-ledger.js";
import { owner } from "./rules/owner.js";
import { placeholder } from "./rules/placeholder.js";
import { riskLevel } from "./rules/risk-level.js";
import { selfApproval } from "./rules/self-approval.js";
import { unbounded } from "./rules/unbounded.js";
import { unclear } from "./rules/unclear.js";
import { sample } from "./sample.js";

export const format: Format = {
  name: "rail",
  title: "rail",
  schemaFaults: ({ data }) => schemaFaults(validate, data),
  identity: { pointer: "/rail", duplicates: "error" },
  version: { pointer: "/version", scheme: "rising" },
  link: { pointer: "/x_supersedes", required: "once-used", names: versionedNames },
  grantsAuthority: ({ data }) => !isOff(data.level),
  needsFullReview: (base, head) => isOff(base.data.level) && !isOff(head.data.level),
  owner: ({ data }) => asText(data.owner),
  capabilities,
  compareValues,
  changes,
  rules: [
    selfApproval,
    gateMissing,
    gateFailsOpen,
    gateTimeout,
    gateUnclear,
    levelTools,
    levelUnused,
    levelRange,
    riskLevel,
    unbounded,
    killSwitch,
    noLedger,
    owner,
    placeholder,
    levelJump,
    unclear,
  ],
  sample,
};
