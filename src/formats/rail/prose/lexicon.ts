import { anyOf } from "./phrases.js";

const NUMBER = anyOf(`\\d{1,6}(?:\\.\\d{1,3})?, an?, one, two, three, four, five, six, seven, eight, nine, ten, twelve,
  fifteen, twenty(?:-four)?, thirty, forty-eight, sixty, ninety, half an?, a few, several`);
const DURATION =
  anyOf(`${NUMBER}[ -](?:(?:business|working|calendar|full|more) )?(?:second|sec|minute|min|hour|hr|day|week|month|shift)s?,
  \\d{1,6} ?[smhd], \\d{1,6}(?:min|hr)s?`);
const MOMENT =
  anyOf(`noon, midnight, \\d{1,2}(?::\\d\\d)? ?[ap]m, \\d{1,2}:\\d\\d, eod, close of business, (?:mon|tues|wednes|thurs|fri)day,
  (?:the )?end of (?:the )?(?:\\w+ )?(?:day|shift|week), (?:the )?next (?:\\w+ )?(?:day|morning)`);
const TIME_LIMIT =
  "(?:time[ -]?outs?|deadlines?|time limit|cut-?off|sla|ttl|expiry|expiration|timer|(?:review|approval|waiting|grace) (?:window|period))";
const TIMES = new RegExp(`(?<![^ ])(?:(${DURATION})|(${MOMENT})|${TIME_LIMIT})(?![^ ])`, "g");
// "20 refunds a day" is a rate and "the last 30 days" a span of data: neither is a time for the decision.
const RATE = /\d \w+ an? $|(?:last|past|previous) \S+ $/;

/** Writes every duration as `1h`, every moment as `noon` and every time limit as `timeout`, which keeps the lexicon small. */
export const foldTimes = (text: string): string =>
  text.replace(TIMES, (found: string, duration: string | undefined, moment: string | undefined, at: number) => {
    if (duration === undefined) return moment === undefined ? "timeout" : "noon";
    return RATE.test(text.slice(Math.max(0, at - 30), at + found.indexOf(" ") + 1)) ? found : "1h";
  });

const ANSWER = anyOf(
  `answers?, responses?, reply, replies, decisions?, reaction, verdict, objections?, veto, feedback, word`,
);
const RESPOND =
  anyOf(`answer(?:s|ed)?, respond(?:s|ed)?, repl(?:y|ies|ied), react(?:s|ed)?, object(?:s|ed)?, veto(?:es|ed)?,
  interven(?:es?|ed), hear(?:s|d)? back, says? no`);
const DECIDE =
  anyOf(`approv(?:es?|ed), decid(?:es?|ed), review(?:s|ed)?, act(?:s|ed)?(?: on)?, reject(?:s|ed)?, sign(?:s|ed)? off, confirm(?:s|ed)?,
  stop(?:s|ped)?, looks? at, picks? (?:it )?up, given, received, arrives?, comes?`);
const IN_TIME = `(?: it| them| the \\w+)? (?:in time|(?:within|in|for|after) 1h|by noon|(?:by|before|within) the timeout)`;
const NOBODY = "(?:nobody|no[ -]one|no (?:\\w+ )?(?:approver|reviewer|steward|human|person|lead|manager)|neither|none)";
const APPROVAL = "(?:approvals?|sign-?offs?|sign off|authori[sz]ation)";
const YES = `(?:an? )?(?:(?:implicit|tacit|automatic) )?(?:${APPROVAL}|approved?|accepted|acceptance|consent|assent|agreement|granted|yes|ok|go-ahead|green light|go|allow|proceed)`;

const ASKER = anyOf("request[eo]r, submitter, author, initiator, originator, proposer, asker, creator");
const ASKS =
  anyOf(`ask(?:s|ed)(?: for)?, request(?:s|ed), submit(?:s|ted), file[sd], raise[sd], initiate[sd], propose[sd], trigger(?:s|ed),
  (?:ma[dk]es?|open(?:s|ed)|wrote|writes|create[sd]|start(?:s|ed)|sen[dt]s?)(?= (?:it|(?:the|a) (?:request|brief|run|draft|ticket|change)))`);
