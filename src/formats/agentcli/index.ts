import { explainErrors } from "../../json-schema/explain.js";
import { compareText } from "../../model/collections.js";
import type { Format } from "../../model/format.js";
import { asText } from "../../model/json.js";
import { oneLine, shorten } from "../../text/words.js";
import { rows } from "./changes/rows.js";
import { view } from "./changes/view.js";
import { fieldErrors } from "./fields.js";
import { approvalOf, valueOf } from "./inheritance.js";
import { get, manifestOf, type Task } from "./manifest.js";
import { RISK_RULES } from "./rules/risk.js";
import { STANDARD_RULES } from "./rules/standard.js";
import { sample } from "./sample.js";

function grantOf(task: Task): string {
  const program = asText(get(task, "/shell/program"));
  const action = program === undefined ? "prompts an agent" : `runs ${program}`;
  return shorten(oneLine(`${task.id ?? "?"}: ${action}${approvalOf(task).required ? " once approved" : ""}`), 120);
}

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
  grantsAuthority: () => true,
  profile({ data }) {
    const risks = new Set(manifestOf(data).tasks.map((task) => approvalOf(task).risk_level));
    return { risk: ["high", "medium", "low"].find((risk) => risks.has(risk)) };
  },
  grants: ({ data }) =>
    manifestOf(data)
      .tasks.filter((task) => valueOf(task, "/enabled") !== false)
      .map(grantOf),
  // The rows take every well-formed change, so what is left is a block of the wrong type.
  changes: { view, rows, otherwise: { impact: "breaking", authority: "unknown" }, respelling: "editorial" },
  rules: [...STANDARD_RULES, ...RISK_RULES],
  sample,
};
