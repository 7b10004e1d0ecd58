import { compareText, groupBy, unique } from "../model/collections.js";
import { SEVERITIES, type Report, type RepositoryReport } from "../model/report.js";
import { faultsIn } from "./summary.js";

export type NamedReport = readonly [name: string, report: Report];

const WORST_VERDICT_FIRST = ["fail", "needs-approval"] as const;
const WORST_APPROVAL_FIRST = ["missing", "not-checked", "satisfied"] as const;

/** The repositories that a report covers. `name` serves for a report that is not itself a merge. */
export function repositoriesOf(name: string, report: Report): RepositoryReport[] {
  const { repositories, verdict, revision, cards, findings, approvals = [] } = report;
  if (repositories) return repositories;
  const names = unique([...cards, ...findings, ...approvals].flatMap(({ repository }) => repository ?? []));
  if (names.length === 0) return [{ name, verdict, revision }];
  // A merge by release 0.1.0 kept only the worst verdict. A repository with no error may have failed on a warning.
  const found = groupBy(findings, ({ repository }) => repository);
  const verdictIn = (own: Report["findings"] = []) => {
    if (verdict === "pass" || own.every(({ severity }) => severity === "notice")) return "pass";
    return faultsIn({ ...report, findings: own }).length > 0 ? "fail" : undefined;
  };
  return names.map((name) => ({ name, verdict: verdictIn(found.get(name)) }));
}

/** One report of many repositories. Items that already name theirs, from an earlier merge, keep it. */
export function mergeReports(named: readonly NamedReport[]): Report {
  const sorted = named.toSorted(([a], [b]) => compareText(a, b));
  const reports = sorted.map(([, report]) => report);
  const gather = <Item extends { repository?: string }>(itemsOf: (report: Report) => Item[] | undefined): Item[] =>
    sorted.flatMap(([name, report]) => itemsOf(report)?.map((item) => ({ repository: name, ...item })) ?? []);
  return {
    schemaVersion: 1,
    verdict: WORST_VERDICT_FIRST.find((worst) => reports.some(({ verdict }) => verdict === worst)) ?? "pass",
    repositories: sorted.flatMap((one) => repositoriesOf(...one)).sort((a, b) => compareText(a.name, b.name)),
    cards: gather(({ cards }) => cards),
    findings: gather(({ findings }) => findings).sort(
      (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
    ),
    approval: {
      state:
        WORST_APPROVAL_FIRST.find((worst) => reports.some(({ approval }) => approval.state === worst)) ?? "not-needed",
      required: reports.reduce((most, { approval }) => Math.max(most, approval.required), 0),
      approvers: unique(reports.flatMap(({ approval }) => approval.approvers)),
      requirements: reports.flatMap(({ approval }) => approval.requirements ?? []),
    },
    skipped: sorted.flatMap(([name, { skipped }]) =>
      skipped.map(({ rule, reason, repository }) =>
        repository === undefined
          ? { rule, reason: `${name}: ${reason}`, repository: name }
          : { rule, reason, repository },
      ),
    ),
    ...(reports.some(({ approvals }) => approvals) && { approvals: gather(({ approvals }) => approvals) }),
    ...(reports.some(({ exempt }) => exempt) && { exempt: gather(({ exempt }) => exempt) }),
  };
}

/** Writes each repository into the paths, for a format that has no other place for it. */
export function withRepositoryInPaths(report: Report): Report {
  const qualify = <Item extends { repository?: string; path: string }>({ repository, ...item }: Item) => ({
    ...item,
    path: repository === undefined ? item.path : `${repository}/${item.path}`,
  });
  const { cards, findings, approvals, exempt } = report;
  return {
    ...report,
    cards: cards.map(qualify),
    findings: findings.map(qualify),
    approvals: approvals?.map(qualify),
    exempt: exempt?.map(qualify),
  };
}
