/** A number in `limits` that is a ceiling and nothing more. */
export interface Ceiling {
  /** What is counted, such as "EUR a refund". */
  name: string;
  /** The number as written. */
  value: string;
  amount: number;
  /** Where the number starts in the text. */
  at: number;
}

const OPENING =
  /^\s*(?:[-*] )?(?:at most|up to|no more than|not more than|(?:a )?max(?:imum)?(?: of)?|capped at|limited to)\s+/i;
const JOINT = /(,?\s+and\s+|,\s+)/i;
// "1.000" is one in some countries and a thousand in others, so it is no number here.
const NUMBER = "(?:[1-9]\\d{0,2}(?:,\\d{3}){1,4}|[1-9]\\d{0,14}|0)(?:\\.\\d{1,2})?";
const UNIT = "[a-z][a-z-]{0,30}";
const BOUND = new RegExp(
  `^(?<sign>[$€£¥]|(?:EUR|USD|GBP|CHF) )?(?<value>${NUMBER})(?<name>%?(?: ${UNIT}){0,3}?(?:(?: (?:an?|per|each|every) |/)${UNIT}(?: ${UNIT})??){0,2})$`,
  "i",
);
// With one of these words the clause says something about the amount, and a smaller one may be the looser.
const MORE_THAN_A_UNIT =
  /\b(?:is|are|be|was|gets?|needs?|requires?|may|can|must|will|go(?:es)?|ha(?:s|ve)|with(?:out)?|before|after|between|apart|if|when|unless|until|or|not?|by|for|to|from|in|on|at|than|delay|wait|pause|notice|cooldown|interval|gap|approv\w+|review\w*|check\w*|audit\w*|sampl\w+|\w{3,}ed)\b/i;

/** The ceilings of one sentence. It has none unless every one of its clauses is a ceiling. */
function ceilingsOfSentence(sentence: string, start: number): Ceiling[] {
  if (!OPENING.test(sentence)) return [];
  const ceilings: Ceiling[] = [];
  let at = start;
  for (const [i, part] of sentence.split(JOINT).entries()) {
    if (i % 2 === 0) {
      const opening = OPENING.exec(part)?.[0].length ?? 0;
      const {
        sign = "",
        value,
        name = "",
      } = BOUND.exec(part.slice(opening).trimEnd().replace(/\s+/g, " "))?.groups ?? {};
      if (value === undefined || MORE_THAN_A_UNIT.test(name)) return [];
      const amount = Number(value.replaceAll(",", ""));
      ceilings.push({
        name: `${sign.trim()}${name}`.trim() || "limit",
        value,
        amount,
        at: at + part.indexOf(value, opening),
      });
    }
    at += part.length;
  }
  return ceilings;
}

export const ceilingsIn = (limits: string): Ceiling[] =>
  [...limits.matchAll(/(?:[^.;\n]|\.(?=\S)|\n(?! *[-*] )){1,500}/g)].flatMap(({ 0: sentence, index }) =>
    sentence.length < 500 ? ceilingsOfSentence(sentence, index) : [],
  );

/** The text with the number of each ceiling blanked, so that two texts can be compared for everything else. */
export const withoutCeilings = (limits: string): string =>
  ceilingsIn(limits).reduceRight(
    (text, { at, value }) => `${text.slice(0, at)}#${text.slice(at + value.length)}`,
    limits,
  );
