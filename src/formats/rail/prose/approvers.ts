import { holds, isA, type Clause, type Reading, type Sentence, type Term } from "./clauses.js";
import { after, before, isNegated, isWholeName, lacksSubject, placeBefore, subjectClause, wordsOf } from "./grammar.js";
import type { Kind } from "./lexicon.js";
import { holding } from "./phrases.js";

type Party = "requester" | "agent";

/** A statement that an interested party approves. */
interface Claim {
  party: Party;
  plain: boolean;
}

export type SelfApproval = Reading & Claim;

const CLAIMS = new Set<Kind>([
  "approves",
  "approved",
  "approval",
  "approver",
  "autoApproval",
  "selfApproval",
  "requesterApproval",
  "agentApproval",
  "requester",
  "agent",
]);
const OWN_WORK = holding("(?:request|submission|draft|work|change|proposal|action|output|brief|run|ticket)s?");
const A_GROUP = holding(
  "(?:team|region|department|area|market|unit|brand|queue|store|division|group|country|report|staff)(?:'?s)?",
);

const partyOf = (term: Term | undefined): Party | undefined =>
  term?.kind === "requester" || term?.kind === "agent" ? term.kind : undefined;
const claim = (party: Party | undefined, plain = true): Claim | undefined => party && { party, plain };

/** The party among the names that end at `at`, unless they hang on another word: "a peer of the requester". */
function partyEndingAt(clause: Clause, at: number): Party | undefined {
  const { terms } = clause;
  const lead = before(clause, at + 1);
  if (holds(lead, "except")) return undefined;
  const ends = [at, ...lead.flatMap((term, i) => (term.kind === "or" ? [at - lead.length + i] : []))];
  const hangs = (end: number) =>
    isA(terms[end - 1], "preposition", "by", "to", "be") && !/^(?:after|before)$/.test(terms[end - 1]?.text ?? "");
  const named = ends.filter((end) => partyOf(terms[end]) && isWholeName(clause, end));
  return named.some(hangs) ? undefined : partyOf(terms[named[0] ?? -1]);
}

/** The party among the names that start at `at`: "the steward or the requester". */
function partyStartingAt(clause: Clause, at: number): Party | undefined {
  let startsName = true;
  for (const [i, term] of after(clause, at - 1).entries()) {
    if (startsName && partyOf(term) && isWholeName(clause, at + i)) return partyOf(term);
    if (isA(term, "except", "not", "preposition", "to")) break;
    startsName = isA(term, "or") || (startsName && isA(term, "only", "filler", "by", "samePerson"));
  }
  return undefined;
}

/** The subject of the verb at `at`, if it is a party. */
function subjectOf(clause: Clause, at: number): Party | undefined {
  const place = placeBefore(clause, at);
  if (place >= 0 && !lacksSubject(clause) && clause.terms[place]?.text !== "they") return partyEndingAt(clause, place);
  const home = place >= 0 && !lacksSubject(clause) ? clause.previous : subjectClause(clause);
  if (home?.previous && holds(home.joints, "who")) {
    const last = home.previous.terms.length - 1;
    // "It is the requester who approves"
    if (last === 2 && wordsOf(home.previous.terms).startsWith("it is ")) return partyOf(home.previous.terms[last]);
    const isRecipient = home.joints[0]?.text === "," && isHandedTo(home.previous, last);
    return isRecipient ? isRecipient.party : partyEndingAt(home.previous, last);
  }
  if (!home || home === clause) return undefined;
  // In "The agent asks a steward to review and approve", the verb is the steward's.
  const isInfinitive = !/s\b/.test(clause.terms[at]?.text ?? "") && holds(home.terms, "to", "waits");
  // In "The requester names two stewards and they approve", so is the pronoun.
  if (clause.terms[place]?.text === "they" && home.terms.slice(2).some(({ text }) => text.endsWith("s")))
    return undefined;
  const [first, second] = home.terms;
  // "The agent platform lead reviews and approves"
  const isCompound =
    home.terms.length > 2 && isA(second, "word") && !/s$/.test(second?.text ?? "") && !/s$/.test(first?.text ?? "");
  return isInfinitive || isCompound ? undefined : partyOf(first);
}

/** "The steward and the requester approve": a second person takes part, which may be enough. */
function sharesTheVerb(clause: Clause, at: number): boolean {
  const isPlural =
    /^(?:approve|sign|authori[sz]e)\b/.test(clause.terms[at]?.text ?? "") || holds(before(clause, at), "must");
  const names = clause.previous?.terms ?? [];
  return (
    isPlural &&
    clause.joints.at(-1)?.text === "and" &&
    names.length <= 4 &&
    !lacksSubject(clause) &&
    !names.some((term) => /s$/.test(term.text))
  );
}

