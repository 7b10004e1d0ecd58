import { EFFECTS } from "../../model/capability.js";
import { groupBy, unique } from "../../model/collections.js";
import { isGrave, worstFirst } from "../../model/reach.js";
import type { ApprovalReport } from "../../model/report.js";
import { describeReach } from "../../text/reach.js";
import { listOf, plural, shorten } from "../../text/words.js";
import { gainsIn, isSettled, rowsOf, type GainRow } from "../gains.js";
import { PRIORITY, type BlobUrls } from "./cards.js";
import { code, prose } from "./escape.js";
import type { RankedText, Section } from "./fit.js";
import { agentLinks, approvalCell, editedIn, reachCell, whatCell } from "./gain-cells.js";
import { tableItems } from "./table.js";

const COLUMNS = ["Agent", "Gains", "So it can", "Approval"];
/** This many rows fill about one screen. Further rows are folded, so that the errors below stay in sight. */
const OPEN_ROWS = 12;
/** Grave gains have a higher limit. If even they pass it, all milder gains are folded. */
const OPEN_GRAVE_ROWS = 25;
const NAMES_IN_LINE = 6;

const isGraveRow = ({ gain }: GainRow): boolean => gain.reach?.some(isGrave) ?? false;

/** Whether a gain is a new grant that only reads or builds. A lost restraint never counts, whatever it held back. */
const isMild = ({ gain: { reach = [], capability, authority } }: GainRow): boolean =>
  authority === "widens" &&
  capability !== undefined &&
  EFFECTS[capability.kind] === "grants" &&
  capability.kind !== "autonomy" &&
  reach.length > 0 &&
  reach.every((one) => one === "read" || one === "build");

/**
 * Chooses the rows that are not folded. After the grave gains, each agent's kinds of gain take turns, so that many new
 * tools cannot push a lost guard out of sight.
 */
function openAmong(rows: readonly GainRow[]): Set<GainRow> {
  const grave = rows.filter(isGraveRow);
  const kinds = groupBy(
    rows.filter((row) => !isGraveRow(row)),
    ({ gain }) => `${gain.path}\0${gain.card}\0${gain.capability?.kind}`,
  );
  const turns = [...kinds.values()].flatMap((kind) => kind.map((row, turn) => ({ row, turn })));
  turns.sort((a, b) => isSettled(a.row) - isSettled(b.row) || a.turn - b.turn);
  const room = Math.max(0, OPEN_ROWS - grave.length);
  return new Set([...grave.slice(0, OPEN_GRAVE_ROWS), ...turns.slice(0, room).map(({ row }) => row)]);
}

/** The gains that only read or build, on one line, with a sentence for each way in which they are approved. */
function mildLine(rows: readonly GainRow[], approval: ApprovalReport, links?: BlobUrls): string {
  const sentences = [...groupBy(rows, (row) => approvalCell(row, approval))].map(([standing, same]) => {
    const places = same.flatMap((row) => row.places);
    const names = unique(same.map(({ gain }) => code(shorten(gain.capability?.name ?? "", 80))));
    return [
      `${listOf(names, "and", NAMES_IN_LINE)} for ${listOf(agentLinks(places, links))}`,
      ...editedIn(places),
      `Approval: ${standing.replaceAll("<br>", " ")}`,
    ].join(" · ");
  });
  const reach = worstFirst(rows.flatMap(({ gain }) => gain.reach ?? []));
  const deed = reach.length > 1 ? `only look, or ${describeReach(["build"])}` : describeReach(reach);
  return [`**${plural(rows.length, "gain")} can ${deed}:**`, ...sentences].join("<br>");
}

/** What a reviewer decides by: a table of the gains, worst first, and one line for those that only read or build. */
export function gainSections(approval: ApprovalReport, links?: BlobUrls): Section[] {
  const rows = rowsOf(gainsIn(approval), approval);
  const mild = rows.filter(isMild);
  const open = openAmong(rows.filter((row) => !isMild(row)));
  const showsMild = mild.length > 0 && rows.every((row) => open.has(row) || !isGraveRow(row));
  const isInLine = (row: GainRow): boolean => showsMild && mild.length <= NAMES_IN_LINE && isMild(row);
  const folded = rows.filter((row) => !open.has(row) && !isInLine(row));

  const cellsOf = (row: GainRow): string[] => [
    agentLinks(row.places, links).join("<br>"),
    whatCell(row),
    reachCell(row.gain),
    approvalCell(row, approval),
  ];
  const table = (some: GainRow[], priority: number): RankedText[] =>
    tableItems(COLUMNS, some.map(cellsOf), priority, "gain");
  const agents = unique(folded.flatMap(({ places }) => places.map(({ path, card }) => `${path}\0${card}`)));
  const worst = folded[0]?.gain.reach;
  const label =
    showsMild && folded.every(isMild)
      ? `Each of these ${plural(folded.length, "gain")}`
      : `<strong>${plural(folded.length, "more gain")}, in ${plural(agents.length, "agent")}</strong>${worst?.length ? `. The worst can ${describeReach(worst)}` : ""}`;
  return [
    {
      heading: "",
      items: table(
        rows.filter((row) => open.has(row)),
        PRIORITY.approval,
      ),
    },
    {
      heading: "",
      items: showsMild
        ? [{ text: mildLine(mild, approval, links), priority: PRIORITY.approval + 0.5, noun: "line of gains" }]
        : [],
    },
    { heading: "", fold: label, items: table(folded, PRIORITY.gain) },
    {
      heading: "",
      items: (approval.setAside ?? []).map(({ login, reason }) => ({
        text: `- 🚫 The approval by ${code(login)} does not count: ${prose(reason)}.`,
        priority: PRIORITY.approval - 0.5,
        noun: "approval detail",
      })),
    },
  ];
}
