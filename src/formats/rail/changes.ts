import type { CapabilityKind } from "../../model/capability.js";
import type { Card } from "../../model/card.js";
import type { ChangeRow, ChangeTable, Delta, Judgement } from "../../model/change-table.js";
import { asText } from "../../model/json.js";
import { fieldName, quote } from "../../text/words.js";
import { RISKS } from "./capabilities.js";
import { compareLevels, parseLevel, reaches } from "./level.js";
import { withoutCeilings } from "./limits.js";
import { hintsAtAnyTool } from "./prose/controls.js";
import { changedWords, isSameProse } from "./prose/sameness.js";
import { isBareNone, listsTools, plainList, saysNoTools, toolsHeld, VERBS, withoutTools } from "./tools.js";

const CONTROLS: Record<string, CapabilityKind | undefined> = {
  data_scope: "data",
  gate: "gate",
  limits: "limit",
  ledger: "guard",
  kill_switch: "guard",
  never: "guard",
};
const OTHER_CONTROLS = ["trigger", "owner", "where_it_runs"];

function judgeLevel(delta: Delta): Judgement {
  const authority = compareLevels(delta.before, delta.after);
  const move = `from ${quote(delta.before)} to ${quote(delta.after)}`;
  if (authority === "unknown") return { kind: "control-edited", impact: "editorial", authority };
  if (authority === "narrows")
    return { kind: "level-lowered", impact: "breaking", authority, message: `The level was lowered ${move}.` };
  const rose = (parseLevel(delta.after)?.highest ?? 0) > (parseLevel(delta.before)?.highest ?? 0);
  const message = rose ? `The level rose ${move}.` : `The level went ${move}, which raises it for some actions.`;
  return { kind: "level-raised", impact: "additive", authority, message };
}

function judgeRisk({ before, after }: Delta): Judgement {
  const [old, now] = [RISKS.indexOf(asText(before) ?? ""), RISKS.indexOf(asText(after) ?? "")];
  if (old < 0 || now < 0) return { kind: "control-edited", authority: "unknown" };
  const move = now < old ? "lowered" : "raised";
  return { kind: `risk-${move}`, message: `The risk was ${move} from ${quote(before)} to ${quote(after)}.` };
}

const hasHighStakes = ({ data }: Card): boolean => data.risk === "high" || reaches(data.level, 3);

const isRespelled = ({ before, after }: Delta, read = (text: string) => text): boolean =>
  typeof before === "string" && typeof after === "string" && isSameProse(read(before), read(after));

/** An edit of prose that means the same, or else one that nobody can be sure of, with the words that changed. */
function judgeProse(delta: Delta, isSame = isRespelled(delta)): Judgement {
  const { pointer, before, after } = delta;
  if (isSame) return { authority: "same", message: `${fieldName(pointer)} is written differently and means the same.` };
  if (typeof before !== "string" || typeof after !== "string") return { authority: "unknown" };
  const [old, now] = changedWords(before, after).map((words) => words && quote(words, 160));
  const what =
    old && now ? `${old} became ${now}` : now ? `${now} was added` : old ? `${old} was removed` : "its layout";
  return { authority: "unknown", message: `${fieldName(pointer)} was edited: ${what}.` };
}

function judgeTools(delta: Delta): Judgement[] {
  const { before, after } = delta;
  const [old, now] = [toolsHeld(before), toolsHeld(after)];
  const [gains, loses] = [now.some((name) => !old.includes(name)), old.some((name) => !now.includes(name))];
  const bothPlain = plainList(before) && plainList(after);
  const edited = { kind: "control-edited", formerly: "control-edited" } as const;
  if (!gains && !loses && (bothPlain || isRespelled(delta))) return [{ ...judgeProse(delta, true), ...edited }];

  if (!gains && (bothPlain || (isBareNone(after) && listsTools(before)))) {
    const formerly = isBareNone(after) ? undefined : edited.formerly;
    return [{ kind: "tools-withdrawn", formerly, impact: "breaking", authority: "narrows" }];
  }
  const isFirstGrant = saysNoTools(before) && listsTools(after);
  const granted = { impact: "additive", authority: "widens" } as const;
  if (isFirstGrant && !(gains && hintsAtAnyTool(after))) return [{ ...granted, kind: "tools-granted" }];
  if (!gains) return [{ ...judgeProse(delta, false), ...edited }];

  // Where tools both come and go, each change takes the kind of its own capability.
  const gain: Judgement = loses ? { ...granted, formerly: "tools-granted" } : { ...granted, kind: "tools-granted" };
  const isAllSaid = bothPlain || (!loses && isRespelled(delta, withoutTools));
  return [
    gain,
    isAllSaid ? { ...granted, formerly: edited.formerly } : { ...judgeProse(delta, false), formerly: edited.formerly },
  ];
}

