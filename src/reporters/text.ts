import type { styleText } from "node:util";
import { unique } from "../model/collections.js";
import type { ApprovalReport, CardReport, Change, Finding, Report } from "../model/report.js";
import { SOURCE_FILES } from "../syntaxes/languages.js";
import { reachSentence } from "../text/reach.js";
import { listOf, oneLine, plural, shorten } from "../text/words.js";
import { describeApproval, recordsIn } from "./evidence.js";
import { describeBrought, describeUnmet, otherFilesOf, rowsOf, type GainRow } from "./gains.js";
import {
  AUTHORITY_LABELS,
  coverageOf,
  hasVersion,
  originOf,
  isExcused,
  NOT_ENFORCED,
  tallyOf,
  unreadIn,
  wasEdited,
  willNeedApproval,
} from "./summary.js";
import type { DiffPiece } from "./word-diff.js";

export interface TextOptions {
  colour?: boolean;
  /** The text of files with findings, for code frames. */
  sources?: ReadonlyMap<string, string>;
  /** List the cards that did not change too, as an inventory. */
  listAll?: boolean;
}

type Style = Parameters<typeof styleText>[0];
type Paint = (style: Style, text: string) => string;

const COLOURS = { error: "red", warning: "yellow", notice: "cyan" } as const;
const MOST_GAINS = 20;
export const MOST_FRAMES = 200;

/** A path that starts with `::` gets `./` in front, since GitHub's runner would take the line for a command. */
const pathText = (path: string): string => oneLine(path).replace(/^(?=\s*::)/, "./");

function versionText({ status, version: { base, head, needs, next } }: CardReport): string {
  const span = base !== undefined && head !== undefined && base !== head ? `${base} → ${head}` : (head ?? base);
  const need = next !== undefined && next !== base && next !== head ? `, needs ${next} or higher` : "";
  return oneLine(
    [span, status === "modified" && span && needs !== "none" ? `(${needs} change${need})` : ""]
      .filter(Boolean)
      .join(" "),
  );
}

/** One edit of a list in source code respells each tool on it. Those lines become one, so that they hide no gain. */
function withoutRespellings({ path, changes }: CardReport): Change[] {
  const isRespelling = ({ kind, authority }: Change): boolean => kind === "tool-changed" && authority === "same";
  const [first, ...others] = SOURCE_FILES.test(path) ? changes.filter(isRespelling) : [];
  if (!first || others.length === 0) return changes;
  const message = `${plural(others.length + 1, "tool")} are written differently, and can do no more.`;
  return [...changes.filter((change) => !isRespelling(change)), { ...first, message }];
}

function changeLines(change: Change, card: CardReport, pieces: DiffPiece[] | undefined, paint: Paint): string[] {
  const label = [AUTHORITY_LABELS[change.authority], hasVersion(card) && change.impact].filter(Boolean).join(", ");
  const marked = pieces?.map(({ text, change }) =>
    change === "added" ? paint("green", `{+${text}+}`) : change ? paint("red", `[-${text}-]`) : text,
  );
  const style = change.authority === "widens" || change.authority === "unknown" ? "magenta" : "dim";
  return [
    `  - ${oneLine(change.message)}${label && ` ${paint(style, `[${label}]`)}`}`,
    ...(marked ? [`    | ${marked.join(" ")}`] : []),
  ];
}

function findingLines(finding: Finding, frame: string | undefined, paint: Paint): string[] {
  const { severity, rule, path, line, column, message, help, side } = finding;
  const colour = COLOURS[severity];
  return [
    `${paint("bold", `${pathText(path)}:${line}:${column}`)}${side ? " (in the base)" : ""} ${paint(colour, severity)} ${paint("dim", rule)}`,
    `  ${oneLine(message).replace(/^\s*::/, ": :")}`,
    ...(frame
      ? frame
          .split("\n")
          .map((text) => `  ${paint(/^\s+\|/.test(text) ? colour : text.startsWith(">") ? "reset" : "dim", text)}`)
      : []),
    `  ${paint("green", "Fix:")} ${oneLine(help)}`,
  ];
}

/** The gains, worst first, each with what it lets the agent do. Reports before release 0.3.0 do not know that. */
function gainLines(rows: readonly GainRow[], remarkOn: (row: GainRow) => string): string[] {
  const lineOf = (row: GainRow): string => {
    const { gain, places } = row;
    const brought = gain.brings?.length ? ` It brings ${describeBrought(gain.brings).join("; ")}.` : "";
    const paths = unique(places.map(({ path }) => path));
    const others = unique(places.flatMap(otherFilesOf)).filter((file) => !paths.includes(file));
    const through = others.length > 0 ? `, through ${listOf(others, "and", 5)}` : "";
    const reach = gain.reach ? reachSentence(gain.reach) : " Its reach is not known.";
    const where = listOf(paths, "and", 5) + through;
    return oneLine(`  - ${where}: ${gain.message}${shorten(brought, 1000)}${reach}${remarkOn(row)}`);
  };
  return [
    ...rows.slice(0, MOST_GAINS).map(lineOf),
    ...(rows.length > MOST_GAINS ? [`  - and ${rows.length - MOST_GAINS} more`] : []),
  ];
}

