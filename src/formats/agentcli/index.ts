import { explainErrors } from "../../json-schema/explain.js";
import { compareText } from "../../model/collections.js";
import type { Format } from "../../model/format.js";
import { capabilityModel } from "./capabilities/index.js";
import { rows } from "./changes/rows.js";
import { view } from "./changes/view.js";
import { fieldErrors } from "./fields.js";
import { manifestOf } from "./manifest.js";
import { RISK_RULES } from "./rules/risk.js";
import { STANDARD_RULES } from "./rules/standard.js";
import { sample } from "./sample.js";

export const format: Format = {
  name: "agentcli",
  title: "agentcli",
  schemaFaults: ({ data }) => explainErrors(fieldErrors(data).errors, data),
  identity: {
    pointer: "/workflows/0/id",
    of: (data) =>
      manifestOf(data)
        .workflows.flatMap(({ id }) => id ?? [])
        .sort(compareText)
        .join(", ") || undefined,
    duplicates: "allowed",
  },
  displayNameAt: "/workflows/0/name",
  grantsAuthority: () => true,
  ...capabilityModel,
  // The rows take every well-formed change, so what is left is a block of the wrong type.
  changes: { view, rows, otherwise: { impact: "breaking", authority: "unknown" }, respelling: "editorial" },
  rules: [...STANDARD_RULES, ...RISK_RULES],
  sample,
};
