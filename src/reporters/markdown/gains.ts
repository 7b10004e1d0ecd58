import { unique } from "../../model/collections.js";
import type { ApprovalChange, ApprovalReport, ApprovalRequirement } from "../../model/report.js";
import { capitalise, listOf, plural, quote, shorten } from "../../text/words.js";
import { barsOf, describeBrought, gainsIn, isMet } from "../gains.js";
import { wordDiff } from "../word-diff.js";
import { linked, PRIORITY, type Links } from "./cards.js";
import { code, plainText, prose } from "./escape.js";
import type { Item, Section } from "./fit.js";
import { tableItems } from "./table.js";

const COLUMNS = ["Agent", "Gains", "From", "To", "Must approve", "Has approved"];
/** About one screen. Further rows are folded, so that the errors below stay in sight. */
const OPEN_ROWS = 15;
const MOST_PHRASES = 15;
const CONTEXT_WORDS = 3;
const REMARKS = { widens: "", unknown: " _(may widen)_", narrows: " _(no gain)_", same: " _(no gain)_" };

/** A message of one sentence about two values says no more than the capability's name and the next two cells. */
function phraseOf({ message, capability, authority }: ApprovalChange): string {
  const { kind, name, scope, before, after } = capability ?? {};
  const isOneSentence = !/[.:;] /.test(message.replace(/`[^`]*`/g, ""));
  if (!kind || authority !== "widens" || !isOneSentence) return message;
  if (before === undefined || after === undefined || before === after)
    return capitalise(message.replace(/^The agent gained (?:the )?(.*)\.$/, "$1"));
  const what = kind === "limit" ? "Looser limit" : kind === "autonomy" ? "More autonomy" : undefined;
  if (!what) return message;
  return `${what}${name === after ? "" : ` ${quote(name, 200)}`}${scope === undefined ? "" : ` under ${quote(scope, 120)}`}`;
}

function whatCell(gain: ApprovalChange): string {
  const brought = describeBrought(gain.brings ?? []);
  const shown = brought.slice(0, MOST_PHRASES).map((phrase) => `+ ${prose(shorten(phrase, 1000))}`);
  return [
    prose(shorten(phraseOf(gain), 600)) + REMARKS[gain.authority ?? "widens"],
    ...shown,
    ...(brought.length > shown.length ? ["… and more, which the JSON report holds"] : []),
  ].join("<br>");
}

function valueCells({ capability, authority, text }: ApprovalChange): string[] {
  const { before, after } = capability ?? {};
  // A value that can no longer be read may still be there, so only a certain gain may say "none".
  const isCertain = authority !== "unknown";
  const shown = (value?: string) =>
    value !== undefined ? code(shorten(value, 200)) : isCertain ? "none" : "not known";
  if (before !== after && (isCertain || !text)) return [shown(before), shown(after)];
  const pieces = text ? wordDiff(text, CONTEXT_WORDS) : [];
  return (["added", "removed"] as const).map((absent) =>
    pieces
      .filter(({ change }) => change !== absent)
      .map(({ text, change }) => (change ? `<strong>${plainText(shorten(text, 200))}</strong>` : plainText(text)))
      .join(" "),
  );
}

function whoOf({ required, from }: ApprovalRequirement): string {
  if (!from) return `${required === 1 ? "anyone" : `${required} people`} with write access`;
  return `${required === 1 ? "" : `${required} of `}${listOf(from.map(code), "or")}`;
}

function approvalCells(bars: ApprovalRequirement[] | undefined, { state, approvers }: ApprovalReport): string[] {
  if (!bars) return ["not recorded", listOf(approvers.map(code))];
  if (bars.length === 0) return ["nobody", ""];
  const given = (bar: ApprovalRequirement): string => {
    const names = listOf(bar.approvers.map(code));
    if (isMet(bar)) return `✅ ${names}`;
    return names ? `⏳ ${names}, ${bar.required - bar.approvers.length} to go` : "⏳ nobody yet";
  };
  return [bars.map(whoOf).join(", and<br>"), state === "not-checked" ? "not checked" : bars.map(given).join("<br>")];
}

/** The table that a reviewer decides by: the gains that still wait come first. */
export function gainSections(approval: ApprovalReport, links?: Links): Section[] {
  const entries = gainsIn(approval).map((gain) => ({ gain, bars: barsOf(gain, approval) }));
  const waits = ({ bars }: (typeof entries)[number]) => Number(!bars?.every(isMet));
  const sorted = entries.sort((a, b) => waits(b) - waits(a));
  const table = (some: typeof entries, priority: number): Item[] =>
    tableItems(
      COLUMNS,
      some.map(({ gain, bars }) => [
        linked(code(shorten(gain.card ?? gain.path, 200)), gain.side ? links?.base : links?.head, gain.path, gain.line),
        whatCell(gain),
        ...valueCells(gain),
        ...approvalCells(bars, approval),
      ]),
      priority,
      "gain",
    );
  const rest = sorted.slice(OPEN_ROWS);
  const agents = unique(rest.map(({ gain }) => `${gain.path}\0${gain.card}`));
  return [
    { heading: "", items: table(sorted.slice(0, OPEN_ROWS), PRIORITY.approval) },
    {
      heading: "",
      fold: `<strong>${plural(rest.length, "more gain")}, in ${plural(agents.length, "agent")}</strong>`,
      items: table(rest, PRIORITY.gain),
    },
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
