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

/** An edited card's predecessor may still be where it was, so only an unchanged one has surely moved. */
export const originOf = ({ status }: CardReport): string => (status === "unchanged" ? "moved from" : "compared with");

export const AUTHORITY_LABELS = {
  widens: "widens authority",
  unknown: "may widen authority",
  narrows: "narrows authority",
  same: "",
} as const;

/** The verdict in a few words of our own, with nothing from a card. */
export function headlineOf(report: Report): string {
  const { verdict, approval, cards } = report;
  const errors = faultsIn(report).length;
  if (verdict === "fail")
    return `${errors > 0 ? plural(errors, "error") : plural(countOf(report, "warning"), "warning")} to fix`;
  const lacking = Math.max(
    1,
    ...(approval.requirements ?? []).map(({ required, approvers }) => required - approvers.length),
  );
  if (verdict === "needs-approval") return `waiting for ${plural(lacking, "independent approval")}`;
  return `passed, ${cards.length === 0 ? "no card to judge" : `${plural(cards.length, "card")} judged`}${approval.state === "satisfied" ? " and approved" : ""}`;
}
