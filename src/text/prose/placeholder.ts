import type { Json } from "../../model/json.js";
import { anyOf, exactly, holding, tidy } from "./phrases.js";

const LONGEST = 200;

const MARKER = anyOf("t\\.?b\\.?[dca], to-?do, fixme, wip");
const PROMISE = `(?:still |yet )?to be ${anyOf(`determined, decided, defined, confirmed, done, added, written, agreed,
  completed, specified, provided, assigned, filled(?: in| out)?`)}`;
const WHEN = "(?: (?:later|soon|here|please))?";

const PLACEHOLDER =
  exactly(`${MARKER}${WHEN}, ${PROMISE}${WHEN}, to do, to come, to follow, x{3,}, placeholder(?: text)?,
  (?:please )?fill[ _-]?(?:me |this |it )?(?:in|out|me)${WHEN}, (?:change|replace|edit)[ _-]?(?:me|this), lorem ipsum.*,
  coming soon, work in progress, pending, not (?:yet )?(?:decided|determined)(?: yet)?, undecided,
  (?:insert|enter|add|your) [a-z ]{1,40} here, [a-z ]{1,40} goes here`);
// A note to self, as long as nothing follows it: "TODO: ask legal", "TBD by the steward".
const NOTE = exactly(
  `${MARKER}(?: ?[:(–—]| -|,)[^.;]*, (?:${MARKER}|${PROMISE}) (?:by|with|after|before|once|when|in|until)(?: [^ .;,]+){1,5}`,
);
const SLOT = exactly("<[^<>@/]*>, \\{\\{[^{}]*\\}\\}, \\$\\{[^{}]*\\}");
const BRACKETED = /^[[({_*](.*)[\])}_*]$/;
const INSTRUCTION = holding("fill, insert, enter, describe, your, here, name, role, owner");
const ONLY_MARKS = /^[.…?_ ]+$/;

/** Whether the whole field stands in for an answer that nobody has written. */
export function isPlaceholder(value: Json | undefined): boolean {
  if (typeof value !== "string") return false;
  if (value.length > LONGEST) return /^lorem ipsum/i.test(value);
  const whole = tidy(value);
  if (ONLY_MARKS.test(whole)) return true;
  const text = whole.replace(/[.…!?]{1,3}$/, "").trim();
  if (SLOT.test(text)) return true;
  const inner = BRACKETED.exec(text)?.[1];
  if (inner !== undefined) return isPlaceholder(inner) || (/^[[{]/.test(text) && INSTRUCTION.test(inner));
  return PLACEHOLDER.test(text) || NOTE.test(text);
}