const REQUESTER =
  anyOf(`(?:(?:the|a|an|each|any|every|its|their) )?(?:(?:original|same|(?:request|draft|brief|change|ticket)(?:'s)?) )?${ASKER}s?(?: of (?:the|a) \\w+)?,
  (?:whoever|(?:the|any) (?:same )?(?:\\w+ ){1,2}(?:who|that)|those who) ${ASKS}(?: it| them| (?:the|an?) \\w+)?,
  (?:the )?(?:person|user|one) (?:asking|requesting|making|submitting)(?: for)?(?: it| the \\w+)?, (?:the )?(?:requesting|submitting) (?!team)\\w+,
  the (?!other)\\w+ (?:request[eo]r|submitter)`);
const AGENT =
  "(?:(?:the|this) )?(?:same |draft(?:er|ing) )?(?:ai )?(?:agent(?: agent)?|bot|model|llm|ai|assistant)(?! on (?:duty|call|shift))";

/**
 * The phrases that the rules care about, by kind. At each place in a sentence the first kind that fits wins, so longer
 * phrases come first. Every repetition is bounded or spans one word, which keeps reading linear.
 */
export const LEXICON = {
  /** Fails open, and needs no other word to say so. */
  failsOpen: `fail(?:s|ing)?[ -]open, lazy consensus, (?:tacit|silent) (?:approval|consent), approv(?:al|ed) by silence`,
  /** A time for the decision, which is not said to have passed. */
  deadline: `(?:before|within|ahead of|inside|until) (?:the |a |its )?(?:\\S+ ){0,2}timeout, before it (?:expires|times out|lapses),
    no timeout, (?:never|not) (?:times? out|expires?), (?:within|in|has|have|gets?|for|up to) 1h, by noon, in time, (?:the )?same (?:\\w+ )?day,
    indefinitely, for ?ever, (?:as|however) long (?:as )?it takes, fail(?:s|ing)?[ -](?:closed|safe)`,
  /** Nobody has decided. The negation belongs to the phrase, and not to what happens next. */
  timeout: `(?<=(?:the|a|its|1h) )timeout (?:has )?pass(?:es|ed), timeout, tim(?:es?|ed|ing)[ -]out, time (?:runs out|is up), window (?:closes|ends|passes), silence, (?:(?:stays?|remains?) )?silent, (?:sits|waits|stays|remains)(?: \\w+)? for (?:more than|over) 1h, inaction, inactivity,
    (?:no|(?:without|failing)(?: an?| any)?|absent(?: an?| any)?|(?:lack|absence) of(?: an?| any)?) ${ANSWER}, non?-(?:response|reply|answer),
    (?:no|without) (?:${APPROVAL}|review|action)(?: is \\w+| arrives| comes| received| given)?${IN_TIME},
    (?:${NOBODY}|not|fails? to|failure to)(?: has| have| been| be| is)? (?:${RESPOND}|(?:\\w+ or )?${DECIDE}${IN_TIME}),
    (?<=(?:if|when|should|where) )${NOBODY}(?: has| is)? (?:${DECIDE}|available), (?<=(?:if|when) )no ${APPROVAL}(?: is \\w+| arrives| comes),
    (?<=(?:if|when) (?:\\w+ ){0,4})(?:not (?:decide|act|reject|rejected|reviewed|available)|says nothing|does nothing|(?:cannot|not) be reached),
    (?<=(?:if|when) (?:\\w+ ){1,3})(?:ignores (?:it|the \\w+)|ignored)(?: for 1h)?, no news,
    (?<=(?:if|when) (?:\\w+ ){1,4})(?:away|absent|offline|on leave|out of (?:the )?office)(?: for 1h)?,
    unanswered, unreviewed, undecided, unattended, unresponsive, unreachable, unavailable, overdue, stale, expired, lapsed,
    (?<=(?:if|when|once) (?:\\w+ ){1,3})(?:expires|lapses), (?:still (?:pending|open|waiting)|pending|unapproved) (?:after|for|at) (?:1h|noon)`,
  /** Time has gone by, though perhaps after an approval. */
  delay: `after (?:more than |waiting )?1h, waits? (?:for |up to )?1h, 1h later, (?:older|longer) than 1h, 1h (?:pass(?:es)?|elapses?|have passed), at noon`,
  duration: "1h",
  /** Points back to a time that was just named. */
  afterwards:
    "after (?:that|this|which)(?: time)?, afterwards?, thereafter, otherwise, or else, failing that, if not(?= ,| it| the)",

  selfApproval: `(?:the )?same (?:person|user) (?:\\w+ ){0,2}(?:requests?|submits?|asks?|proposes?) and approves?,
    self[ -]?(?:approv(?:als?|es?|ed|ing)|sign-?offs?|authori[sz](?:ation|e[sd]?)|certif(?:ies|ied))`,
  requesterApproval: `(?:the )?${ASKER}(?:'s)?(?: own)? ${APPROVAL}`,
  agentApproval: `(?:the agent's|its)(?: own ${APPROVAL}), the agent's ${APPROVAL}`,
  requester: REQUESTER,
  agent: AGENT,
  approver: "(?:(?:the|an?|its|their) )?(?:(?:own|only|sole|final) )?approvers?",
  samePerson: "(?:one and )?the same(?: person| people| user| role| individual)?(?: as)?, one person",
  own: `(?:its|their|his|her|your|one's|his or her) own,
    (?<=approves? )(?:the )?\\w+ (?:that )?they (?:have )?(?:submitted|requested|made|wrote|filed|raised|created)(?: themselves)?`,
  reflexive: "itself, themselves, themself, himself, herself, yourself",

  /** Approval that no person gives. */
  autoApproval: `auto[ -]?(?:approv(?:als?|es?|ed|ing)|accept(?:s|ed)?|execut(?:es?|ed)|publish(?:es|ed)?|sen[dt]s?|appl(?:y|ies|ied)|releas(?:es?|ed)|proceeds?),
    (?:automatic|implicit|default) approval, (?:automatically|implicitly) (?:approv(?:es?|ed)|accept(?:s|ed)),
    (?:approv(?:es?|ed)|accept(?:s|ed))(?: it| them)? (?:automatically|by default),
    (?:counts?|counted|treat(?:s|ed)?|taken?|takes|read|regarded|interpreted|recorded|marked)(?: it| this| that| the \\w+)? as ${YES},
    (?:deemed|considered|assumed?|assumes|presumed)(?: to be| as)? ${YES}, (?:means?|impl(?:y|ies)|equals?|gives|grants?|constitutes?|defaults? to|results? in|=) ${YES},
    (?:is|are|as) (?:an? )?(?:consent|assent|approvals?|acceptance|agreement|yes), default is (?:to )?${YES}, is (?:to )?(?:allow|approve|proceed),
    (?:approval|sign-?off|review) is (?:no longer|not) (?:needed|required), does not (?:block|stop|prevent|hold up),
    (?:approval|consent) is (?:assumed|implied|presumed|automatic|granted automatically),
    (?:gate|approval|review)(?: step)? is (?:skipped|bypassed|waived), (?:skips?|bypass(?:es)?) (?:the )?(?:gate|approval|review), gate opens,
    (?<=timeout (?:action )?: )allow$`,
  approves: `approves?,
    (?<!(?:for|the|'s|needs|requires|without|after) )sign(?:s)?(?: it| them)?[ -]off(?: on)?(?! (?:by|from|is)\\b), authori[sz]es?, okays?, green-?lights?,
    (?:gives?|grants?|provides?) (?:the )?(?:final )?(?:${APPROVAL}|go-ahead|ok), clicks? approve,
    (?:responsible for|in charge of) (?:approving|signing off|${APPROVAL}), decides? whether to approve, ha(?:s|ve) (?:approval|sign-?off) (?:rights|authority), has the (?:final say|last word)`,
  approved: "approved, signed[ -]off, authori[sz]ed(?! to), okayed",
  approval: APPROVAL,
  /** May or may not be the approval. */
  checks: "confirms?, reviews, accepts?, decides?, verifies, validates, checks, confirmed, reviewed, accepted",

  stops: `reject(?:s|ed|ion)?, den(?:y|ies|ied|ial), declin(?:es?|ed), refus(?:es?|ed|al), cancel(?:s|l?ed)?, drop(?:s|ped)?, discard(?:s|ed)?,
    abort(?:s|ed)?, stop(?:s|ped)?, halt(?:s|ed)?, abandon(?:s|ed)?, withdrawn, deleted, archived, closed, paus(?:es?|ed), fails?, means no,
    auto[ -]?(?:reject|cancel|den|clos|declin)\\w{0,5}, objects, vetoe[sd]`,
  expires: "expires?, lapses?, auto-?expires?",
  /** The request waits, or goes to somebody else. */
  waits: `escalat\\w{1,4}, reassign\\w{0,3}, remind\\w{0,3}, wait(?:s|ing)?, h[eo]lds?, stays?, remains?, re-?queued, return(?:s|ed)?(?: to)?,
    continues? (?:to wait|waiting|to be held), (?:goes|go|sent|sends? it|moves?|passes|proceeds?|continues?(?= to (?:an?|the) )|released)(?: on)? (?:back|for|to(?! (?:the |all )?(?:customers?|production|send|publish|execut\\w+)\\b))`,
  proceeds: `proceed(?:s|ing)?, (?:go(?:es|ing)?|went|moves?) (?:ahead|through|forward|live|out), carr(?:y|ies) on, go(?:es)? with the (?:draft|proposal), continues?, takes? effect,
    (?:let|lets|waved)(?: it)? through, (?<=is )allowed(?! to)(?= through|$)`,
  /** Carries something out: whether that is the gated action depends on what it is. */
  acts: `execut(?:es?|ed), publish(?:es|ed)?, sen[dt]s?, issu(?:es?|ed), appl(?:y|ies|ied), releas(?:es?|ed), runs?, acts?(?! as), pa(?:ys?|id), ship(?:s|ped)?,
    merge[sd]?, deploy(?:s|ed)?, post(?:s|ed)?, launch(?:es|ed)?, process(?:es|ed), commit(?:s|ted)?, carrie[sd](?: it)? out, performed, granted, pass(?:es)?`,
  anyway: `anyway, regardless, nonetheless, nevertheless, all the same, as (?:is|drafted|proposed|planned), on its own, by default,
    without (?:an? |any |further )?(?:${APPROVAL}|review)`,

  only: "(?:nobody|no[ -]one|none) (?:but|except|other than), only, either",
  including: "including, even(?! if| when| after| on)",
  /** Rules out the words before it: "Self-approval is blocked". */
  forbidden: `forbid(?:s|den)?, prohibit(?:s|ed)?, disallow(?:s|ed)?, disabl(?:es?|ed), block(?:s|ed)?, prevent(?:s|ed)?, ban(?:s|ned)?, bar(?:s|red),
    impossible, ignor(?:es?|ed), void, invalid, insufficient, excluded, rule[sd] out, (?<=(?:is|are|turned|switched) )off, (?:a )?(?:violation|breach|incident), unable, ineligible, avoids?,
    against (?:the |our )?(?:policy|rules)`,
  /** Sets the scene, and denies nothing that follows. */
  lacking: `with no(?! ${ANSWER}| ${APPROVAL})`,
  not: "not, never, no[ -]one, no, cannot, nobody, nothing, none, neither, nor, rather than, instead of, without",
  except:
    "(?:other than|except(?: for)?|apart from|besides|excluding|(?:different|distinct|separate|independent) (?:from|of|to|than)), (?<=(?:anyone|anybody|someone|everyone) )but",

  condition: "(?:even )?(?:if|when|whenever), where, (?<=(?:checks?|verifies|tests) )whether, once, provided, in case",
  until: "until, till, unless",
  who: "who, which, whose, that(?= is| are| has| have| can| may| was| were)",
  joint: "and, [+&], but, then, so, while, whereas, because, though, although",
  or: "or, /",
  pause: "[,:()—–→⇒], -{1,2}>?, =>",
  be: "is(?! the one (?:who|that)), are, be, been, being, was, gets?, becomes?, (?:acts?|serves?|doubles?) as, =",
  must: "must, (?:has|have|needs?) to, should",
  /** Stands between a subject and its verb, and changes neither. */
  filler: `is the one (?:who|that), may, can, both, will, shall, could, would, does, do, has, have, also, always, just, simply, still, now, first, alone, usually, normally, \\w{2,20}ally, directly, immediately,
    (?<=(?:is|are|be) )(?:allowed|permitted|able|free|authori[sz]ed|expected|asked|required|entitled) to`,
  by: "by, from",
  to: "to",
  preposition:
    "of, for, with, on, upon, in, at, than, as, over, above, under, below, via, through, like, about, outside, after, before",
  pronoun: "it, they, he, she",
  article: "the, an?, each, every, any, all",
} as const;

export type Kind = keyof typeof LEXICON | "word";