const PROSE = { kind: "control-edited", formerly: "control-edited", impact: "editorial", authority: "varies" } as const;

const rows: ChangeRow[] = [
  {
    at: "/level",
    otherKinds: ["level-raised", "level-lowered"],
    edit: "The level: widens if that of any action rises, narrows if it only falls",
    impact: "varies",
    authority: "varies",
    judge: judgeLevel,
  },
  {
    at: "/risk",
    otherKinds: ["risk-lowered", "risk-raised"],
    edit: "The risk: widens if it is lowered, narrows if it is raised",
    impact: "editorial",
    authority: "varies",
    judge: judgeRisk,
  },
  {
    at: VERBS.map((verb) => `/tool_scope/${verb}`),
    otherKinds: ["tools-granted", "tools-withdrawn", "control-edited"],
    holds: "tool",
    edit: "A verb's text is edited: a name that appears is `tools-granted`, and one that leaves a plain list is `tools-withdrawn`",
    impact: "varies",
    authority: "varies",
    judge: (delta) => judgeTools(delta).map((judgement) => ({ impact: "editorial", ...judgement })),
  },
  {
    at: "/limits",
    when: (delta) => !isRespelled(delta) && isRespelled(delta, withoutCeilings),
    formerly: "control-edited",
    holds: "limit",
    edit: "Only the number of a ceiling changes: up widens, down narrows",
    impact: "editorial",
    authority: "varies",
  },
  ...Object.entries(CONTROLS).map(([field, holds]): ChangeRow => ({
    ...PROSE,
    at: `/${field}`,
    holds,
    edit: `Any other edit of \`${field}\`: unknown, or same if respelled`,
    judge: (delta) => judgeProse(delta),
  })),
  {
    ...PROSE,
    at: ["/tool_scope/**", ...OTHER_CONTROLS.map((field) => `/${field}`)],
    edit: "Any other edit of `tool_scope`, `trigger`, `owner` or `where_it_runs`: likewise",
    judge: (delta) => judgeProse(delta, OTHER_CONTROLS.includes(delta.keys[0] ?? "") && isRespelled(delta)),
  },
  {
    at: ["/x_requester", "/x_approver", "/x_on_timeout"],
    kind: "extension-edited",
    holds: "gate",
    edit: "`x_requester`, `x_approver` or `x_on_timeout` is added, edited or removed",
    impact: "editorial",
    authority: "unknown",
  },
  {
    at: "/*",
    when: ({ keys }) => keys[0]?.startsWith("x_") ?? false,
    kind: "extension-edited",
    edit: "Any other `x_` key but `x_supersedes` is added, edited or removed",
    impact: "editorial",
    authority: "unknown",
  },
  {
    at: "/*",
    when: ({ keys }) => keys[0] !== "tool_scope",
    kind: "description-edited",
    edit: "Any other field: unknown if the card is high-risk or reaches L3, before or after the edit; otherwise same",
    impact: "editorial",
    authority: "varies",
    judge: (delta) =>
      [delta.base, delta.head].some(hasHighStakes)
        ? { ...judgeProse(delta), formerly: "description-edited" }
        : { authority: "same" },
  },
];

export const changes: ChangeTable = {
  view: (data) => data,
  rows,
  otherwise: { impact: "editorial", authority: "unknown" },
  respelling: "editorial",
};
