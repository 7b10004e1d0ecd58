import { countOf, type ApprovalRecord, type ApprovalReport, type CardReport, type Report } from "../../model/report.js";
import { describeNeed } from "../../approval/describe.js";
import { listOf, plural, shorten } from "../../text/words.js";
import { faultsIn, headlineOf, wasEdited } from "../summary.js";
import { cardSections, linked, PRIORITY, type Links } from "./cards.js";
import { code, plainText, prose } from "./escape.js";
import { fit, type Item, type Section } from "./fit.js";

export interface MarkdownOptions {
  /** An inventory also lists the cards that have nothing to report. */
  subject?: "branch" | "inventory";
  links?: Links;
  maxBytes?: number;
  /** Markdown that says where the whole report is. */
  elsewhere?: string;
  /** Markdown for the last line. */
  footer?: string;
}

const ICONS = { pass: "✅", fail: "❌", "needs-approval": "⏳" };
const names = (logins: readonly string[]): string => listOf(logins.map(code));

function nextStep(report: Report, subject: MarkdownOptions["subject"]): string {
  const { verdict, approval, findings, cards } = report;
  const fixable = findings.filter(({ fix, severity }) => fix && severity === "error").length;
  const errors = faultsIn(report).length;
  const byTool =
    fixable === 0
      ? ""
      : ` \`cardwarden fix\` corrects ${fixable === errors ? (errors === 1 ? "it" : "them all") : `${fixable} of them`}.`;
  const thenApproval = approval.state === "missing" ? " Then ask for an approval." : "";
  if (verdict === "fail")
    return `**Next:** fix the ${errors === 0 ? "warnings" : errors === 1 ? "error" : "errors"} below${subject === "branch" ? " and push again" : ""}.${byTool}${thenApproval}`;
  if (verdict === "needs-approval")
    return "**Next:** ask for an approving review from someone who neither opened this pull request nor wrote these changes.";
  if (countOf(report, "warning") > 0) return "Nothing blocks. The warnings below are worth a look.";
  return subject === "branch" && !cards.some(wasEdited) ? "No card changes." : "Nothing to do.";
}

function approvalSection({ state, requirements = [], changes = [], setAside = [] }: ApprovalReport): Section[] {
  if (state === "not-needed") return [];
  const bars = requirements.map((requirement) => {
    const { required, approvers, from } = requirement;
    const given = `by ${names(approvers)}`;
    if (approvers.length >= required)
      return `- ✅ Approved ${given}${from ? `, for ${listOf(from.map(code), "or")}` : ""}.`;
    return `- ⏳ ${state === "not-checked" ? "Will need" : "Needs"} ${prose(describeNeed(requirement))}${approvers.length > 0 ? `; approved so far ${given}` : ""}.`;
  });
  const item = (text: string, priority: number): Item => ({ text, priority, noun: "approval detail" });
  return [
    {
      heading: "### Approval",
      items: [
        ...new Set(bars),
        ...setAside.map(({ login, reason }) => `- 🚫 The approval by ${code(login)} does not count: ${reason}.`),
      ].map((text) => item(text, -1)),
    },
    {
      heading: "The changes that need approval:",
      items: changes.map(({ path, card, message }, index) =>
        item(
          `- ${code(shorten(card ?? path, 200))}: ${prose(shorten(message, 1000))}`,
          index < 20 ? PRIORITY.approval : PRIORITY.change,
        ),
      ),
    },
  ];
}

/** In a table even a code span must escape its bars. */
const row = (cells: (string | undefined)[]): string =>
  `| ${cells.map((cell) => (cell ?? "").replace(/(?<!\\)\|/g, "\\|")).join(" | ")} |`;
const cell = (text: string | undefined): string => plainText(shorten(text ?? "", 200));

function table<T>(
  title: string,
  columns: string[],
  entries: readonly T[],
  cellsOf: (entry: T) => (string | undefined)[],
  priority: number,
): Section {
  const [first, ...rest] = entries.map((entry): Item => ({ text: row(cellsOf(entry)), priority, noun: "table row" }));
  const head = `${row(columns)}\n${row(columns.map(() => "---"))}`;
  return {
    heading: `### ${title}`,
    items: first ? [{ ...first, text: `${head}\n${first.text}`, priority: priority - 0.5 }, ...rest] : [],
  };
}

const evidenceTable = (records: readonly ApprovalRecord[]): Section =>
  table(
    "Changes that needed approval",
    ["Card", "Change", "Commit", "Pull request", "Requester", "Approvers", "Time"],
    records,
    (record) => [
      cell(record.card ?? record.path),
      cell(record.change.replaceAll("`", "")),
      record.commit.slice(0, 7),
      record.pullRequest === null ? "none" : `#${record.pullRequest}`,
      cell(record.requester ?? "unknown"),
      `${record.state === "missing" ? "❌ " : ""}${cell(record.approvers.join(", ")) || (record.state === "missing" ? "none" : "not checked")}`,
      cell(record.time),
    ],
    PRIORITY.card,
  );

const inventoryTable = (cards: readonly CardReport[], links?: Links): Section =>
  table(
    "Cards",
    ["Card", "Format", "Version", "Owner", "Level", "Risk"],
    cards,
    ({ id, path, format, version, owner, level, risk }) => [
      linked(cell(id), links?.head, path),
      ...[format, version.head, owner, level, risk].map(cell),
    ],
    PRIORITY.detail,
  );

/** The report as a comment, a job summary or an issue: the verdict, what to do next, then each card. */
export function renderMarkdown(
  report: Report,
  { subject = "branch", links, maxBytes = Infinity, elsewhere, footer = "" }: MarkdownOptions = {},
): string {
  const lead = `## ${ICONS[report.verdict]} cardwarden: ${headlineOf(report)}\n\n${nextStep(report, subject)}`;
  const skipped = report.skipped.map(({ rule, reason }): Item => ({
    text: `- ${prose(reason)} (${code(rule)})`,
    priority: PRIORITY.warning,
    noun: "skipped check",
  }));
  const sections = [
    ...approvalSection(report.approval),
    ...cardSections(report, links),
    evidenceTable(report.approvals ?? []),
    inventoryTable(subject === "inventory" ? report.cards.filter((card) => !wasEdited(card)) : [], links),
    { heading: "### Not checked", items: skipped },
  ];
  const { text, leftOut } = fit(sections, maxBytes - Buffer.byteLength(lead + footer + (elsewhere ?? "")) - 500);
  const counts = [...leftOut].map(([noun, count]) => plural(count, noun));
  const cut =
    counts.length > 0
      ? `**Too long to show whole.** Left out: ${listOf(counts)}. ${elsewhere ?? "Run cardwarden on the command line for the whole report."}`
      : "";
  return `${[lead, text, cut, footer].filter(Boolean).join("\n\n")}\n`;
}

export const renderFailure = (message: string, footer = ""): string =>
  `## ❗ cardwarden: could not judge\n\nThis is not a pass. Fix the cause, or run it again.\n\n${shorten(message, 4000)
    .split("\n")
    .map((line) => `- <span>${prose(line.trim())}</span>`)
    .join("\n")}\n\n${footer}\n`;
