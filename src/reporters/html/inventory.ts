import { groupBy } from "../../model/collections.js";
import type { CardReport, Report } from "../../model/report.js";

type Findings = Report["findings"];

export interface InventoryCard extends Omit<CardReport, "content"> {
  /** The highest level that a rail reaches: `L1, L4 pause` reaches L4. */
  reach?: string;
  findings: Findings;
}

/** What the page's script draws. */
export interface Inventory extends Pick<Report, "approvals" | "skipped"> {
  cards: InventoryCard[];
  /** The findings that belong to no card: broken files, the policy, cards that are gone. */
  loose: Findings;
}

const reachOf = ({ format, level }: CardReport): string | undefined =>
  format === "rail"
    ? level
        ?.match(/\bL[0-4]\b/g)
        ?.sort()
        .at(-1)
    : undefined;

/** Puts each finding under its card. */
export function inventoryOf({ cards: reports, findings, approvals, skipped }: Report): Inventory {
  const cards = reports.map((report): InventoryCard => {
    const { content, changes, ...card } = report;
    return { ...card, changes: changes.map(({ text, ...change }) => change), reach: reachOf(report), findings: [] };
  });
  const key = (...parts: (string | undefined)[]): string => JSON.stringify(parts);
  const byPlace = groupBy(cards, ({ repository, id, path }) => key(repository, id, path));
  const byIdentity = groupBy(cards, ({ repository, id }) => key(repository, id));
  const loose: Findings = [];
  for (const finding of findings) {
    const { repository, path, card = path, commit } = finding;
    // A finding about a past commit names the path that the card had then.
    const namesakes = commit === undefined ? undefined : byIdentity.get(key(repository, card));
    const owners = byPlace.get(key(repository, card, path)) ?? (namesakes?.length === 1 ? namesakes : undefined);
    (owners?.[0]?.findings ?? loose).push(finding);
  }
  return { cards, loose, approvals, skipped };
}
