import { asText, type Json, type JsonObject } from "../../model/json.js";
import { selfApprovalIn, selfCheckIn, type SelfApproval } from "./prose/approvers.js";
import { holds, sentencesOf, type Reading, type Sentence } from "./prose/clauses.js";
import { isEnglish } from "./prose/language.js";
import { absenceOf, isNone } from "./prose/none.js";
import { tidy } from "./prose/phrases.js";
import { isPlaceholder } from "./prose/placeholder.js";
import { failOpenIn, speaksOfTime } from "./prose/timeouts.js";

const NO_GATE = absenceOf(
  "(?:(?:human|manual) )?(?:gate|approvals?|approver|review|sign[ -]?off)(?: gate| step| process)?, human(?: in the loop)?",
  "ungated, not gated, (?:nobody|no[ -]one) (?:approves|reviews|signs off)(?: it| anything)?, approval is not",
);

export const saysNoGate = (gate: Json | undefined): boolean => isNone(gate, NO_GATE);

/** What the prose of a gate says. */
export interface Gate {
  selfApproval?: SelfApproval;
  failsOpen?: Reading;
  speaksOfTime: boolean;
}

/** The first reading, unless only the second is plain. */
const surer = <T extends Reading>(first: T | undefined, second: T | undefined): T | undefined =>
  !first || (second?.plain && !first.plain) ? second : first;

function read(prose: string, agentNames: string[]): Gate {
  const gate: Gate = { speaksOfTime: false };
  let previous: Sentence | undefined;
  let selfCheck: SelfApproval | undefined;
  let hasOtherApproval = false;
  for (const sentence of sentencesOf(prose, agentNames)) {
    const failsOpen = failOpenIn(sentence, previous);
    const selfApproval = selfApprovalIn(sentence);
    gate.failsOpen = surer(gate.failsOpen, failsOpen);
    // "On timeout the agent approves" is one mistake.
    if (!(failsOpen?.plain && selfApproval?.party === "agent"))
      gate.selfApproval = surer(gate.selfApproval, selfApproval);
    gate.speaksOfTime ||= failsOpen !== undefined || speaksOfTime(sentence);

    const check = failsOpen ? undefined : selfCheckIn(sentence);
    const checks = sentence.terms.filter(({ kind }) => kind === "checks").length;
    selfCheck ??= check;
    hasOtherApproval ||=
      holds(sentence.terms, "approves", "approved", "approval", "approver") || checks > (check ? 1 : 0);
    previous = sentence;
  }
  if (!hasOtherApproval) gate.selfApproval ??= selfCheck;
  return gate;
}

/** The names by which a card's prose may call its agent. */
export const agentNamesOf = ({ agent, rail }: JsonObject): string[] =>
  [agent, rail]
    .map((name) => tidy(asText(name)?.slice(0, 200) ?? "").replace(/^the |\.$/g, ""))
    .filter((name) => name !== "");

const readings = new WeakMap<JsonObject, Gate | "foreign" | undefined>();

/** Undefined when there is no prose to read: the gate is missing, none or a placeholder. Three rules share one reading. */
export function gateOf(data: JsonObject): Gate | "foreign" | undefined {
  if (!readings.has(data)) {
    const prose = asText(data.gate);
    const hasProse = prose !== undefined && !saysNoGate(prose) && !isPlaceholder(prose);
    readings.set(data, hasProse ? (isEnglish(prose) ? read(prose, agentNamesOf(data)) : "foreign") : undefined);
  }
  return readings.get(data);
}