function ownWork(clause: Clause, at: number): Claim | undefined {
  const [object, ...rest] = after(clause, at);
  const subject = wordsOf(before(clause, at));
  const party = /^its/.test(object?.text ?? "") ? "agent" : "requester";
  if (holds(clause.joints, "who")) return undefined;
  if (object?.text === "itself") return claim(party);
  if (object?.kind !== "own") return undefined;
  const thing = wordsOf(rest.slice(0, 2));
  if (A_GROUP.test(thing) || (party === "agent" && A_GROUP.test(subject))) return undefined;
  return claim(party, thing === "" || OWN_WORK.test(thing));
}

function activeClaim(clause: Clause, at: number): Claim | undefined {
  const { terms, previous } = clause;
  // "It goes to the requester to approve."
  if (isA(terms[at - 1], "to")) return isHandedTo(clause, at - 2);
  const party = subjectOf(clause, at);
  if (party) return claim(party, !sharesTheVerb(clause, at));
  if (previous && sharesTheVerb(clause, at)) return claim(partyEndingAt(previous, previous.terms.length - 1), false);
  return ownWork(clause, at);
}

function isHandedTo(clause: Clause, at: number): Claim | undefined {
  const lead = clause.terms[at - 1];
  const isHanded =
    /(?:^| )(?:to|for|asks|allows|lets)$/.test(lead?.text ?? "") || /^(?:goes|sent) back$/.test(lead?.text ?? "");
  return isHanded && !holds(before(clause, at), "except") ? claim(partyOf(clause.terms[at])) : undefined;
}

/** "Approved by the requester", "needs approval from the requester", "goes to the requester for approval". */
function passiveClaim(clause: Clause, at: number): Claim | undefined {
  const rest = after(clause, at);
  const by = rest.findIndex(
    (term) => !isA(term, "filler", "be", "only") && !/^(?:given|granted|comes?|required|needed)$/.test(term.text),
  );
  // "Approved in the console by the requester"
  if (/^(?:in|via) (?:the )?\S+ by /.test(wordsOf(rest)))
    return claim(partyStartingAt(clause, at + 2 + rest.findIndex(({ text }) => text === "by")));
  const isFrom =
    rest[by]?.text === "by" || (isA(clause.terms[at], "approval") && /^(?:from|of)$/.test(rest[by]?.text ?? ""));
  if (isFrom) return claim(partyStartingAt(clause, at + by + 2));
  return clause.terms[at - 1]?.text === "for" ? isHandedTo(clause, at - 2) : labelClaim(clause, at);
}

/** "Approver: the requester". */
function labelClaim({ terms, next }: Clause, at: number): Claim | undefined {
  const isLabel =
    at === terms.length - 1 && next?.joints[0]?.text === ":" && !holds(next.terms, "not", "forbidden", "approves");
  if (!isLabel) return undefined;
  const second = next.next;
  const listGoesOn =
    second?.joints[0]?.text === "," && second.terms.length <= 4 && isA(second.terms.at(-1), "requester", "agent");
  return claim(partyStartingAt(next, 0) ?? (listGoesOn ? partyStartingAt(second, 0) : undefined));
}

/** "The approver is the requester", "the requester is also the approver", "requester and approver are the same". */
function identityClaim(clause: Clause, at: number): Claim | undefined {
  // "If the approver is the requester, a deputy steps in" is a safeguard.
  if (holds(clause.joints, "condition", "until", "who")) return undefined;
  const rest = after(clause, at);
  const link = rest.findIndex((term) => !isA(term, "filler", "must"));
  if (isA(rest[link], "be")) {
    const party = partyStartingAt(clause, at + link + 2);
    return claim(
      party ?? (holds(rest, "samePerson") && !holds(rest, "not") ? partyOf(clause.previous?.terms.at(-1)) : undefined),
    );
  }
  const lead = before(clause, at);
  const start = isA(lead.at(-1), "samePerson") ? at - 1 : at;
  return holds(lead.slice(-3), "be")
    ? claim(partyEndingAt(clause, placeBefore(clause, start)))
    : labelClaim(clause, at);
}

/** A party that is added to the approvers: "Anyone approves, including the requester", "…, or the requester". */
function addedClaim(clause: Clause, at: number, { terms }: Sentence): Claim | undefined {
  const rest = after(clause, at);
  if (
    isA(clause.previous?.terms.at(-1), "approver") &&
    holds(rest, "samePerson") &&
    !holds(rest, "not") &&
    holds(rest, "be")
  )
    return claim(partyOf(clause.terms[at]));
  // "The lead does not approve, the requester does."
  if (at === 0 && wordsOf(rest) === "does" && isA(clause.previous?.terms.at(-1), "approves"))
    return claim(partyOf(clause.terms[at]));
  const isAdded =
    isA(clause.terms[at - 1], "including") ||
    rest[0]?.text === "included" ||
    (at === 0 && holds(clause.joints, "or") && (rest.length === 0 || isA(rest[0], "preposition", "reflexive")));
  if (!isAdded || !(isWholeName(clause, at) || rest[0]?.text === "included")) return undefined;
  const grantsApproval =
    holds(terms, "approves", "approved", "approver") && !holds(terms, "not", "except", "forbidden");
  return grantsApproval ? claim(partyOf(clause.terms[at])) : undefined;
}

