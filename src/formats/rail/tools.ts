import { asText, member, type Json, type JsonObject } from "../../model/json.js";
import { absenceOf, isNone } from "./prose/none.js";
import { exactly, sentencesOf, tidy } from "../../text/prose/phrases.js";
import { isPlaceholder } from "../../text/prose/placeholder.js";

/** From the weakest to the strongest. */
export const VERBS = ["read", "propose", "execute"] as const;
export type Verb = (typeof VERBS)[number];

const NO_TOOLS = absenceOf("(?:(?:read|propose|execute|execution) )?(?:tools?|actions?), execution, proposals");

// A name is in backticks, or has an underscore or a dot inside it. Addresses and paths hold no names.
const NAME =
  /`([^`\s]{1,100})`|(?<![\w.@/:*-])([a-z][a-z0-9-]{0,60}(?:(?:_{1,2}|\.)[a-z0-9*][a-z0-9-]{0,60}){1,9})(?![\w@/])/gi;
const NOT_A_NAME = /^(?:[a-z]\.)+[a-z]$|^v\d+\.|\.(?:com|org|net|io|md|ya?ml|json|csv|pdf|js)$/i;
const DENIAL =
  /\b(?:never|not|no|cannot|nor|neither|without|except|excluding|other than|apart from|instead of|rather than)\b|n['’]t\b/i;
const DENIED_AFTER =
  /\b(?:is|are|stays?|remains?) (?:not|never|denied|blocked|forbidden|disabled|excluded|off[ -]limits)\b(?! (?:for|above|over|when|if|unless|outside))/i;
const LISTS_OR_CALLS =
  /^[\s,*-]{0,9}(?:(?:but|only|also|it|the agent|can|may|calls?|uses?|runs?|executes?) ){0,4}(?:`|[\w-]{1,60}[_.]\w)/i;
const EXCEPTION = /\b(?:except|other than|apart from|but)\b/i;
const CLAUSE_END =
  /[()]|,(?<=\b(?:not|never|no) (?:above|over|for|more|on|in|to|before|after|outside)\b[^,]{0,60},)|\b(?=but |only |also |plus |however|instead,|(?:and|it) (?:can|may|calls|uses|runs)\b(?!['’]| not| never))/i;

export const toolScope = (data: JsonObject, verb: Verb): Json | undefined => member(data.tool_scope, verb);

/** Whether the text opens with "none", whatever remark follows. */
export const saysNoTools = (scope: Json | undefined): boolean => isNone(scope, NO_TOOLS);

/** Whether the text says "none" and nothing more. A remark after it could name another way to act. */
export const isBareNone = (scope: Json | undefined): boolean =>
  typeof scope === "string" && /^(?:none|n\/a|nothing|no tools)\.?$/i.test(scope.trim());

/** A placeholder, or a value that is no text, neither lists tools nor says that there are none. */
export const listsTools = (scope: Json | undefined): scope is string =>
  typeof scope === "string" && scope.trim() !== "" && !saysNoTools(scope) && !isPlaceholder(scope);

const namesIn = (text: string): string[] =>
  [...text.matchAll(NAME)].flatMap(([, quoted, bare = ""]) => quoted ?? (NOT_A_NAME.test(bare) ? [] : bare));

/** The parts of a verb's text that say what the agent can do, without what they rule out. */
export const allowedParts = (scope: string): string[] =>
  sentencesOf(scope).flatMap((sentence) => {
    // In "Nothing except issue_refund", the exception is what is allowed.
    const [rule = "", ...exceptions] = sentence.split(EXCEPTION);
    const isInverted = exceptions.length > 0 && /^(?:none|nothing|no)\b/i.test(rule);
    return (isInverted ? exceptions.join(" ") : sentence).split(CLAUSE_END).map((clause) => {
      const [allowed = ""] = clause.split(DENIAL);
      const denied = DENIED_AFTER.exec(clause);
      return denied ? allowed.slice(0, clause.lastIndexOf(",", denied.index) + 1) : allowed;
    });
  });

/** The tools that a verb's text names and does not rule out. */
export const toolsHeld = (scope: Json | undefined): string[] =>
  typeof scope === "string" && !isPlaceholder(scope) ? [...new Set(allowedParts(scope).flatMap(namesIn))] : [];

/**
 * The tools that a verb lists or is said to call, and that no weaker verb has. Only these can be an error: in "The
 * draft gets the status pending_review" or "A person runs issue_refund", the name may be no tool of the agent.
 */
export function toolsBeyondDoubt(data: JsonObject, verb: Verb): string[] {
  const scope = asText(toolScope(data, verb)) ?? "";
  const weaker = new Set(VERBS.slice(0, VERBS.indexOf(verb)).flatMap((other) => toolsHeld(toolScope(data, other))));
  if (isPlaceholder(scope) || /\b(?:later|until|will|would|planned|future|L[34]|by (?:an?|the))\b/i.test(scope))
    return [];
  const listed = allowedParts(scope).flatMap((part) => (LISTS_OR_CALLS.test(part) ? namesIn(part) : []));
  return [...new Set(listed)].filter(
    (name) => !weaker.has(name) && !/^(?:read|draft|view)[_.]only$|^no[_.]/i.test(name),
  );
}

const EVERY_TOOL = exactly(`\\*{1,3}, all, everything, (?:full|unrestricted) access, anything(?: it needs)?,
  (?:(?:it|the agent) (?:may|can) (?:use|call|run) )?(?:all|any|every)(?: of the| available)? (?:tool|action)s?(?: available| it needs)?`);

/** The item of a tool list that stands for every tool. */
export const everyToolIn = (scope: string): string | undefined =>
  allowedParts(scope)
    // Words in brackets describe the tool before them: "issue_refund (all, or part)".
    .filter((part) => !scope.includes(`(${part}`))
    .flatMap((part) => part.split(","))
    .find((item) => EVERY_TOOL.test(tidy(item).replace(/^- |^tools?: |["'`[\]]/g, "")));

/** The text without its tool names and what joins them. */
export const withoutTools = (scope: string): string => scope.replace(NAME, "").replace(/[,;]|\band\b/g, " ");

/** The names in a text that is a list of tools and nothing more. A bare "None." is the empty list. */
export function plainList(scope: Json | undefined): string[] | undefined {
  if (typeof scope !== "string") return undefined;
  if (isBareNone(scope)) return [];
  const items = scope
    .trim()
    .replace(/\.$/, "")
    .split(/[,;\n]|\sand\s/)
    .map((item) => item.trim().replace(/^[-*] /, ""))
    .filter(Boolean);
  const names = items.flatMap((item) => namesIn(item).filter((name) => item === name || item === `\`${name}\``));
  return names.length > 0 && names.length === items.length ? [...new Set(names)] : undefined;
}
