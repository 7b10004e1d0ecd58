import { anyOf, compiled, tidy } from "../../../text/prose/phrases.js";

const ROLE =
  anyOf(`leads?, leaders?, managers?, head, directors?, officers?, chief, vp, c[a-z]{1,2}o, dpo, owners?, holder, chef, stewards?,
  supervisors?, engineers?, sres?, dba, on-?call, admin(?:istrator)?s?, analysts?, controller, accountant, editors?, counsel,
  lawyer, attorney, legal, finance, compliance, security, treasury, hr, ops, qa, quality, safety, risk, privacy, [a-z]+-in-chief, procurement, marketing, support, secondary, backup, committee, board, panel, team, staff, member,
  person, people, humans?, someone, somebody, colleague, peer, maintainers?, deputy, delegate, nurse, doctor, clerk, commander,
  partner, principal, president, executive, architect, employee, chair, captain,
  [a-z]{3,}(?:ist|ician|visor|viser|writer|keeper|holder|master|ordinator)s?, (?:audit|moderat|operat|adjust|inspect|curat)[eo]rs?,
  (?:review|market|buy|plann|recruit|teach|dispatch|develop|produc|treasur|merchandis)ers?,
  (?:support|senior|duty|insurance|service) agent, agent on (?:duty|call|shift)`);
const ASKER = "(?:request[eo]r|submitter|(?<!policy )author|initiator|originator|proposer)s?";
const ASKS = anyOf(`ask(?:s|ed), request(?:s|ed), submit(?:s|ted), file[sd], raise[sd], initiate[sd], trigger(?:s|ed)`);
const STARTS = anyOf(`open(?:s|ed), start(?:s|ed), creat(?:es|ed), ma[dk]es?, wrote, writes, draft(?:s|ed), propose[sd],
  kick(?:s|ed), launch(?:es|ed), r[au]ns?, log(?:s|ged), enter(?:s|ed), prepare[sd], invoke[sd], sen[dt]s?, queue[sd], set up,
  want(?:s|ed), needs, order(?:s|ed), prompt(?:s|ed), built, booked, authored, placed`);
const OBJECT = "(?: for)?(?: it| (?:the|an?) [a-z]+)?";
const SPAN =
  anyOf(`(?:\\d{1,6}|an?|one|two|three|four|five|six|ten|twelve|fifteen|thirty|a few|another)[ -](?:(?:business|working) )?(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|week|month)s?,
  \\d{1,6} ?[smhd], \\d{1,6}(?:min|hr)s?`);
const ANSWER = "(?:answer|response|reply|decision|reaction|objection|veto|ack|acknowledge?ment|feedback|word|news)s?";
const RESPOND =
  anyOf(`answer(?:s|ed)?, respond(?:s|ed)?, repl(?:y|ies|ied), react(?:s|ed)?, object(?:s|ed)?, hears? back,
  ack(?:s|ed)?, acknowledge[sd]?, vetoe[sd], available, reachable, be reached, around, picks? (?:it )?up`);
const DECIDE =
  "(?:approve[sd]?|decide[sd]?|review(?:s|ed)?|act(?:s|ed|ioned)?|reject(?:s|ed)?|sign(?:s|ed)?[ -]off|approval)";
const APPROVAL = "(?:approvals?|sign-?offs?|authori[sz]ation)";
const CHECK = `(?:(?:an?|any|the|further|human|manual|second|prior) ){0,2}(?:${APPROVAL}|review(?:er)?|gate|human|confirmation|check|approver|queue)`;
const YES = `(?:an? )?(?:${APPROVAL}|approved?|accepted|acceptance|consent|agreement|granted|yes|ok|go-ahead|green light|go|allow|cleared|done|fine)`;

/**
 * The phrases that matter in a gate, each under the symbol that stands for it. At each place in a sentence the first
 * symbol that fits wins, so longer phrases come first. Every repetition is bounded, which keeps reading linear.
 */
