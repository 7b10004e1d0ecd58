import { describeNeed } from "../approval/describe.js";
import type { CapabilityChange } from "../model/capability.js";
import { groupBy, unique } from "../model/collections.js";
import { rankOf } from "../model/reach.js";
import type { ApprovalChange, ApprovalReport, ApprovalRequirement } from "../model/report.js";
import { SOURCE_FILES } from "../syntaxes/languages.js";
import { listOf, quote } from "../text/words.js";

export const isMet = ({ approvers, required }: ApprovalRequirement): boolean => approvers.length >= required;

const lacking = ({ approvers, required }: ApprovalRequirement): number => Math.max(0, required - approvers.length);

/**
 * Drops the requirements that others imply. A named approver must have write access too, so "1 from anyone" adds
 * nothing to "1 from a team".
 */
export function withoutImplied(bars: readonly ApprovalRequirement[]): ApprovalRequirement[] {
  const strictest = [...groupBy(bars, ({ from }) => from?.join(" ")).values()].map((same) =>
    same.reduce((most, bar) => (bar.required > most.required ? bar : most)),
  );
  const isImplied = (open: ApprovalRequirement): boolean =>
    strictest.some((named) => named.from && named.required >= open.required && lacking(named) >= lacking(open));
  return strictest.filter((bar) => bar.from ?? !isImplied(bar));
}

/**
 * The requirements that one change must meet. For a report of release 0.1.0 they are known only if it has a single one.
 */
export function barsOf(
  { requirements: own }: ApprovalChange,
  { requirements = [] }: ApprovalReport,
): ApprovalRequirement[] | undefined {
  if (own) return withoutImplied(own.flatMap((index) => requirements[index] ?? []));
  return requirements.length === 1 ? requirements : undefined;
}

export const unmetOf = (bars: readonly ApprovalRequirement[] = []): ApprovalRequirement[] =>
  withoutImplied(bars).filter((bar) => !isMet(bar));

/** Says in words which approvals are still missing. It is empty if none is. */
export const describeUnmet = (bars: readonly ApprovalRequirement[] | undefined): string =>
  listOf(unique(unmetOf(bars).map(describeNeed)));

/** The changes that need approval, then the gains that the policy lets pass. */
export const gainsIn = ({ changes = [], exempt = [] }: ApprovalReport): ApprovalChange[] => [...changes, ...exempt];

export const worstGainsFirst = (gains: readonly ApprovalChange[]): ApprovalChange[] =>
  gains.toSorted((a, b) => rankOf(a.reach) - rankOf(b.reach));

/** One gain, with every place that has it. */
export interface GainRow {
  gain: ApprovalChange;
  places: ApprovalChange[];
  bars: ApprovalRequirement[] | undefined;
}

export const isSettled = ({ bars }: GainRow): number => Number(bars?.every(isMet) ?? false);

/** The named list of a source file under which a tool stands. The card of such a file goes by its path. */
const listOfTool = ({ path, card, capability }: ApprovalChange): string | undefined =>
  card === path && SOURCE_FILES.test(path) && capability?.kind === "tool" ? capability.scope : undefined;

/** A gain's message with other lists in place of its own. */
function messageUnder(gain: ApprovalChange, lists: readonly string[]): string {
  const own = listOfTool(gain);
  const others =
    lists.length > 0
      ? ` under ${listOf(
          lists.map((list) => quote(list)),
          "and",
          5,
        )}`
      : "";
  return own === undefined ? gain.message : gain.message.replace(` under ${quote(own)}`, () => others);
}

/**
 * One row for each gain, however many files and lists have it. The worst come first, and of equals those that still
 * wait.
 */
export function rowsOf(gains: readonly ApprovalChange[], approval: ApprovalReport): GainRow[] {
  // Two different hooks may be printed alike, so gains that look the same within one agent keep separate rows.
  const turns = new Map<string, number>();
  const alike = groupBy(gains, (gain) => {
    const { path, card, capability, authority, text, brings, reach, reason } = gain;
    const [message, bars] = [messageUnder(gain, []), barsOf(gain, approval)];
    const look = JSON.stringify([
      message,
      capability?.before,
      capability?.after,
      authority,
      text,
      brings,
      reach,
      reason,
      bars,
    ]);
    const own = JSON.stringify([look, path, card, listOfTool(gain)]);
    return `${look} ${turns.set(own, (turns.get(own) ?? 0) + 1).get(own)}`;
  });
  return [...alike.values()]
    .map((places): GainRow => {
      const lists = unique(places.flatMap((place) => listOfTool(place) ?? []));
      const gain = (places.find(listOfTool) ?? places[0]) as ApprovalChange;
      return { gain: { ...gain, message: messageUnder(gain, lists) }, places, bars: barsOf(gain, approval) };
    })
    .sort((a, b) => rankOf(a.gain.reach) - rankOf(b.gain.reach) || isSettled(a) - isSettled(b));
}

/** What a whole card brings, as one phrase for each kind and scope. */
export function describeBrought(brings: readonly CapabilityChange[]): string[] {
  const sorted = brings.toSorted((a, b) => rankOf(a.reach) - rankOf(b.reach));
  return [...groupBy(sorted, ({ kind, scope }) => `${kind}\0${scope}`).values()].map((group) => {
    const { kind, scope } = group[0] as CapabilityChange;
    const names = group.map(({ name, after }) => `${quote(name)}${after === undefined ? "" : ` (${quote(after)})`}`);
    const noun = group.length === 1 || kind === "data" || kind === "autonomy" ? kind : `${kind}s`;
    return `${noun} ${listOf(names, "and", 30)}${scope === undefined ? "" : ` under ${quote(scope)}`}`;
  });
}

/** The edited files behind a gain that neither its path nor its message names. */
export const otherFilesOf = ({ path, message, files = [] }: ApprovalChange): string[] =>
  files.filter((file) => file !== path && !message.includes(quote(file, 200)));
