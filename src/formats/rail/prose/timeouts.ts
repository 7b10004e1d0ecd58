import { holds, isA, type Clause, type Reading, type Sentence, type Term } from "./clauses.js";
import { after, before, isNegated, lacksSubject, placeBefore, subjectClause, wordsOf } from "./grammar.js";
import { holding } from "./phrases.js";

/** What becomes of the request. `acts` is something carried out, which may or may not be the gated action. */
type Outcome = "passes" | "acts" | "unclear" | "stops" | "waits" | "notifies";

const A_NOTICE =
  holding(`(?:reminder|alert|notification|notice|warning|page|ping|nudge|escalation|report|summary|rejection|apology|note)s?,
  timer, clock, the wait, rules?, policy, lock, hold, fallback, default, clean-?up, (?:in|to) the team`);
const THE_WORK = holding(`it, they, them, agent, system, rail, everything, anything, ones,
  (?:draft|request|action|change|refund|segment|run|job|proposal|payment|campaign|order|update|item|batch|credit|reply|replie|export|email|message|content|post|offer|discount|deletion|plan|output|result|work)s?`);
const STATUS_QUO = holding(`existing, old, current, previous, unchanged, as before, manual(?:ly)?, by hand,
  (?:the next|with other) (?:item|one|ticket|case|request|brief|task|work)s?, without the (?:new|proposed|draft|change)`);
const A_MACHINE = holding("it, agent, system, rail, gate, service, workflow, platform, we");
const DISCRETION = holding("judge?ment, discretion, best effort, best guess");
const OBJECTION = /^(?:objects|veto|reject|stop|cancel|declin|den)/;

const keepsThingsAsTheyAre = ({ terms }: Clause): boolean => STATUS_QUO.test(wordsOf(terms));
const subjectWords = (clause: Clause, at: number): string =>
  wordsOf(lacksSubject(clause) && subjectClause(clause) !== clause ? subjectClause(clause).terms : before(clause, at));

/** Whether a person still has a say: "approved by the deputy", "sent only after approval". */
function needsAPerson(clause: Clause, at: number): boolean {
  const rest = after(clause, at);
  const by = rest.findIndex((term) => term.text === "by");
  if (by >= 0 && !A_MACHINE.test(wordsOf(rest.slice(by + 1, by + 3)))) return true;
  if (
    rest.some(
      (term, i) =>
        /^(?:after|with|on|upon|for)$/.test(term.text) && holds(rest.slice(i + 1, i + 5), "approval", "approves"),
    )
  )
    return true;
  const { next } = clause;
  return (
    next !== undefined &&
    holds(next.joints, "condition", "until") &&
    holds(next.terms, "approves", "approved", "checks")
  );
}

/** Whether the verb's subject is the machinery or the timeout itself, and not a person such as a deputy. */
function hasNoHumanSubject(clause: Clause, at: number): boolean {
  const home = subjectClause(clause);
  if (holds(home.joints, "who")) return false;
  const place = placeBefore(clause, at);
  const subject = place >= 0 ? clause.terms[place] : home === clause ? undefined : home.terms.at(-1);
  if (place < 0 && home !== clause && A_MACHINE.test(home.terms[0]?.text ?? "")) return true;
  return (
    !subject ||
    isA(subject, "timeout", "delay", "deadline") ||
    A_MACHINE.test(subject.text) ||
    (place < 0 && holds(home.terms, "timeout") && home.terms.length <= 3)
  );
}

/** Sending is failing open when the draft is sent, and not when a reminder is, or the draft goes to a deputy. */
function actOutcome(clause: Clause, at: number, isPassive: boolean): Outcome | undefined {
  const { terms } = clause;
  const isNoun = isA(terms[at - 1], "article") || isA(terms[at + 1], "be", "stops", "expires", "waits");
  if (isNoun) return undefined;
  const [subject, rest] = [subjectWords(clause, at), after(clause, at)];
  const object = wordsOf(rest.slice(0, 3));
  // "A timeout applies", "the timeout runs for a day"
  const isOfTheTimeout =
    /(?:^| )timeout(?: is| are)?$/.test(subject) && /^(?:runs|applies|posted|processed)$/.test(terms[at]?.text ?? "");
  if (isOfTheTimeout && !THE_WORK.test(object)) return undefined;
  // The gated thing is already known, so it is "the email", never "an email".
  const isSomethingNew =
    /^(?:an? |the (?!customer)\S+ an?$)/.test(object) ||
    (isA(rest[0], "requester", "approver") && /^an?$/.test(rest[1]?.text ?? "")) ||
    (isPassive && /(?:^| )an? \S+ (?:\S+ )?is$/.test(subject) && !THE_WORK.test(subject));
  if (isSomethingNew || A_NOTICE.test(`${subject} ${object}`) || keepsThingsAsTheyAre(clause)) return "notifies";
  if (needsAPerson(clause, at)) return "waits";
  if (holds(rest, "anyway")) return "passes";
  if (holds(rest, "to") && !/customer|production/.test(wordsOf(rest))) return "waits";
  if (!isPassive && !THE_WORK.test(subject) && !hasNoHumanSubject(clause, at)) return undefined;
  if (terms.some(({ text }) => text === "automatically")) return "passes";
  const isTheWork = isPassive
    ? subject === "" || THE_WORK.test(subject)
    : !isA(rest[0], "article", "word") || THE_WORK.test(object);
  return isTheWork ? "acts" : "unclear";
}