const exemptLines = (approval: ApprovalReport): string[] =>
  !approval.exempt?.length
    ? []
    : [
        "The policy asks no approval for:",
        ...gainLines(rowsOf(approval.exempt, approval), ({ gain: { reason } }) =>
          reason === undefined ? "" : ` [${shorten(reason, 200)}]`,
        ),
      ];

function approvalLines(approval: ApprovalReport): string[] {
  const { state, approvers, requirements = [], changes = [], setAside = [] } = approval;
  if (state === "not-needed") return [];
  const needs = describeUnmet(requirements);
  const headline = {
    satisfied: `Approved by ${oneLine(listOf(approvers))}:`,
    missing: `Waiting for ${needs}:`,
    "not-checked": `A pull request will need ${needs}, other than its author:`,
  }[state];
  const remarkOn = ({ bars }: GainRow): string => {
    const own = describeUnmet(bars ?? requirements);
    return own === needs ? "" : own ? ` [needs ${own}]` : " [approved]";
  };
  return [
    headline,
    ...gainLines(rowsOf(changes, approval), remarkOn),
    ...setAside.map(({ login, reason }) => oneLine(`  The approval by ${login} does not count: ${reason}.`)),
  ];
}

/** The report for a terminal. It is async because a clean run should not load what only draws findings. */
export async function renderText(
  report: Report,
  { colour = false, sources, listAll = false }: TextOptions = {},
): Promise<string> {
  const paint: Paint = (style, text) =>
    colour ? process.getBuiltinModule("node:util").styleText(style, text, { validateStream: false }) : text;
  const frames = sources?.size ? await import("./code-frame.js") : undefined;
  const words = report.cards.some(({ changes }) => changes.some(({ text }) => text))
    ? await import("./word-diff.js")
    : undefined;
  // Only one file's lines are kept at a time. Findings come file by file, and many large files would not fit the heap
  // together.
  let open: { path: string; lines: string[] } | undefined;
  const frameOf = (finding: Finding, index: number): string | undefined => {
    const text = sources?.get(finding.path);
    if (!frames || !text?.trim() || finding.side || finding.rule === "card/secret" || index >= MOST_FRAMES)
      return undefined;
    if (open?.path !== finding.path) open = { path: finding.path, lines: frames.frameLines(text) };
    return frames.codeFrame(open.lines, finding);
  };

  const cardLines = (card: CardReport): string[] => [
    [
      paint("bold", pathText(card.path)) + (card.variant ? ` with ${oneLine(card.variant)}` : ""),
      card.id === card.path ? card.format : `${card.format} ${oneLine(card.id)}`,
      wasEdited(card) && card.status,
      versionText(card),
      card.basePath && `${originOf(card)} ${oneLine(card.basePath)}`,
    ]
      .filter(Boolean)
      .join("  "),
    ...withoutRespellings(card).flatMap((change) =>
      changeLines(change, card, change.text && words?.wordDiff(change.text), paint),
    ),
  ];
  const verdict = {
    pass: willNeedApproval(report) ? paint("yellow", "Will need approval") : paint("green", "Passed"),
    fail: paint("red", "Failed"),
    "needs-approval": paint("yellow", "Needs approval"),
  }[report.verdict];
  const unread = unreadIn(report).length;
  const blocks = [
    report.cards.filter((card) => listAll || wasEdited(card)).flatMap(cardLines),
    ...report.findings.map((finding, index) => findingLines(finding, frameOf(finding, index), paint)),
    approvalLines(report.approval),
    exemptLines(report.approval),
    recordsIn(report).map((record) =>
      oneLine(
        `${record.commit.slice(0, 7)} ${record.path}: ${record.change}${reachSentence(record.reach)} [${describeApproval(record)}]`,
      ),
    ),
    report.skipped.map(({ rule, reason }) => paint("dim", `Not checked (${rule}): ${oneLine(reason)}`)),
    [
      ...(listAll && !report.cards.some(wasEdited) ? coverageOf(report).map(oneLine) : []),
      `${verdict}: ${plural(report.cards.length, "card")}, ${tallyOf(report)}.${unread > 0 ? ` ${plural(unread, "agent file")} could not be read.` : ""}`,
      ...(isExcused(report) ? [NOT_ENFORCED] : []),
    ],
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}
