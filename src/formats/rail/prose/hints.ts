// These patterns give warnings, so they look only at which symbols of vocabulary.ts stand together.

export type Trouble = "requester" | "machine" | "silence" | "skipped" | "unread";

const DECIDES = /APPROV|CHECKS/;
const GOES_AHEAD = /PROCEEDS|ACTS|AUTO|FAILSOPEN/;
const A_PERSON_DECIDES = /HUMAN (?:\w+ ){0,2}(?:APPROVES|CHECKS|ACTS)|(?:APPROVED|APPROVAL) (?:by|from) (?:\w+ )?HUMAN/;
const ONCE_APPROVED =
  /\b(?:once|if|when|after|on|with|until|unless|only)\b(?: (?!SILENCE|DELAY|NOT|it\b)[\w']+){0,3} (?:APPROV|CHECKS)|^APPROVED \w/;
// A verb after "and" or a comma has the subject of the words before it, so it starts no clause of its own.
const CLAUSE_END =
  /(?:[,:()—–]| - |\b(?:and|then)\b)(?! ?(?:and |then )?(?:APPROVE[SD]|CHECKS|who\b|or\b|ACTS or))|\b(?:but|so|until|unless|while|otherwise)\b/;
// The denial comes last in "Self-approval and auto-approval are both disabled".
const ENDS_IN_A_BAN =
  /(?:(?:is|are) (?:both |logged and )?(?:FORBIDDEN|NOT (?:allowed|permitted|possible))|: NOT(?: allowed)?)$/;
const REFUSED_APPROVAL =
  /FORBIDDEN(?! (?:[a-z]+ )?(?:MACHINE|AGENT|HUMAN))|APPROVES NOT$|STOPS (?:any |if |from )?(?:SELF|APPROVAL|REQUESTER(?! for))|APPROV.* (?:is|are) STOPS/;

/** The clauses that say what does happen: each is cut at its first denial, and dropped if its verb comes after that. */
function affirmed(sentence: string): string[] {
  if (ENDS_IN_A_BAN.test(sentence) && !/\b(?:but|while)\b|,/.test(sentence)) return [];
  return sentence
    .replace(/\((?![^()]*(?:REQUESTER|INVOLVED|MACHINE|AUTO|SKIPS))[^()]*\)|\bwith NOT HUMAN/g, "")
    .split(CLAUSE_END)
    .flatMap((clause) => {
      const [head = "", ...denied] = clause.split("NOT");
      const stands = denied.length === 0 || /\b(?:APPROVES|PROCEEDS|ACTS|AUTO)\b/.test(head);
      return stands && !REFUSED_APPROVAL.test(clause) ? [head.trim()] : [];
    });
}

/** Matches where `party` is the nearest one before one of the verbs, or is named after an approval as its giver. */
const deciding = (party: string, verbs: string): RegExp =>
  new RegExp(
    [
      `(?<!HUMAN (?:\\S+ ){0,3}(?:from|by|of|that|senior to) )${party}(?!')(?:(?!HUMAN).){0,60}?(?:${verbs})(?! (?:by|from) (?:[a-z]+ ){0,2}HUMAN)`,
      `${party}(?:'s)? (?:for |is (?:\\w+ )?|acts as |doubles as )?(?:APPROVAL|APPROVER)(?! request)`,
      `(?:APPROVED|APPROVAL|CHECKS)(?:(?!HUMAN).){0,30}?\\b(?:by|from|via) (?:[a-z-]+ ){0,2}${party}(?!')`,
      `(?:APPROVER|APPROVAL) (?:is|=|\\w+ be) (?:[a-z-]+ )?${party}(?!')`,
    ].join("|"),
  );
const REQUESTER_DECIDES = deciding("(?:REQUESTER|INVOLVED)", "APPROVES|for APPROVAL|has APPROVAL");
const REQUESTER_CHECKS = /(?:REQUESTER|INVOLVED)(?!')(?:(?!HUMAN).){0,60}?CHECKS/;
const REQUESTER_JOINS =
  /(?:\b(?:or|including|even)(?: by)?|APPROV\w+:|APPROVES(?: \w+){0,3}(?= INVOLVED)) (?:REQUESTER|INVOLVED)(?!'| NOT)|REQUESTER (?:does$|and HUMAN)|REQUESTER.* INVOLVED|APPROVES (?:on )?(?:their|his|her) /;
const MACHINE_DECIDES = deciding("MACHINE", "APPROV|CHECKS|ACTS|PROCEEDS");
const AGENT_APPROVES =
  /AGENT(?!')(?:(?!HUMAN).){0,60}?(?:APPROVES|CHECKS (?:INVOLVED|whether|if|which)|(?:can|may) CHECKS)|APPROV(?:ED by|ER is|ER:|AL by) AGENT(?!')|AGENT is \w* ?APPROVER/;
const HAS_AN_EXCEPTION =
  /(?:APPROVES|CHECKS|required|needed)(?: \w+){0,3},? (?:unless (?!.*REQUESTER)|NOT (?:in|on|at|when|for|if|during|SKIPS)\b|during |(?:if|when|where) (?:available|asked|they|there|AGENT|MACHINE|needed|necessary))/;
const COMES_LATE =
  /(?:APPROVE[SD]|CHECKS)(?: \w+){0,3} (?:after|once) (?:\w+ ){1,2}(?:(?:is|are|has|have|was|been) )+(?:ACTS|gone|done|made|live|happened)|\bthen (?:\w+ ){0,2}(?:is NOTICE|can undo)|\blater (?:APPROVES|CHECKS)|ACTS first|INVOLVED (?:can|may) ACTS/;
const NAMES_A_FEW =
  /\b(?:known|trusted|low\S*|small\w*|minor|routine|repeat|internal|vip|simple|trivial|standard|safe|urgent|rest|others|else|below|under|less than|some|most)\b|< ?\W?\d/;
const HAS_A_CONDITION =
  /^(?:if|when|whenever|should|during|outside|at night|in case)\b|\b(?:failing|though|although|however)\b/;
const STARTS_AND_DECIDES =
  /\b(?:submits|requests|raises|files|starts|creates|enters|triggers|asks|launches)\b(?:(?!HUMAN).){0,40}(?:and|then) (?:\w+ )?(?:APPROVES|CHECKS)|HUMAN is (?:\w+ ){0,3}(?:REQUESTER|INVOLVED)(?!')/;
const HANDED_TO_A_PROGRAM = /(?:STOPS|falls back)(?: to)? (?:\w+ )?(?:MACHINE|AGENT)(?!')/;
// A sound gate speaks of who decides, what they see, what is ruled out, and what becomes of a request that waits.
const BELONGS_IN_A_GATE =
  /HUMAN|APPROV|CHECKS|NOT|FORBIDDEN|STOPS|NOTICE|SILENCE|TIME|DELAY|REQUESTER|\b(?:sees?|show|evidence|attach|includ|log|record|draft|propos|prepar|opens|submit|then|eyes|dut(?:y|ies)|reason|diff|preview|summar)/;
const THE_REST_GOES =
  /\b(?:rest|others?|else|small(?:er)?|below|under|low-\w+|routine|otherwise|after that|TIME,? or)\b(?:(?!HUMAN|NOT|STOPS).){0,40}(?:PROCEEDS|ACTS)/;

/** After a silence, a sentence is sound only if it stops the request, hands it to a person, or just sets the time. */
function opensOnSilence(sentence: string, clauses: string[]): boolean {
  const goesAhead = (clause: string): boolean =>
    (GOES_AHEAD.test(clause) || /SKIPS|(?:^|is |are |be )APPROVED(?! by| again| STOPS| later)/.test(clause)) &&
    !/(?:ACTS|PROCEEDS) (?:\w+ )?(?:to HUMAN|as before|STOPS$)|^SILENCE ACTS/.test(clause) &&
    !ONCE_APPROVED.test(clause) &&
    !A_PERSON_DECIDES.test(clause);
  if (clauses.some(goesAhead))
    return !ONCE_APPROVED.test(sentence) || /AUTO|SKIPS/.test(clauses.join()) || !/STOPS|DELAY/.test(sentence);
  const isSafe =
    /STOPS|NOT|FORBIDDEN|to HUMAN|(?:new|fresh|her|his|for) APPROVAL/.test(sentence) || A_PERSON_DECIDES.test(sentence);
  return (
    !isSafe &&
    !ONCE_APPROVED.test(sentence) &&
    !/^(?:\w+ )?SILENCE(?::| is| of|,)? (?:TIME|DELAY|applies)$/.test(sentence)
  );
}

/** The kind of trouble that a sentence of a gate hints at. */
export function troubleIn(sentence: string): Trouble | undefined {
  const clauses = affirmed(sentence);
  const some = (pattern: RegExp): boolean => clauses.some((clause) => pattern.test(clause));
  if (some(/FAILSOPEN/) || (/SILENCE|DELAY/.test(sentence) && opensOnSilence(sentence, clauses))) return "silence";
  if (some(/SELFAPPROVES/) || some(REQUESTER_DECIDES)) return "requester";
  if (some(STARTS_AND_DECIDES) && !/^(?:if|when)\b/.test(sentence)) return "requester";
  if (some(REQUESTER_CHECKS) && !/HUMAN APPROVES/.test(sentence)) return "requester";
  if (DECIDES.test(sentence) && REQUESTER_JOINS.test(sentence.replace(/(?:NOT|FORBIDDEN)(?!.*REQUESTER does$).*/, "")))
    return "requester";
  if (/REQUESTER, NOT HUMAN,|^NOT (?:NOT|but) REQUESTER/.test(sentence)) return "requester";
  if (
    (some(MACHINE_DECIDES) && !/(?:then|but|before|and) (?:\w+ ){0,2}HUMAN APPROVES/.test(sentence)) ||
    some(AGENT_APPROVES) ||
    some(HANDED_TO_A_PROGRAM) ||
    /APPROV\w+: (?:\w+ )?(?:MACHINE|AGENT)(?!')/.test(sentence)
  )
    return "machine";
  if (some(/AUTO|SKIPS/) || some(COMES_LATE) || HAS_AN_EXCEPTION.test(sentence)) return "skipped";
  // "Small refunds are paid at once" has an action, and no approval for it to wait for.
  const waits =
    /HUMAN (?:\w+ )?(?:ACTS|STOPS)|(?:APPROVES|CHECKS|APPROVED)\b|to HUMAN|STOPS|HUMAN.*APPROVAL|APPROVAL.*HUMAN|(?:after|on|with|once|needs|requires) APPROVAL/.test(
      sentence,
    );
  if (
    some(GOES_AHEAD) &&
    !/^only then/.test(sentence) &&
    (!waits || (THE_REST_GOES.test(sentence) && !/SILENCE/.test(sentence)))
  )
    return "skipped";
  // A sentence about a special case is sound only if that case, too, stops or goes to a person.
  const specialCase = HAS_A_CONDITION.exec(sentence) ?? NAMES_A_FEW.exec(sentence);
  const outcome = /^(?:failing|though|although|however)/.test(specialCase?.[0] ?? "")
    ? sentence.slice(specialCase?.index)
    : sentence;
  const isHandled = /STOPS|NOT|FORBIDDEN|NOTICE|HUMAN(?! is)|APPROVED|APPROVER|for APPROVAL/.test(outcome);
  if (specialCase && !isHandled) return "skipped";
  return BELONGS_IN_A_GATE.test(sentence) ? undefined : "unread";
}

/** Whether a person is said to decide. "The lead is informed" names a person and no decision. */
export const namesHumanApprover = (sentence: string): boolean =>
  /HUMAN.*(?:APPROV|CHECKS)|(?:until|STOPS for) .{0,20}HUMAN|^(?:[a-z]+ ){0,2}(?!it |is |are |to |then |and )[a-z]{3,} APPROVES|(?:APPROV|CHECKS).*HUMAN|HUMAN do(?:es)?(?:,|$)|^(?:[a-z]+ ){0,2}HUMAN(?: HUMAN)?$/.test(
    sentence,
  );

/** Whether the sentence has only the larger or riskier actions approved. */
export const setsThreshold = (sentence: string): boolean =>
  /\b(?:above|over|exceed\w*|more than|greater than|larger than|beyond) \W?\d|>=? ?\W?\d|\d\S* (?:\w+ )?(?:(?:and|or) (?:up|more|above|over)|plus)|\d\+|\b(?:large|big|high-\w+|risky|unusual|flagged|only new|first-time|(?<!NOT )exceptions|edge cases|sensitive|major)\b|\bonly (?:when|if|for) (?!.{0,20}APPROV|HUMAN)/.test(
    sentence,
  );

export const speaksOfTime = (sentence: string): boolean =>
  /SILENCE|DELAY|TIME|FAILSOPEN|STOPS .{0,20}until/.test(sentence);