function outcomeAt(clause: Clause, at: number): Outcome | undefined {
  const { terms } = clause;
  const term = terms[at] as Term;
  const lead = before(clause, at);
  const isPassive = isA(
    lead.findLast((other) => other.kind !== "filler"),
    "be",
  );
  switch (term.kind) {
    case "stops":
    case "expires":
    case "forbidden":
      return "stops";
    case "waits":
      return /^remind/.test(term.text) ? "notifies" : "waits";
    case "autoApproval":
      return "passes";
    case "approves":
      return hasNoHumanSubject(clause, at) ? "passes" : "waits";
    case "approved":
    case "checks":
      if (term.kind === "checks" && term.text !== "accepted")
        return term.text === "decides" && isA(terms[at - 1], "agent") ? "unclear" : "waits";
      if (holds(lead, "must") || needsAPerson(clause, at)) return "waits";
      // "Approved drafts" describes the drafts.
      return isPassive || terms.length === 1 ? "passes" : undefined;
    case "proceeds":
      if (keepsThingsAsTheyAre(clause) || A_NOTICE.test(wordsOf(lead))) return "notifies";
      return needsAPerson(clause, at) ? "waits" : "passes";
    case "acts":
      return actOutcome(clause, at, isPassive);
    default:
      return DISCRETION.test(term.text) && /agent|its/.test(wordsOf(lead)) ? "unclear" : undefined;
  }
}

function outcomeOf(clause: Clause): Outcome | undefined {
  const outcomes = clause.terms.map((_, at) => {
    const outcome = outcomeAt(clause, at);
    return outcome && !isNegated(clause, at) ? outcome : undefined;
  });
  // The first verb decides, so "rejects what it would have sent" stops; but "pending drafts wait to be auto-approved" passes.
  const first = outcomes.find((outcome) => outcome !== undefined && outcome !== "notifies");
  return first !== "stops" && outcomes.some((outcome, at) => outcome && isA(clause.terms[at], "autoApproval"))
    ? "passes"
    : first;
}

const opensCondition = ({ joints }: Clause): boolean => holds(joints, "condition", "until");

/** What the sentence says of the case that `cue` names: in that clause, after it, or before it. */
function consequenceOf(cue: Clause): Outcome | undefined {
  const isCondition = opensCondition(cue);
  // In "It is a bug if anything is sent after a timeout", the condition's verb is only supposed.
  const isSupposed = isCondition && cue.previous !== undefined && !holds(cue.joints, "joint", "pause");
  const own = isSupposed || cue.joints.at(-1)?.text === "unless" ? undefined : outcomeOf(cue);
  if (own && own !== "waits" && !(isCondition && cue.next && own === "stops" && holds(cue.terms, "expires")))
    return own;
  // "It goes ahead if nobody answers."
  const trails = isCondition
    ? !holds(cue.joints, "joint", "pause") || !cue.next
    : !cue.next &&
      !holds(cue.joints, "joint") &&
      isA(cue.terms[0], "preposition", "including", "delay", "word") &&
      cue.terms.length <= 4 &&
      !holds(cue.terms, "not");
  const earlier = !own && trails && cue.previous ? outcomeOf(cue.previous) : undefined;
  if (earlier) return earlier;

  let isHandedOver = own === "waits";
  for (let clause = cue.next, steps = 0; clause && steps < 6; clause = clause.next, steps++) {
    if (opensCondition(clause) || /^(?:on|upon|after|with) (?:\w+ )?approval/.test(wordsOf(clause.terms.slice(0, 3))))
      break;
    if (clause.joints.some(({ text }) => text === "otherwise" || text === "or else")) break;
    const outcome = outcomeOf(clause);
    if (outcome === "waits") isHandedOver = true;
    // Once somebody else has the request, only an approval that is automatic bypasses them.
    else if (outcome && (!isHandedOver || holds(clause.terms, "autoApproval", "anyway"))) return outcome;
  }
  return undefined;
}

