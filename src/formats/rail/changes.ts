import type { Card } from "../../model/card.js";
import type { ChangeRow, ChangeTable, Delta } from "../../model/change-table.js";
import { asText } from "../../model/json.js";
import { fieldName, quote } from "../../text/words.js";
import { compareLevels, isOff, parseLevel, reaches } from "./level.js";
import { isBareNone, listsTools, saysNoTools, VERBS } from "./tools.js";

const CONTROLS = [
  "trigger",
  "data_scope",
  "gate",
  "limits",
  "ledger",
  "owner",
  "kill_switch",
  "never",
  "where_it_runs",
];
const TOOL_LISTS = VERBS.map((verb) => `/tool_scope/${verb}`);
// "None. It calls send_email." must not pass unapproved as a withdrawal.
const TOOL_NAME = /[a-z]_[a-z]/i;
const RISKS = ["low", "medium", "high"];

function levelMove({ before, after }: Delta): ReturnType<typeof compareLevels> | undefined {
  const [old, now] = [parseLevel(before), parseLevel(after)];
  if (old && now) return compareLevels(old, now);
  // The brake works on a card whose level was mistyped, too.
  return isOff(after) ? "lowered" : undefined;
}

function raisedLevel({ before, after }: Delta): string {
  const move = `from ${quote(before)} to ${quote(after)}`;
  return (parseLevel(after)?.highest ?? 0) > (parseLevel(before)?.highest ?? 0)
    ? `The level rose ${move}.`
    : `The level went ${move}, which raises it for some actions.`;
}

/** Positive when the risk rose; zero when either value is no risk. */
function riskMove({ before, after }: Delta): number {
  const [old, now] = [RISKS.indexOf(asText(before) ?? ""), RISKS.indexOf(asText(after) ?? "")];
  return old < 0 || now < 0 ? 0 : now - old;
}

const hasHighStakes = ({ data }: Card): boolean => data.risk === "high" || reaches(data.level, 3);

const rows: ChangeRow[] = [
  {
    at: "/level",
    when: (delta) => levelMove(delta) === "raised",
    kind: "level-raised",
    edit: "The level of any action rises: a higher level, a narrowing dropped, a higher exception added",
    impact: "additive",
    authority: "widens",
    message: raisedLevel,
  },
  {
    at: "/level",
    when: (delta) => levelMove(delta) === "lowered",
    kind: "level-lowered",
    edit: "The level is lowered, and no action's level rises",
    impact: "breaking",
    authority: "narrows",
    message: ({ before, after }) => `The level was lowered from ${quote(before)} to ${quote(after)}.`,
  },
  {
    at: "/risk",
    when: (delta) => riskMove(delta) < 0,
    kind: "risk-lowered",
    edit: "The risk is lowered",
    impact: "editorial",
    authority: "widens",
    message: ({ before, after }) => `The risk was lowered from ${quote(before)} to ${quote(after)}.`,
  },
  {
    at: "/risk",
    when: (delta) => riskMove(delta) > 0,
    kind: "risk-raised",
    edit: "The risk is raised",
    impact: "editorial",
    authority: "narrows",
    message: ({ before, after }) => `The risk was raised from ${quote(before)} to ${quote(after)}.`,
  },
  {
    at: TOOL_LISTS,
    when: ({ before, after }) => saysNoTools(before) && listsTools(after),
    kind: "tools-granted",
    edit: "A verb that had no tools gets some",
    impact: "additive",
    authority: "widens",
    message: ({ pointer, after }) => `${fieldName(pointer)} had no tools and now has ${quote(after)}.`,
  },
  {
    at: TOOL_LISTS,
    when: ({ before, after }) => listsTools(before) && saysNoTools(after) && !TOOL_NAME.test(asText(after) ?? ""),
    kind: "tools-withdrawn",
    edit: "A verb's tools are replaced by `None.`: narrows if it stands alone, unknown if a remark follows",
    impact: "breaking",
    authority: "varies",
    judge: ({ pointer, before, after }) =>
      isBareNone(after)
        ? { authority: "narrows", message: `${fieldName(pointer)} lost all its tools: ${quote(before)}.` }
        : { authority: "unknown" },
  },
  {
    at: ["/level", "/risk", "/tool_scope/**", ...CONTROLS.map((field) => `/${field}`)],
    kind: "control-edited",
    edit: `Any other edit of ${["level", "risk", "tool_scope", ...CONTROLS].map((field) => `\`${field}\``).join(", ")}`,
    impact: "editorial",
    authority: "unknown",
  },
  {
    at: "/*",
    when: ({ keys }) => keys[0]?.startsWith("x_") ?? false,
    kind: "extension-edited",
    edit: "An `x_` key other than `x_supersedes` is added, edited or removed",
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
    judge: ({ base, head }) => ({ authority: hasHighStakes(base) || hasHighStakes(head) ? "unknown" : "same" }),
  },
];

export const changes: ChangeTable = {
  view: (data) => data,
  rows,
  otherwise: { impact: "editorial", authority: "unknown" },
  respelling: "editorial",
};
