import { holds, isA, type Clause, type Term } from "./clauses.js";
import type { Kind } from "./lexicon.js";

/** How far a subject or a negation is looked for, in terms or in clauses. */
const REACH = 12;
const AUXILIARIES: Kind[] = ["filler", "must", "be", "reflexive"];
const VERBS: Kind[] = [
  "approves",
  "approved",
  "autoApproval",
  "selfApproval",
  "checks",
  "proceeds",
  "acts",
  "stops",
  "waits",
];

export const before = ({ terms }: Clause, at: number): Term[] => terms.slice(Math.max(0, at - REACH), at);
export const after = ({ terms }: Clause, at: number): Term[] => terms.slice(at + 1, at + 1 + REACH);

/** The place of the nearest term before `at` that is no auxiliary, or -1. */
export function placeBefore(clause: Clause, at: number): number {
  const near = before(clause, at);
  // "Rejects or approves" has one subject.
  const isOtherVerb = (i: number) => isA(near[i], ...VERBS) && isA(near[i + 1], "or");
  const place = near.findLastIndex((term, i) => !isA(term, ...AUXILIARIES) && !isOtherVerb(i) && !isOtherVerb(i - 1));
  return place < 0 ? -1 : at - near.length + place;
}

/** Whether the clause starts with its verb, as the second one does in "It drafts and then approves". */
export const lacksSubject = ({ terms, next }: Clause): boolean =>
  // An unknown verb in a list: "will review, edit, and approve".
  (terms.length === 1 &&
    isA(terms[0], "word") &&
    next !== undefined &&
    isA(next.terms[0], ...VERBS) &&
    holds(next.joints, "joint")) ||
  isA(
    terms.find((term) => !isA(term, ...AUXILIARIES)),
    ...VERBS,
  );

/** The clause that holds this one's subject. */
export function subjectClause(clause: Clause): Clause {
  let found = clause;
  for (let steps = 0; steps < REACH && found.previous && lacksSubject(found) && !holds(found.joints, "who"); steps++)
    // "The requester reads it and, if happy, approves"
    found =
      (holds(found.previous.joints, "condition") && holds(found.previous.joints, "joint") && found.previous.previous) ||
      found.previous;
  return found;
}

/** Whether the predicate among these terms rules its subject out: "is not allowed", "are rejected", "never counts". */
const rulesOut = (terms: Term[]): boolean =>
  terms.some(
    (term, i) =>
      /^(?:never|cannot)$/.test(term.text) ||
      (isA(terms[i - 1], "be", "filler", "must") && isA(term, "not", "forbidden", "stops")),
  );

/** "Approves nothing", "self-approval is not allowed", "self-approval and auto-approval are disabled". */
function isDeniedAfter(clause: Clause, at: number): boolean {
  const rest = after(clause, at);
  if (isA(rest[0], "not") && !/^(?:without|rather|instead)/.test(rest[0]?.text ?? "")) return true;
  if (isA(clause.terms[at], "approves", "proceeds", "acts")) return false;
  const { next } = clause;
  const sharesPredicate =
    clause.terms.length === 1 && next?.joints[0]?.text === "and" && next.terms.some(({ text }) => text === "are");
  return rulesOut(sharesPredicate ? next.terms.slice(0, REACH) : rest);
}

/** An approval that is named only to be turned down: "refuses a sign-off by the requester", "is logged and ignored". */
function isTurnedDown(clause: Clause, at: number): boolean {
  // "Any attempt to self-approve is logged"
  if (/^(?:(?:an|any|each|every) )?attempts? (?:by .+ )?to$/.test(wordsOf(before(clause, at)))) return true;
  if (!/(?:approval|sign-?off|authori[sz]ation)s?$/.test(clause.terms[at]?.text ?? "")) return false;
  const verb = before(clause, at).findLast((term) => !isA(term, "article"));
  if (isA(verb, "stops") || /^remove[sd]$/.test(verb?.text ?? "")) return true;
  const { next } = clause;
  return (
    verb === undefined &&
    holds(next?.joints ?? [], "joint") &&
    /^(?:rejected|refused|denied|discarded|ignored)$/.test(wordsOf(next?.terms ?? []))
  );
}

/** "Auto-approve on timeout: no". */
const isAnsweredNo = ({ next }: Clause): boolean =>
  next?.joints[0]?.text === ":" &&
  next.terms.length <= 2 &&
  (isA(next.terms[0], "not", "forbidden") || /^(?:off|false)$/.test(next.terms[0]?.text ?? ""));

/** Whether the statement made by the term at `at` is denied. */
export function isNegated(clause: Clause, at: number): boolean {
  const deniesWhatFollows = (terms: Term[]) => holds(terms, "not", "forbidden");
  if (deniesWhatFollows(before(clause, at)) || isDeniedAfter(clause, at) || isAnsweredNo(clause)) return true;
  if (isTurnedDown(clause, at)) return true;
  const heading = clause.joints[0]?.text === ":" ? (clause.previous?.terms ?? []) : [];
  if (
    !holds(heading, "article", "requester", "agent") &&
    // "It never blocks:" forbids nothing.
    !(holds(heading, "not") && holds(heading, "forbidden")) &&
    heading.some(({ kind, text }) => text === "never" || kind === "forbidden")
  )
    return true;
  // "It is never approved, sent or published" and "It never, even on timeout, proceeds" deny every verb.
  let part = clause;
  for (let steps = 0; steps < REACH && part.previous; steps++) {
    const continues = part.joints.every((joint) => isA(joint, "pause", "or", "condition") && joint.text !== ":");
    if (!continues || (part === clause && !lacksSubject(part))) return false;
    part = part.previous;
    if (deniesWhatFollows(part.terms) && !holds(part.joints, "condition")) return true;
  }
  return false;
}

/** Whether the term at `at` is a whole name: "the agent" is, but not in "the agent owner" or "a support agent". */
export function isWholeName({ terms }: Clause, at: number): boolean {
  const hasArticle = /^(?:the|this|an?|each|any|every|whoever|those) /.test(terms[at]?.text ?? "");
  return (hasArticle || !isA(terms[at - 1], "word", "article")) && !isA(terms[at + 1], "word", "approver");
}

export const wordsOf = (terms: readonly Term[]): string => terms.map(({ text }) => text).join(" ");
