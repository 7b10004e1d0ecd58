import { unique } from "../../model/collections.js";
import { isGrave } from "../../model/reach.js";
import type { ApprovalChange, ApprovalReport, ApprovalRequirement } from "../../model/report.js";
import { describeReach } from "../../text/reach.js";
import { capitalise, listOf, quote, shorten } from "../../text/words.js";
import { describeBrought, isMet, otherFilesOf, type GainRow } from "../gains.js";
import { wordDiff } from "../word-diff.js";
import { linked, type BlobUrls } from "./cards.js";
import { code, plainText, prose } from "./escape.js";

const MOST_AGENTS = 5;
const MOST_PHRASES = 15;
const CONTEXT_WORDS = 3;
const REMARKS = { widens: "", unknown: " _(may widen)_", narrows: " _(no gain)_", same: " _(no gain)_" };

/**
 * Whether to show a gain's two values. For an `unknown` edit of prose, the two texts tell more and are shown instead.
 */
const showsValues = ({ capability, authority, text }: ApprovalChange): boolean =>
  capability?.before !== capability?.after && (authority !== "unknown" || !text);

/** The message without the values, which have a line of their own. */
function phraseOf(gain: ApprovalChange): string {
  const { message, capability, authority } = gain;
  const { before, after } = capability ?? {};
  const [old, now] = [quote(before, 200), quote(after, 200)];
  const bare = !showsValues(gain)
    ? message
    : message.replace(` from ${old} to ${now}`, "").replace(` (${after === undefined ? old : now})`, "");
  if (authority !== "widens" || /[.:;] /.test(bare.replace(/`[^`]*`/g, ""))) return bare;
  return capitalise(bare.replace(/^The (?:agent gained (?:the )?)?|\.$/g, ""));
}

export function agentLinks(places: readonly ApprovalChange[], links?: BlobUrls): string[] {
  const agents = new Map(places.map((place) => [`${place.path}\0${place.card}`, place] as const).reverse());
  const named = [...agents.values()].reverse().map((gain) => {
    const { path, line } = gain.origin ?? gain;
    return linked(code(shorten(gain.card ?? gain.path, 200)), gain.side ? links?.base : links?.head, path, line);
  });
  return named.length > MOST_AGENTS
    ? [...named.slice(0, MOST_AGENTS - 1), `${named.length - MOST_AGENTS + 1} more`]
    : named;
}

/** Names the edited files that brought these gains, where those are others than the agents' own. */
export function editedIn(places: readonly ApprovalChange[]): string[] {
  const others = unique(places.flatMap(otherFilesOf)).map((file) => code(shorten(file, 200)));
  return others.length > 0 ? [`Edited in ${listOf(others, "and", 5)}`] : [];
}

export function whatCell({ gain, places }: GainRow): string {
  const brought = describeBrought(gain.brings ?? []);
  const shown = brought.slice(0, MOST_PHRASES).map((phrase) => `+ ${prose(shorten(phrase, 1000))}`);
  return [
    prose(shorten(phraseOf(gain), 600)) + REMARKS[gain.authority ?? "widens"],
    ...[valuesOf(gain)].filter(Boolean),
    ...editedIn(places),
    ...shown,
    ...(brought.length > shown.length ? ["… and more, which the JSON report holds"] : []),
  ].join("<br>");
}

/** The cell that says what a gain lets the agent do. Reports of releases before 0.3.0 have no reach. */
export function reachCell({ reach }: ApprovalChange): string {
  if (!reach) return "not known";
  if (reach.some(isGrave)) return describeReach(reach).replace(/^[^,]+/, "**$&**");
  return reach.includes("unknown") ? "do something unknown" : describeReach(reach);
}

function valuesOf(gain: ApprovalChange): string {
  const { capability, authority, text } = gain;
  const { before, after } = capability ?? {};
  // A value that can no longer be read may still be there, so only a certain gain may say "none".
  const isCertain = authority !== "unknown";
  const shown = (value?: string) =>
    value !== undefined ? code(shorten(value, 200)) : isCertain ? "none" : "not known";
  // A server's value is what it runs, except for a switch such as `enableAllProjectMcpServers`, whose value is `true`.
  const isServer = capability?.kind === "server" && after !== "true";
  if (showsValues(gain) && before === undefined && isCertain && isServer) return `runs ${shown(after)}`;
  if (showsValues(gain)) return `${shown(before)} → ${shown(after)}`;
  if (!text) return "";
  const pieces = wordDiff(text, CONTEXT_WORDS);
  const without = (absent: "added" | "removed"): string =>
    pieces
      .filter(({ change }) => change !== absent)
      .map(({ text, change }) => (change ? `<strong>${plainText(text)}</strong>` : plainText(text)))
      .join(" ") || "none";
  return `${without("added")}<br>→ ${without("removed")}`;
}

function whoOf({ required, from }: ApprovalRequirement): string {
  if (!from) return required === 1 ? "any writer" : `any ${required} writers`;
  return `${required === 1 ? "" : `${required} of `}${listOf(
    from.map((name) => code(name.replace(/^@/, ""))),
    "or",
  )}`;
}

/** Who must approve, and who has. In a local run nobody has been asked yet. */
export function approvalCell({ gain: { reason }, bars }: GainRow, { state, approvers }: ApprovalReport): string {
  if (!bars) return ["not recorded", listOf(approvers.map(code))].filter(Boolean).join("; approved by ");
  if (bars.length === 0)
    return reason === undefined ? "none needed" : `none needed: <em>${plainText(shorten(reason, 200))}</em>`;
  const standing = (bar: ApprovalRequirement): string => {
    const names = listOf(bar.approvers.map(code));
    if (isMet(bar)) return `✅ ${whoOf(bar)}: ${names}`;
    const soFar = names && `: ${names}, ${bar.required - bar.approvers.length} to go`;
    return state === "not-checked" ? whoOf(bar) : `⏳ ${whoOf(bar)}${soFar}`;
  };
  return bars.map(standing).join(", and<br>");
}
