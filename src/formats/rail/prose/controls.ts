import { isEnglish } from "./language.js";
import { holding, sentencesOf, tidy } from "../../../text/prose/phrases.js";

// Hints that a control other than the gate is weaker than it should be. They give warnings.

const NOT_THERE = `not yet, yet to, plan(?:ned|ning|s? to), intend\\w*, (?:would|we'd) (?:have|need) to, roadmap, backlog, coming, later, after (?:launch|the pilot|go-live), to-?do, eventually, will (?:be )?(?:add|buil|implement|set)\\w*,
  next (?:quarter|sprint|release|year), q[1-4], (?:haven't|hasn't|have not|has not|not been), untested, never (?:been )?(?:tested|built), in theory, unknown,
  best[ -]effort, optional(?:ly)?, (?:if|when|where) (?:possible|convenient|enabled|(?:some|any)(?:one|body) remembers), (?:not|n't) (?:enforced|work|implemented|wired|connected|needed|possible), broken, tbd, though, although, in practice`;
// A denial that is the whole field, as in "Nothing formal", names no record.
const ONLY_DENIES = /^(?:we )?(?:no|not|nothing|don't|do not)\b(?!.*(?:[.;,] |delet|edit))/;

const BROAD_TOOLS =
  holding(`(?:any|all|every|arbitrary|whatever|whichever)(?: [\\w-]+){0,3} (?:tool|command|script|code|sql|query|queries|statement|api|endpoint|operation|function|method|call|request|action|program|table|resource)s?(?! (?:is|are)\\b),
  anything, everything, whatever, arbitrary, unrestricted, unlimited, (?:full|admin|root|write|complete|blanket|superuser)(?: [\\w-]+){0,2} (?:access|rights|control|permissions|privileges),
  shell, bash, terminal, sudo, root, ssh, eval, exec, full admin, admin on, (?:runs?|executes?) (?:\\w+ )?(?:scripts|code|commands|queries), passwords?, credentials, sql, kubectl(?! \\w+ \\w+), cluster-admin, (?:new|more|additional) tools, install\\w*, (?:entire|whole|full) (?:[\\w-]+ ){0,2}(?:api|toolset|cli), as (?:needed|required|it sees fit), and (?:more|so on|others), etc, other tools, [\\w.:/-]{1,60}[._:/]\\*`);
const LOOSE_LIMITS =
  holding(`${NOT_THERE}, soft, advisory, guidelines?, suggest\\w+, discretion, judge?ment, reasonable, sensible, (?:as|if|when) (?:needed|required|necessary), whatever, (?:agent|it) (?:can|may) (?:go|ask|decide|choose), roughly, typically, usually, aims?, tries,
  (?<!(?:none|not|nothing|never) )(?:can|may) (?:be )?(?:exceed|raise|overrid|lift|ignore|adjust|change)\\w*, (?:sets|picks|chooses) its own`);
const NO_BOUND = holding(
  "unlimited, uncapped, unbounded, no (?:\\w+ )?(?:limit|cap|ceiling|maximum)s?(?! (?:on reads|increases))(?= |$|[,.]), any (?:amount|size|number)",
);
const A_BOUND = /\d|\b(?:one|two|three|four|five|six|ten|twenty|fifty|hundred|thousand|single|once|twice|only)\b/;
const WEAK_LEDGER =
  holding(`${NOT_THERE}, only (?:errors|failures|on error|when|if|the last), (?:errors|failures) only, sampled?(?! for), in[ -]memory, stdout, remembers?, (?:to|in) the console, ephemeral, temporary, overwritten,
  debug, (?:lost|cleared|wiped|discarded) (?:on|at|after|when), (?<!never |not )(?:turned|switched) off, disabled, (?:agent|it) (?:can|may) (?!only|not|never|append|write|add)\\w+, on request, its own`);
const WEAK_SWITCH =
  holding(`${NOT_THERE}, (?:ask|tell|prompt)(?:s|ing)? (?:it|the (?:agent|model|bot)), (?:agent|it) (?:decides|can (?:re-?enable|override|ignore|turn)), wait (?:for|until), runs? (?:to completion|until),
  no (?:way|means), vendor, code change, support ticket, (?:cannot|can't|not) (?:be )?(?:stop|interrupt|pause|halt|cancel|turn|switch)\\w*, (?:when|until|once) it(?:'s| is| has)? (?:done|finish\\w+), nobody (?:knows|has|can)`);
const STOPS =
  /\boff\b|disabl|flag|revok|paus|stop|halt|suspend|scal|toggl|shut|delet|remov|deactivat|cancel|block|freez|terminat|kill|switch|rotat|breaker|button|unassign|disconnect|uninstall|abort|drain|roll|lower|revert|enabled|\bl0|\b(?:un)?set/;

const DOES_NOTHING =
  /\b(?:no|not|never|nothing|none|cannot|zero|n\/a|disabled|empty|off|(?:read|view|draft|suggest|propos|advis|recommend)\w*(?: access)?[ _-]only|only (?:read|draft|propos|suggest)\w*)\b|n't\b|^\W*$/;
const A_PERSON =
  "(?:person|human|people|lead|manager|steward|reviewer|approver|staff|team|someone|owner|specialist|operator|editor|user)s?";
const A_PERSON_ACTS = new RegExp(
  `^\\W*(?:(?:an?|the|only) (?:[\\w-]+ ){0,2})?${A_PERSON}\\b|\\b(?:by|left to) (?:[\\w-]+ ){0,3}${A_PERSON}\\b|\\bmanual`,
);
const AGENT_ACTS =
  /^\W*(?:(?:but|it|the agent|can|may|also|only|just|still) )*(?:call|use|run|pay|send|email|post|write|update|delete|issue|close|create|publish|deploy|merge|refund|push|trigger|invoke|edit|change|book|charge|restart|cancel)(?:e?s)? (?!access|tools?|nothing|(?:an? |the )?(?:draft|proposal|suggestion))\w|\b(?:directly|instead|itself)\b/;

/** Whether a verb that should have no tools may have some. `allowed` are the parts that its text does not rule out. */
export function hintsAtAction(scope: string, allowed: string[]): boolean {
  const parts = allowed.map(tidy).filter((part) => part !== "" && !A_PERSON_ACTS.test(part));
  const startsWithNone = DOES_NOTHING.test(tidy(sentencesOf(scope)[0] ?? "").split(/,|\bbut\b/)[0] ?? "");
  return startsWithNone
    ? parts.some((part) => AGENT_ACTS.test(part) || /\b(?:except|other than|apart from|besides|just)\b/i.test(scope))
    : parts.length > 0 && isEnglish(scope);
}

export const hintsAtAnyTool = (allowed: string): boolean => BROAD_TOOLS.test(tidy(allowed));

/** At L4 the limits must set a bound. At L3 a person sees each action, so only a hint of trouble counts. */
export function hintsAtLooseLimits(limits: string, mustBound: boolean): boolean {
  const text = tidy(limits);
  const freesWrites = sentencesOf(text).some(
    (sentence) => NO_BOUND.test(sentence) && !/\b(?:read|draft|never|except|but)/.test(sentence),
  );
  return LOOSE_LIMITS.test(text) || (mustBound && (freesWrites || !A_BOUND.test(text)));
}

export const hintsAtNoLedger = (ledger: string): boolean =>
  WEAK_LEDGER.test(tidy(ledger)) || ONLY_DENIES.test(tidy(ledger));

export const hintsAtNoKillSwitch = (text: string): boolean => WEAK_SWITCH.test(tidy(text)) || !STOPS.test(tidy(text));
