import { documentPointer } from "../cards/card.js";
import { decode } from "../cards/decode.js";
import { Positions, type Position } from "../cards/positions.js";
import { languageOf } from "../cards/syntax.js";
import { compareText, groupBy } from "../model/collections.js";
import { LIMITS } from "../model/limits.js";
import type { JudgeOptions } from "../model/options.js";
import {
  notNeeded,
  SEVERITIES,
  type ApprovalReport,
  type CardReport,
  type Finding,
  type Report,
  type Severity,
  type Verdict,
} from "../model/report.js";
import type { FileRef, Snapshot } from "../model/repository.js";
import type { Wording } from "../model/rule.js";
import { daysLeft, type Policy } from "../policy/policy.js";
import type { Waiver } from "../policy/settings.js";
import { approvalMissing, approvalSelf, approvalStale } from "../rules/approval.js";
import { policyChanged } from "../rules/policy.js";
import { redact } from "../text/secrets.js";
import { oneLine, plural, quote } from "../text/words.js";
import type { Draft, Drafts } from "./draft.js";
import { waiverDrafts } from "./waivers.js";

interface Graded extends Draft {
  severity: Severity;
  remark: string;
  waivedUntil?: string;
}

export function grade(draft: Draft, policy: Policy, now: Date): Graded | undefined {
  const severity = policy.grade(draft.rule.id, draft.path) ?? draft.fault.severity ?? draft.rule.severity;
  if (severity === "off") return undefined;
  const waiver = policy
    .waiversFor(draft.rule.id, draft.path, draft.commit)
    .find((candidate) => daysLeft(candidate, now) >= 0);
  if (waiver)
    return {
      ...draft,
      severity: "notice",
      waivedUntil: waiver.expires,
      remark: ` Waived until ${waiver.expires}: ${quote(waiver.reason, 200)}.`,
    };
  if (draft.settled) return { ...draft, severity: "notice", remark: "" };
  if (draft.old && severity === "error")
    return { ...draft, severity: "warning", remark: " The base has this fault too, so it does not block this change." };
  return { ...draft, severity, remark: "" };
}

/** A card with one mistake made ten thousand times must not drown the rest of the report. */
function capped(drafts: Graded[]): Graded[] {
  if (drafts.length < LIMITS.findingsPerRule) return drafts;
  return [
    ...groupBy(drafts, ({ rule, severity, card, commit }) =>
      [rule.id, severity, card?.documentIndex, card?.at, commit].join(" "),
    ).values(),
  ].flatMap((group) => {
    const left = group.reduce((sum, { unlisted = 0 }) => sum + unlisted, group.length) - LIMITS.findingsPerRule;
    return group.slice(0, LIMITS.findingsPerRule).map((draft, index) =>
      left > 0 && index === 0
        ? {
            ...draft,
            remark: `${draft.remark} ${plural(left, "more finding")} of this rule in this card are not listed.`,
          }
        : draft,
    );
  });
}

function findingOf(
  { rule, fault, path, card, place, severity, remark, side, commit, waivedUntil }: Graded,
  positions: Positions | undefined,
): Finding {
  const pointer = card && !fault.inDocument ? documentPointer(card, fault.pointer) : fault.pointer;
  const encoded = card?.signed && !fault.inDocument;
  const found =
    place === undefined
      ? positions?.atPointer(card?.documentIndex ?? 0, encoded ? card.at : pointer, fault.onKey && !encoded)
      : undefined;
  const position: Position = (typeof place === "number" ? positions?.atOffset(place) : place) ??
    found?.position ?? { line: 1, column: 1 };
  const typed = () => (found && !encoded && !/^[*{[]/.test(found.typed) ? found.typed : "…");
  const words = (wording: Wording): string => oneLine(redact(typeof wording === "string" ? wording : wording(typed())));
  const fix =
    fault.fix !== undefined && card && commit === undefined && fault.fix === redact(fault.fix)
      ? { document: card.documentIndex, value: fault.fix }
      : undefined;
  return {
    rule: rule.id,
    severity,
    path,
    ...position,
    pointer: redact(pointer),
    message: words(fault.message) + remark,
    help: words(fault.help) + (fix ? " `cardwarden fix` writes it for you." : ""),
    ...(card?.id !== undefined && { card: redact(card.id) }),
    ...(side && { side }),
    ...(commit && { commit }),
    ...(waivedUntil && { waivedUntil }),
    ...(fix && { fix }),
  };
}

async function place(
  drafts: Graded[],
  snapshot: Snapshot | undefined,
  onSource?: JudgeOptions["onSource"],
): Promise<Finding[]> {
  const byPath = groupBy(drafts, ({ path }) => path);
  const files = [...byPath.keys()].flatMap((path): FileRef[] => {
    const entry = snapshot?.files.get(path);
    return entry?.kind === "file" ? [[path, entry]] : [];
  });
  const texts = new Map<string, string>();
  await snapshot?.read(
    files,
    ([path], bytes) => bytes.length <= LIMITS.fileBytes && texts.set(path, decode(bytes).text),
  );

  const findings: Finding[] = [];
  for (const [path, group] of byPath) {
    const text = texts.get(path);
    if (text !== undefined) onSource?.(path, text);
    const positions = text === undefined ? undefined : await Positions.of(text, languageOf(path, text));
    for (const draft of capped(group)) findings.push(findingOf(draft, positions));
  }
  return findings;
}

const worstFirst = (a: Finding, b: Finding): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
  compareText(a.path, b.path) ||
  a.line - b.line ||
  a.column - b.column ||
  compareText(a.rule, b.rule) ||
  compareText(a.message, b.message);

/** These warnings tell how the approval stands. No edit can clear them, so they never fail a run. */
const ABOUT_THE_GATE = [approvalSelf.id, approvalStale.id, policyChanged.id];

export function verdictOf(findings: readonly Finding[], failOn: JudgeOptions["failOn"]): Verdict {
  const failing = findings.filter(
    ({ severity, rule }) =>
      severity === "error" || (severity === "warning" && failOn === "warning" && !ABOUT_THE_GATE.includes(rule)),
  );
  return failing.length === 0
    ? "pass"
    : failing.every(({ rule }) => rule === approvalMissing.id)
      ? "needs-approval"
      : "fail";
}

export interface Conclusion extends JudgeOptions {
  drafts: Drafts;
  cards: CardReport[];
  policy: Policy;
  head: Snapshot;
  base?: Snapshot;
  approval?: ApprovalReport;
  /** For an audit: whether this run could have met a finding for the waiver. */
  expectsUse?: (waiver: Waiver) => boolean;
}

/** Grades the drafts by the policy, finds their lines, and gives the verdict. */
export async function conclude({
  drafts,
  cards,
  policy,
  head,
  base,
  approval,
  expectsUse,
  now = new Date(),
  failOn,
  onSource,
}: Conclusion): Promise<Report> {
  const graded = [...drafts.all, ...(await waiverDrafts(drafts.all, policy, now, expectsUse))].flatMap(
    (draft) => grade(draft, policy, now) ?? [],
  );
  const findings = [
    ...(await place(
      graded.filter(({ side }) => !side),
      head,
      onSource,
    )),
    ...(await place(
      graded.filter(({ side }) => side),
      base,
    )),
  ].sort(worstFirst);
  return {
    schemaVersion: 1,
    verdict: verdictOf(findings, failOn),
    cards: cards.sort((a, b) => compareText(a.path, b.path)),
    findings,
    approval: approval ?? notNeeded(),
    skipped: drafts.skipped.sort((a, b) => compareText(a.rule + a.reason, b.rule + b.reason)),
  };
}