const SYMBOLS = {
  FAILSOPEN: "fail(?:s|ing)?[ -]open, lazy consensus, tacit (?:approval|consent)",
  /** Nobody has decided. The "no" in these phrases belongs to them, and does not deny what happens next. */
  SILENCE: `(?<!(?:before|within|no) (?:the )?)(?:time[ -]?outs?|deadline|sla|timer|cut-?off|expiry), tim(?:es|ed|ing)[ -]out, time (?:runs out|is up),
    window (?:closes|ends|lapses|passes), silen(?:ce|t), inaction, (?:no|without|failing|absent|lack of|absence of)(?: an?| any)? ${ANSWER},
    (?:nobody|no[ -]one|not|fails? to)(?: has| have| is| been)? (?:${RESPOND}|${DECIDE}(?: it)? (?:in time|within|by(?= \\d| noon| end| [a-z]+day)|in(?= \\d))),
    (?:nobody|no[ -]one|not?)(?: [a-z]+){1,3} (?:within|in time), not approved or rejected, (?<=if |when )(?:nobody|no[ -]one)(?: has)? ${DECIDE},
    un(?:answered|reviewed|acknowledged|responsive|reachable|available|attended|actioned|claimed), overdue,
    unless (?:[a-z-]+ ){0,3}(?:object(?:s|ed)|reject(?:s|ed)|vetoe[sd]|cancel(?:s|led)|stop(?:s|ped)|intervenes|says no)`,
  DELAY: `after (?:more than )?${SPAN}, (?:older|longer|for more) than ${SPAN}, ${SPAN} later, waits? ${SPAN}, still pending,
    stale, (?<=(?:is|are) )(?:away|absent|offline|busy|on leave|out of office), ignores it, expired, (?<=(?:when|if) (?:it|the [a-z]{1,12}) )expires`,
  /** A time for the decision, which is not said to have passed. */
  TIME: `${SPAN}(?<!\\d [a-z]{1,12} an? [a-z]{1,6})(?<!last \\d{1,3} days), time[ -]?outs?, deadline, in time, indefinitely, (?:as|however) long, \\d{1,2}(?: ?[ap]m|:\\d\\d), midnight, noon,
    end of (?:the )?(?:day|shift|week), same day, time limit, next meeting, daily, weekly, nightly, fails?[ -](?:closed|safe)`,
  SELFAPPROVES: "self[ -]?(?:approv(?:als?|es?|ed|ing)|sign(?:s|ed)?[ -]?offs?|authori[sz](?:ation|e[sd]?))",
  /** Approval that no person gives. */
  AUTO: `auto[ -]?(?:approv|accept|execut|publish|sen[dt]|appl|releas|proceed|merg|confirm|pa[iy]|deploy|clear|commit|sign|issu)[a-z]{0,5},
    (?:automatic(?:ally)?|automated|implicit(?:ly)?|default|standing|blanket|pre)[ -]?(?:approv|accept|authori[sz])[a-z]{1,5}, approve[sd]?(?: it)? (?:automatically|by default),
    (?:as|deemed|considered|assumes?|assumed|presumed|means?|impl(?:y|ies)|equals?|defaults? to|default is(?: to)?) ${YES}, (?:is|are) (?:consent|approvals?|a yes|yes),
    (?:approval|consent) is (?:assumed|implied|presumed|automatic)`,
  /** Some actions get round the approver, or the approver comes too late. */
  SKIPS: `(?<!(?:\\dh|hours|days|minutes) )without ${CHECK}, without (?:waiting|asking), (?:needs?|requires?|with|gets?) no ${CHECK}, no ${CHECK} (?:is )?(?:needed|required|necessary|for|under|below),
    (?:not|never) (?:need|require|go through|subject to) ${CHECK}, (?:not |un)gated, ${CHECK} is (?:not|no longer) (?:needed|required), not (?:block|wait)(?:ing)?, non-blocking,
    skips?, (?<!(?:action|run|item|request|send|it) is )skipped, bypass(?:es|ed)?, waive[sd]?, exempt(?:ed)?, overrid(?:es?|den), optional(?:ly)?, advisory(?! board), fast[ -]?(?:track(?:ed)?|path|lane), (?:allow|white)[ -]?list(?:ed)?, lifted, reuse[sd]?, opt[ -]out, break[ -]glass, spot[ -]?check[a-z]{0,3},
    after the fact, retro(?:active|spective)(?:ly)?, post[ -]hoc, (?<=(?:review|approv|check|sign)[a-z ]{1,20})(?:afterwards?|next (?:day|morning)), anyway, regardless, straight (?:through|out|to),
    on its own, by itself, (?<=(?:it|them|acts) )alone, autonomously, unsupervised, (?:where|when|if) (?:possible|practical|time (?:allows|permits)), best[ -]effort,
    \\d{1,2} ?% of, one in (?:\\d+|ten|five|twenty), random(?:ly)?, normally, mostly, sometimes, (?:turned|switched) off, needs? (?:no[ -]one|nobody|none|nothing), (?:approves|reviews|checks|audits) (?:a sample(?! of \\w+ rows)|the first|the (?:logs?|ledger|history|digest)|once), usually, ideally, encouraged,
    in (?:an )?emergenc(?:y|ies), all (?:future|later|subsequent)`,
  HUMAN: `(?:${ASKER}|agent)'s (?:[a-z]+ )?${ROLE}, ${ROLE} (?:of|above|to) the (?:${ASKER}|agent), (?:agent|model|ai|assistant) (?:[a-z]+ )?(?=${ROLE}\\b)(?!review)[a-z]+`,
  REQUESTER: `${ASKER}, (?:whoever|(?:[a-z-]+ ){1,2}(?:who|that)) ${ASKS}${OBJECT}, (?:requesting|submitting) (?:user|person|analyst|employee), person (?:making the request|asking)`,
  /** Somebody who may well be the requester. */
  INVOLVED: `(?:whoever|who|that|they|she|he)(?: has| had| have| is| originally| also)? (?:${STARTS}|${ASKS}|files), (?:be|are) one person, same (?!day|time|draft|request)[a-z]+, (?:their|its|his|her|your) own(?! [a-z]+'s), themselves,
    (?:request|submitt|initiat|originat|invok|call|trigger)ing (?!the|an?\\b|it\\b)[a-z]+, (?:${ROLE}|user|rep|one) (?:at the (?:keyboard|terminal|console)|in the (?:chat|session)|running|using|driving|operating|chatting|handling|working),
    (?:end[ -])?users?, caller, creator, applicant, sender, assignee, any(?:one|body)(?! but| except| other), self-[a-z]+`,
  AGENT: "(?<=^|the |this )(?:ai )?(?:agent|bot|model|ai)(?! on (?:duty|call|shift))(?: agent| itself)?",
  MACHINE: `(?:(?:review|approv|supervis|check)[a-z]{0,3} )?(?:llms?|(?<!(?:support|senior|duty|insurance|service|human) )agents?(?! on )|[a-z-]{0,12}bots?|models?|ai), (?:chat)?gpt[a-z0-9-]{0,8}, claude, gemini, copilot,
    assistant, classifier, scripts?, engine, algorithm, automat(?:ed|ion), ci, pipeline, linter, validator, verifier, critic, judge, guardrails?, confidence, score,
    (?:system|service|tool|platform|workflow|software|rules?|policy|tests?|checks?|filter|scanner|monitor|orchestrator|program)(?= (?:then )?(?:approves?|signs off|decides|pass(?:es)?))`,
  APPROVES: `approves?, (?<!(?:for|the|'s|needs|requires|after) )signs?(?: it| them)?[ -]off(?! (?:by|from|is)\\b), authori[sz]es?, okays?, green-?lights?,
    (?:gives?|grants?) (?:the )?(?:final )?(?:${APPROVAL}|go-ahead|ok), (?:clicks?|presses|hits|taps) approve`,
  APPROVED: "approved, signed[ -]off, authori[sz]ed",
  APPROVAL: `${APPROVAL}, sign off, approving`,
  APPROVER: "approvers?",
  /** May or may not be the approval. */
  CHECKS: `confirm(?:s|ed|ation)?, review(?:s|ed)?, accept(?:s|ed)?, decides?, verif(?:y|ies|ied), validate[sd]?, check(?:s|ed|er)?, (?:counter|co-?)?sign(?:s|ed|ature)?,
    click(?:s|ed)?, press(?:es)?, taps?, ticks?, clear(?:s|ed), agrees?, vets?, ok(?:'?s)?, yes, votes?, checking, reviewing, \\+1, lgtm, thumbs[ -]up, (?:final|last) (?:say|word|decision|call), go-ahead`,
  /** The request is refused, waits, or goes to somebody else. */
  STOPS: `(?:auto-?)?(?:reject|den[yi]|declin|refus|cancel|drop|discard|abort|stop|halt|abandon|withdraw|archiv|clos|paus|expir|laps|void|purg|escalat|reassign|remind|postpon|defer|return|park|resubmit|chas)[a-z]{0,5},
    deleted, fail(?:s|ed)?, ends?, dies, wait(?:s|ing)?, h[eo]lds?, stays?, remains?, kept, keeps?, anew, skipped, stands, rolls? back, re-?(?:queued|sent|routed), routed, again, unchanged, unsent, untouched, left, regenerated, manually, takes over,
    (?:continues?|proceeds?|moves? on|go(?:es)?|sent|sends? it|released|passe[sd]|handed) (?:back|to(?! (?:the |all )?(?:customers?|prod|send|publish|execut))|with (?:other|the next))`,
  NOTICE: `(?:(?:sends?|posts?|sent|issues?) (?:[a-z-]+ ){0,5})?(?:reminder|notification|alert|holding [a-z]+|comment|channel)s?(?: is (?:sent|posted))?, notifie[sd], page[sd]?, pings?, told`,
  PROCEEDS: `proceed(?:s|ing)?, (?:go(?:es)?|moves?) (?:ahead|through|forward|live|out), carr(?:y|ies) on, takes? effect, executes, (?<=(?:run|execution) )continues, (?:let|lets|waved)(?: it)? through`,
  /** Carries something out, which may or may not be the gated action. */
  ACTS: `executed?, publish(?:es|ed)?, (?<!(?:the|a|each|every|no|checks|tests) )(?:sen[dt]s?|runs?|releas(?:es?|ed)|deploy(?:s|ed)?|merge[sd]?), issue[sd], appl(?:y|ied), acts?(?! as), pa(?:ys?|id), ship(?:s|ped)?,
    launch(?:es|ed), processe[sd], commit(?:s|ted), carrie[sd](?: it)? out, performed, granted, continues?, posted, push(?:e[sd])?, roll(?:s|ed) out, fires, allow, completes, deletes(?! (?:the )?(?:draft|request)), does it, refunded`,
  FORBIDDEN: `forbid(?:s|den)?, prohibit(?:s|ed)?, disallow(?:s|ed)?, disabled, block(?:s|ed)?, prevent(?:s|ed)?, banned, barred, impossible, ignored, excluded, rules out,
    violation, avoid, against policy, recused, abstains, removed, differ(?:ent|s)?, distinct, separate, independent`,
  NOT: "not, never, no[ -]one, no, nobody, nothing, none, neither, nor, rather than, instead of, other than, else than, except, excluding, outside, (?<=anyone )but(?= the), on behalf of",
  PERSON: ROLE,
};

let phrases: RegExp | undefined;
const NAMES = Object.keys(SYMBOLS).map((name) => (name === "PERSON" ? "HUMAN" : name));

/**
 * A sentence with each known phrase written as its symbol, and without articles:
 * "On timeout the refund goes ahead" becomes "on SILENCE refund PROCEEDS".
 */
export function toSymbols(sentence: string, agentNames: readonly string[]): string {
  const groups = Object.values(SYMBOLS).map((list) => `(${anyOf(list)})`);
  phrases ??= compiled(`(?<![\\w-])(?:${groups.join("|")})(?![\\w-])`, "g");
  return agentNames
    .reduce((text, name) => text.replaceAll(name, "the agent"), tidy(sentence))
    .replace(/^[-*•] |["`*]/g, "")
    .replace(/\bcan(?:'t|not)\b/g, "can not")
    .replace(/n't\b|≠|!=/g, " not")
    .replaceAll("_", " ")
    .replace(/-?->|=>|[→⇒=]/g, " = ")
    .replace(/ {2,}/g, " ")
    .replace(phrases, (_, ...found: unknown[]) => NAMES[found.findIndex(Boolean)] ?? "")
    .replace(/\b(?:the|an?) /g, "")
    .trim();
}