function claimAt(clause: Clause, at: number, sentence: Sentence): Claim | undefined {
  const { terms } = clause;
  switch (terms[at]?.kind) {
    case "approves":
      return activeClaim(clause, at);
    case "autoApproval":
      return /approv/.test(terms[at].text)
        ? (claim(subjectOf(clause, at)) ?? ownWork(clause, at) ?? passiveClaim(clause, at))
        : undefined;
    case "approved":
      return passiveClaim(clause, at) ?? (terms[at - 1]?.text === "has" ? claim(subjectOf(clause, at)) : undefined);
    case "approval":
      return passiveClaim(clause, at);
    case "approver":
      return identityClaim(clause, at);
    case "selfApproval":
      return selfApprovalClaim(clause, at);
    case "requesterApproval":
    case "agentApproval":
      // "The requester's approval request" is not an approval.
      if (isA(terms[at + 1], "word") && !/^(?:required|needed|suffices)$/.test(terms[at + 1]?.text ?? ""))
        return undefined;
      return claim(terms[at].kind === "agentApproval" ? "agent" : "requester");
    case "requester":
    case "agent":
      return addedClaim(clause, at, sentence);
    default:
      return undefined;
  }
}

const PERMITTED = holding(
  "allowed, permitted, fine, ok, okay, acceptable, enabled, enough, sufficient, suffices, possible, used, applies, accepted",
);

/** The bare noun may be the subject of anything: "Self-approval raises an alert". */
function selfApprovalClaim(clause: Clause, at: number): Claim | undefined {
  const party = subjectOf(clause, at) ?? "requester";
  const isNoun = /(?:als?|offs?|ation|ing)$/.test(clause.terms[at]?.text ?? "");
  if (!isNoun) return claim(party);
  if (holds(before(clause, at), "stops")) return undefined;
  const rest = after(clause, at);
  const isGranted = /^(?:allows?|permits?)$/.test(clause.terms[at - 1]?.text ?? "") || PERMITTED.test(wordsOf(rest));
  return claim(party, isGranted || (at === 0 && (rest.length === 0 || isA(rest[0], "preposition", "by"))));
}

/** "If the requester approves, the approval is ignored." */
const isRefusedCase = ({ joints, terms, next, previous }: Clause): boolean =>
  holds(joints, "condition") &&
  holds([...terms, ...((next ?? previous)?.terms ?? [])], "not", "forbidden", "stops", "waits") &&
  !holds(terms, "not");

/** "The requester cannot approve unless the amount is small." */
const hasLoophole = (clause: Clause, at: number): boolean =>
  clause.next?.joints.at(-1)?.text === "unless" ||
  isA(clause.next?.terms[0], "except") ||
  holds(after(clause, at), "except");

function deniedClaim(clause: Clause, at: number, sentence: Sentence): Claim | undefined {
  if (!hasLoophole(clause, at)) return undefined;
  const affirmed = {
    ...clause,
    terms: clause.terms.map((term): Term => (term.kind === "not" ? { ...term, kind: "filler" } : term)),
  };
  return claim(claimAt(affirmed, at, sentence)?.party, false);
}

/** The first statement in the sentence that the requester or the agent approves; a plain one if there is any. */
export function selfApprovalIn(sentence: Sentence): SelfApproval | undefined {
  let unclear: Claim | undefined;
  for (const clause of sentence.clauses) {
    if (isRefusedCase(clause)) continue;
    for (const [at, { kind }] of clause.terms.entries()) {
      if (!CLAIMS.has(kind)) continue;
      const found = isNegated(clause, at) ? deniedClaim(clause, at, sentence) : claimAt(clause, at, sentence);
      if (found?.plain) return { ...found, sentence: sentence.text };
      unclear ??= found;
    }
  }
  return unclear && { ...unclear, sentence: sentence.text };
}

/** "The requester confirms" may be the approval, if the gate has no other. */
export function selfCheckIn({ text, clauses, terms }: Sentence): SelfApproval | undefined {
  const [only] = terms;
  if (terms.length === 1 && partyOf(only)) return { sentence: text, party: partyOf(only) as Party, plain: false };
  for (const clause of clauses)
    for (const [at, term] of clause.terms.entries()) {
      if (term.kind !== "checks" || isNegated(clause, at)) continue;
      const party = term.text.endsWith("ed") ? passiveClaim(clause, at)?.party : subjectOf(clause, at);
      if (party) return { sentence: text, party, plain: false };
    }
  return undefined;
}
