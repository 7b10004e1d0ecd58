import { countOf, SEVERITIES, type CardReport, type Report } from "../model/report.js";
import { listOf, plural } from "../text/words.js";

export const tallyOf = (report: Report): string =>
  listOf(
    SEVERITIES.flatMap((severity) =>
      countOf(report, severity) > 0 ? plural(countOf(report, severity), severity) : [],
    ),
  ) || "no findings";

/** The errors that an edit must fix, which leaves out a missing approval. */
export const faultsIn = ({ findings }: Report): Report["findings"] =>
  findings.filter(({ severity, rule }) => severity === "error" && rule !== "approval/missing");

export const wasEdited = ({ status, basePath }: CardReport): boolean =>
  status !== "unchanged" || basePath !== undefined;

export const AUTHORITY_LABELS = {
  widens: "widens authority",
  unknown: "may widen authority",
  narrows: "narrows authority",
  same: "",
} as const;