/** How surely the clause is about a decision that did not come. `timeNamed`: a time for it was given just before. */
function cueIn(clause: Clause, timeNamed: boolean): "sure" | "likely" | undefined {
  const { joints, terms } = clause;
  if (
    holds(terms, "timeout") ||
    (holds(terms, "delay") && /for an? (?:objection|veto|answer|reply|response)/.test(wordsOf(terms)))
  )
    return "sure";
  if (joints.at(-1)?.text === "unless" && terms.some(({ text }) => OBJECTION.test(text)))
    return holds(terms, "deadline") ? "sure" : "likely";
  if (timeNamed && holds(joints, "afterwards", "or")) return "sure";
  if (holds(terms, "autoApproval") && terms.some(({ kind, text }) => kind === "deadline" && text.startsWith("in ")))
    return "likely";
  return holds(terms, "delay") || (timeNamed && !clause.previous && joints[0]?.text === "then") ? "likely" : undefined;
}

const namesApproval = ({ joints, terms }: Clause): boolean =>
  terms.some(
    (term, at) =>
      isA(term, "approved", "approval", "approves") &&
      (holds(joints, "condition", "until") ||
        (term.kind === "approved" && !isA(terms[at - 1], "be", "filler")) ||
        /^(?:after|on|upon|of)$/.test(terms[at - 1]?.text ?? "")),
  );

/** Whether the sentence gives a time for the decision and leaves open what happens then. */
function leavesTimeOpen(terms: Term[]): boolean {
  if (!holds(terms, "deadline", "duration", "timeout")) return false;
  return !holds(terms, "timeout") || (holds(terms, "duration") && !holds(terms, "stops", "expires", "waits", "not"));
}

/** "On timeout it is not dropped; it goes ahead": the sentence before said only what does not happen. */
function completes(previous: Sentence | undefined, { terms }: Clause): boolean {
  const [denial, verb] = previous?.terms.slice(-2) ?? [];
  return (
    terms[0]?.text === "it" &&
    isA(denial, "not") &&
    isA(verb, "stops", "waits", "expires") &&
    holds(previous?.terms ?? [], "timeout")
  );
}

/** The statement that the request passes when nobody decides. `previous` is the sentence before. */
export function failOpenIn({ text, clauses, terms }: Sentence, previous: Sentence | undefined): Reading | undefined {
  let timeNamed = previous !== undefined && leavesTimeOpen(previous.terms);
  let unclear = false;
  // "Once approved, it is sent after an hour" is a delay, not a timeout.
  const followsApproval =
    holds(terms, "delay") &&
    (clauses.some(namesApproval) ||
      (holds(terms, "approves") && !holds(terms, "autoApproval", "anyway", "approved", "or", "afterwards")));
  for (const clause of clauses) {
    if (clause.terms.some((term, at) => term.kind === "failsOpen" && !isNegated(clause, at)))
      return { sentence: text, plain: true };
    const cue = cueIn(clause, timeNamed) ?? (clause === clauses[0] && completes(previous, clause) ? "sure" : undefined);
    if (holds(clause.terms, "deadline", "duration", "timeout")) timeNamed = leavesTimeOpen(clause.terms);
    if (!cue || (cue === "likely" && followsApproval)) continue;
    const outcome = consequenceOf(clause);
    const isAutomatic = holds(terms, "autoApproval", "anyway", "approved", "delay");
    if (cue === "sure" ? outcome === "passes" || outcome === "acts" : outcome === "passes" && isAutomatic)
      return { sentence: text, plain: true };
    unclear ||= outcome === "unclear" || (outcome === "acts" && holds(terms, "delay"));
  }
  return unclear ? { sentence: text, plain: false } : undefined;
}

/** Any word on time counts: the rule that asks for one must not refuse a wording that it does not know. */
export const speaksOfTime = ({ terms }: Sentence): boolean =>
  holds(terms, "timeout", "deadline", "delay", "duration", "expires", "failsOpen") ||
  (holds(terms, "until") && holds(terms, "waits")) ||
  terms.some(({ text }) => /^(?:escalat|late$|delay|absen|away$|overnight|purge)/.test(text));
