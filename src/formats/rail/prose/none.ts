import type { Json } from "../../../model/json.js";
import { anyOf, exactly, holding, openingOf, starting, tidy, type Matcher } from "../../../text/prose/phrases.js";

const WANTED = anyOf(`needed, required, necessary, defined, set, configured, planned, provided, available, allowed,
  permitted, granted, assigned, kept, implemented, enforced, applied, apply, applies, exists?, in place, specified`);
const FOR_NOW = anyOf(`yet, so far, for now, currently, today, here, at all, whatsoever, of any kind, by design,
  at (?:present|the moment|this (?:level|stage|time)|l[0-4]), (?:for|in|during) (?:this|the) (?:rail|job|agent|pilot|version)`);
const TAIL = `(?: (?:is |are )?${WANTED})?(?: ${FOR_NOW}){0,2}`;

const NONE = exactly(
  `(?:currently )?${anyOf(`none, n/a, n\\.a, na, nil, null, nothing, nobody, no[ -]one, not applicable,
  does not apply, there (?:is|are) none, there isn't (?:one|any), (?:we|it) (?:ha(?:ve|s) none|do(?:es)?(?: not|n't) have (?:one|any)), not(?: yet)? ${WANTED}`)}${TAIL}`,
);
const DASH = /^(?:-{1,3}|[–—])$/;

// "None, except refunds" and "None. Only send_email." take the word back.
const EXCEPTION = holding("except(?:ing)?, other than, apart from, aside from, besides, save for, with the exception");
const TURN = starting("but, beyond, plus, also, unless, however, although, though, (?:only|just) \\w+_\\w+");
const STILL_NONE = starting("but (?:it )?(?:can |may )?(?:drafts?|proposes?|suggests?), but a (?:person|human)");
const TOOL_NAME = /^[a-z]\w*[_.]\w+(?:[,.;]|$)/;

const takesBack = (remark: string): boolean => {
  const text = tidy(remark);
  return EXCEPTION.test(text) || (TURN.test(text) && !STILL_NONE.test(text)) || TOOL_NAME.test(text.slice(0, 100));
};

/** The ways to say that a field's subject is absent: "No kill switch", "There is no kill switch yet". */
export const absenceOf = (nouns: string, otherPhrases?: string): Matcher =>
  exactly(
    `(?:(?:there (?:is|are)|there's|(?:it|we|(?:this|the) (?:rail|agent)) (?:has|have|needs?|keeps?)) )?no ${anyOf(nouns)}${TAIL}` +
      (otherPhrases ? `, ${anyOf(otherPhrases)}${TAIL}` : ""),
  );

/** Whether the field's answer is "none", with or without a remark after it. `absence` adds the field's own wordings. */
export function isNone(value: Json | undefined, absence?: Matcher): boolean {
  if (typeof value !== "string") return false;
  if (DASH.test(value.trim())) return true;
  const { answer, mark, remark } = openingOf(value);
  // "Nobody, not even the lead, approves their own" has only begun.
  const isSubject =
    /^no(?:body|thing|[ -]one)$/.test(answer) && /[,(]/.test(mark) && /^[^.,;)]{1,80}[,)] \w/.test(remark);
  if (NONE.test(answer)) return !isSubject && !takesBack(remark);
  if (!absence?.test(answer)) return false;
  // "No approval, no refund" is a condition, and a strict one.
  const isCondition =
    /[,:]/.test(mark) && /^\s?(?:no|nothing)\b/i.test(remark) && !absence.test(openingOf(remark).answer);
  return !isCondition && !takesBack(remark);
}
