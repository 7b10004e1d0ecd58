// These patterns give warnings, so they look only at which symbols of vocabulary.ts stand together.

export type Trouble = "requester" | "machine" | "silence" | "skipped" | "unread";

const GOES_AHEAD = /PROCEEDS|ACTS|AUTO|FAILSOPEN/;
const A_PERSON_DECIDES = /HUMAN (?:\w+ ){0,2}(?:APPROVES|CHECKS|ACTS)|(?:APPROVED|APPROVAL) (?:by|from) (?:\w+ )?HUMAN/;
const ONCE_APPROVED =
  /\b(?:once|if|when|after|on|with|until|unless|only)\b(?: (?!SILENCE|DELAY|NOT|it\b)[\w']+){0,3} (?:APPROV|CHECKS)|^APPROVED \w/;
// A verb after "and" or a comma has the subject of the words before it, so it starts no clause of its own.
const CLAUSE_END =
  /(?:[,:()—–]| - |\b(?:and|then)\b)(?! ?(?:and |then )?(?:APPROVE[SD]|CHECKS|who\b|or\b|ACTS or))|\b(?:but|so|until|unless|while|otherwise)\b/;
// The denial comes last in "Self-approval and auto-approval are both disabled".
const ENDS_IN_A_BAN =
  /^(?!.*(?:,| but )).*(?:(?:is|are) (?:both )?(?:FORBIDDEN|NOT (?:allowed|possible))|: NOT(?: allowed)?)$/;
const REFUSED_APPROVAL =
  /FORBIDDEN(?! (?:[a-z]+ )?(?:MACHINE|AGENT|HUMAN))|APPROVES NOT$|STOPS (?:any |if |from )?(?:SELF|APPROVAL|REQUESTER(?! for))|APPROV.* (?:is|are) STOPS/;

/** The clauses that say what does happen: each is cut at its first denial, and dropped if its verb comes after that. */
function affirmed(sentence: string): string[] {
  if (ENDS_IN_A_BAN.test(sentence)) return [];
  return sentence
    .replace(/\((?![^()]*(?:REQUESTER|INVOLVED|MACHINE|AUTO|SKIPS))[^()]*\)|with NOT HUMAN/g, "")
    .split(CLAUSE_END)
    .flatMap((clause) => {
      const [head = "", ...denied] = clause.split("NOT");
      const stands = denied.length === 0 || /\b(?:APPROVES|PROCEEDS|ACTS|AUTO)\b/.test(head);
      return stands && !REFUSED_APPROVAL.test(clause) ? [head.trim()] : [];
    });
}

const UNTIL_A_PERSON = "(?!')(?:(?!HUMAN).){0,60}?";

/** Matches where `party` is the nearest one before one of the verbs, or is named as the giver of an approval. */
const deciding = (party: string, verbs: string): RegExp =>
  new RegExp(
    `(?<!HUMAN (?:\\S+ ){0,3}(?:from|by|of|that) )${party}${UNTIL_A_PERSON}(?:${verbs})(?! (?:by|from) \\w* ?HUMAN)|` +
      `${party}(?:'s)? (?:is \\w* ?|\\w+ as )?APPROV(?:AL|ER)(?! request)|` +
      `(?:(?:APPROV(?:ED|AL)|CHECKS)${UNTIL_A_PERSON}\\b(?:by|from)|APPROV(?:ER|AL)(?: is| =| \\w+ be)) (?:[a-z-]+ ){0,2}${party}(?!')`,
  );
const REQUESTER_DECIDES = deciding(
  "(?:REQUESTER|INVOLVED)",
  "APPROVES|(?:for|has) APPROVAL|CHECKS(?!.*HUMAN APPROVES)",
);
const MACHINE_DECIDES = deciding("MACHINE", "APPROV|CHECKS|ACTS|PROCEEDS");
const AGENT_DECIDES = deciding("AGENT", "APPROVES|CHECKS (?:INVOLVED|whether|if|which)|(?:can|may) CHECKS");
const REQUESTER_JOINS =
  /(?:\b(?:or|including|even)|APPROV\w+:) (?:REQUESTER|INVOLVED)(?!')|REQUESTER(?: does$| and HUMAN|, NOT|.* INVOLVED)|(?:APPROVES|CHECKS) (?:(?:\w+ ){0,3}INVOLVED|(?:on )?their)/;
const STARTS_AND_DECIDES =
  /(?:submit|raise|file|start|create|trigger|ask|launche)s\b(?:(?!HUMAN).){0,40}(?:and|then) (?:\w+ )?(?:APPROVES|CHECKS)|later APPROVES|HUMAN is (?:\w+ ){0,3}INVOLVED/;
const GOES_TO_A_PROGRAM = /(?:STOPS to|APPROV\w+:|APPROVES,? or) (?:\w+ )?(?:MACHINE|AGENT)(?!')/;
const HAS_AN_EXCEPTION =
  /(?:APPROVES|CHECKS|required)(?: \w+){0,3},? (?:unless (?!.*REQUESTER)|NOT (?:in|on|at|when|for|if|during|SKIPS)\b|during |(?:if|when) (?:available|asked|AGENT|MACHINE|needed))/;
const COMES_LATE =
  /(?:APPROVE[SD]|CHECKS)(?: \w+){0,3} (?:after|once) (?:\w+ ){1,2}(?:is|are|has|was) (?:been )?(?:ACTS|gone|done|made|live)|ACTS first|INVOLVED (?:can|may) ACTS/;
const WAITS =
  /APPROVE[SD]|CHECKS|STOPS|HUMAN (?:\w+ )?ACTS|to HUMAN|^only then|(?:HUMAN.*|after |on |with |needs )APPROVAL|APPROVAL.*HUMAN/;
const SPECIAL_CASE =
  /^(?:if|when|should|during|at night)\b|< ?\W?\d|\b(?:failing|(?:al)?though|however|otherwise|after that|known|trusted|low\S*|small\w*|minor|routine|repeat|internal|vip|simple|standard|urgent|rest|others|below|under|less than|some|most)\b|(?<=TIME,? )or\b/;
const IS_HANDLED = /STOPS|NOT|FORBIDDEN|HUMAN(?! is)|APPROVE[DR]|for APPROVAL/;
// A sound gate speaks of who decides, what they see, what is ruled out, and what becomes of a request that waits.
const BELONGS_IN_A_GATE =
  /HUMAN|APPROV|CHECKS|NOT|FORBIDDEN|STOPS|SILENCE|TIME|DELAY|REQUESTER|\b(?:sees?|show|evidence|attach|includ|log|record|draft|propos|prepar|opens|submit|then|eyes|dut|reason|diff|preview|summar)/;

/** After a silence, a sentence is sound only if it stops the request, hands it to a person, or just sets the time. */
function opensOnSilence(sentence: string, clauses: string[]): boolean {
  const goesAhead = (clause: string): boolean =>
    (GOES_AHEAD.test(clause) || /SKIPS|(?:^|is |are |be )APPROVED(?! by| again| STOPS| later)/.test(clause)) &&
    !/(?:ACTS|PROCEEDS) (?:\w+ )?(?:to HUMAN|as before|STOPS$)|^SILENCE ACTS/.test(clause) &&
    !ONCE_APPROVED.test(clause) &&
    !A_PERSON_DECIDES.test(clause);
  if (clauses.some(goesAhead))
    return !ONCE_APPROVED.test(sentence) || /AUTO|SKIPS/.test(clauses.join()) || !/STOPS|DELAY/.test(sentence);
  // What happens last must be safe too: "the countdown ends and the job starts".
  if (/ and (?!.*(?:[A-Z]|log|draft))/.test(sentence)) return true;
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
  const undenied = sentence.replace(/(?<!^REQUESTER, )(?:NOT|FORBIDDEN)(?!.*REQUESTER does$).*/, "");
  if ([/SELFAPPROVES/, REQUESTER_DECIDES, STARTS_AND_DECIDES].some(some)) return "requester";
  if (/APPROV|CHECKS/.test(sentence) && REQUESTER_JOINS.test(undenied)) return "requester";
  const personFollows = /(?:then|but|before|and) (?:\w+ ){0,2}HUMAN APPROVES/.test(sentence);
  if ((some(MACHINE_DECIDES) && !personFollows) || some(AGENT_DECIDES) || GOES_TO_A_PROGRAM.test(undenied))
    return "machine";
  if (some(/AUTO|SKIPS/) || some(COMES_LATE) || HAS_AN_EXCEPTION.test(sentence)) return "skipped";
  // "Refunds are paid at once" has an action, and no approval for it to wait for.
  if (some(GOES_AHEAD) && !WAITS.test(sentence)) return "skipped";
  // A special case is sound only if it, too, stops or goes to a person.
  const special = sentence.search(SPECIAL_CASE);
  if (
    special >= 0 &&
    !IS_HANDLED.test(sentence.slice(special)) &&
    (special === 0 || some(GOES_AHEAD) || !IS_HANDLED.test(sentence))
  )
    return "skipped";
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
