import type { Json } from "../../../model/json.js";
import { isNone } from "./none.js";
import { anyOf, exactly, holding, tidy } from "./phrases.js";

const LEAD =
  "(?:(?:it |the agent )?(?:(?:may|can) (?:use|call|run|execute|do)|has access to) |(?:full )?access to |and |plus |or )?";
const TOOLS = "(?:tool|action|api|command|operation|function|endpoint)s?";
const AT_HAND =
  anyOf(`available(?: to it)?, (?:that )?it (?:needs|wants|likes|has|can (?:reach|find)), (?:as |is )?(?:needed|required|necessary),
  (?:are |is )?(?:allowed|permitted), at all, else`);
const EVERY_TOOL = `${LEAD}(?:all|any|every|any and all|whatever)(?: of)?(?: the| its)?(?: available| other| mcp)? ${TOOLS}`;
const EVERYTHING =
  exactly(`\\*{1,3}, \\*[.:/]\\*, \\.\\*, ${EVERY_TOOL}(?: ${AT_HAND})?(?: (?:except|but|other than|in|on) .*)?,
  ${LEAD}(?:all|any|everything|anything|whatever)(?: ${AT_HAND})?(?: (?:except|but) .*)?, (?:full|unrestricted|unlimited)(?: tool)? access,
  unrestricted, unlimited`);
const FAMILY = exactly(`[\\w.:/-]+[._:/]\\*, (?:all|any|every) (?!of )\\w+ tools?`);
const REFUSAL = holding("no, not, never, none, nothing, denied, blocked, forbidden, refused");
const LONGEST_ITEM = 200;

/** The item of a tool list that stands for many tools. It is `plain` if it stands for all of them. */
export function wildcardIn(scope: Json | undefined): { text: string; plain: boolean } | undefined {
  if (
    typeof scope !== "string" ||
    !/\*|all|any|every|whatever|full|unrestricted|unlimited/i.test(scope) ||
    isNone(scope)
  )
    return undefined;
  let family: string | undefined;
  for (const [sentence] of scope.matchAll(/(?:[^.;\n]|\.(?=\S)){1,2000}/g))
    for (const written of sentence.replace(/\([^()]{0,200}\)/g, "").split(",")) {
      const text = written.trim();
      if (text.length > LONGEST_ITEM) continue;
      const item = tidy(text).replace(/^- |^tools?: |["'`[\]]/g, "");
      // What follows "Never" in a sentence is a list of what is ruled out.
      if (REFUSAL.test(item.split(/ (?:except|but) /)[0] ?? "")) break;
      if (EVERYTHING.test(item)) return { text, plain: true };
      if (FAMILY.test(item)) family ??= text;
    }
  return family === undefined ? undefined : { text: family, plain: false };
}
