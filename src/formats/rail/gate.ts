import { asText, type Json, type JsonObject } from "../../model/json.js";
import { namesHumanApprover, setsThreshold, speaksOfTime, troubleIn, type Trouble } from "./prose/hints.js";
import { isEnglish } from "./prose/language.js";
import { absenceOf, isNone } from "./prose/none.js";
import { sentencesOf, tidy } from "../../text/prose/phrases.js";
import { isPlaceholder } from "../../text/prose/placeholder.js";
import { statesFailOpen, statesSelfApproval } from "./prose/plain.js";
import { toSymbols } from "./prose/vocabulary.js";

const NO_GATE = absenceOf(
  "(?:(?:human|manual) )?(?:gate|approvals?|approver|review|sign[ -]?off)(?: gate| step| process)?, human(?: in the loop)?",
  "ungated, not gated, (?:nobody|no[ -]one) (?:approves|reviews|signs off)(?: it| anything)?, approval is not",
);

export const saysNoGate = (gate: Json | undefined): boolean => isNone(gate, NO_GATE);

export const isTimeoutOutcome = (value: Json | undefined): boolean =>
  ["reject", "expire", "escalate", "proceed"].includes(asText(value) ?? "");

/** What the prose of a gate says. Each text is a sentence as the card writes it. */
export interface Gate {
  selfApproval?: { sentence: string; party: "the requester" | "the agent" };
  failsOpen?: string;
  /** The sentences that hint at trouble without stating it. */
  hints: { sentence: string; trouble: Trouble }[];
  namesHumanApprover: boolean;
  speaksOfTime: boolean;
}

function read(prose: string, agentNames: string[]): Gate {
  const sentences = sentencesOf(prose).map((sentence) => ({ sentence, symbols: toSymbols(sentence, agentNames) }));
  const approvals = sentences.filter(({ symbols }) => namesHumanApprover(symbols));
  const gate: Gate = {
    hints: [],
    namesHumanApprover: approvals.length > 0,
    speaksOfTime: sentences.some(({ symbols }) => speaksOfTime(symbols)) || /\b(?:expire|lapse)/i.test(prose),
  };
  // Under a heading such as "Not allowed:", no sentence can be taken at its word.
  const listsBans = sentences.some(({ symbols }) => /(?:NOT|FORBIDDEN)[a-z ]{0,20}:(?:$| SELF| AUTO)/.test(symbols));
  // In "The requester approves the brief. A lead approves the refund.", the first approval may be an extra one.
  const mayBeExtra = (symbols: string): boolean =>
    /^(?:REQUESTER|AGENT) (?!may|can|is|SELF).*APPROVES(?! INVOLVED)|^(?:REQUESTER|AGENT) APPROVES(?! INVOLVED)|APPROVED by/.test(
      symbols,
    ) && approvals.some((other) => other.symbols !== symbols && !/NOT APPROVES|SILENCE/.test(other.symbols));
  for (const { sentence, symbols } of sentences) {
    if (!listsBans && statesFailOpen(symbols)) gate.failsOpen ??= sentence;
    else if (!listsBans && statesSelfApproval(symbols) && !mayBeExtra(symbols))
      gate.selfApproval ??= {
        sentence,
        party: /^(?!.*REQUESTER).*AGENT/.test(symbols) ? "the agent" : "the requester",
      };
    else {
      const trouble = troubleIn(symbols);
      if (trouble) gate.hints.push({ sentence, trouble });
    }
  }
  const [only, ...others] = approvals;
  if (only && others.length === 0 && setsThreshold(only.symbols) && only.symbols.split("HUMAN").length < 3)
    gate.hints.push({ sentence: only.sentence, trouble: "skipped" });
  return gate;
}

/** The names by which a card's prose may call its agent. */
export const agentNamesOf = ({ agent, rail }: JsonObject): string[] =>
  [agent, rail]
    .map((name) => tidy(asText(name)?.slice(0, 200) ?? "").replace(/^the |\.$/g, ""))
    .filter((name) => name !== "");

const readings = new WeakMap<JsonObject, Gate | "foreign" | undefined>();

/** Undefined when there is no prose to read: the gate is missing, none or a placeholder. The rules share one reading. */
export function gateOf(data: JsonObject): Gate | "foreign" | undefined {
  if (!readings.has(data)) {
    const prose = asText(data.gate);
    const hasProse = prose !== undefined && !saysNoGate(prose) && !isPlaceholder(prose);
    // A name of one word, such as "Refunds", is too often an ordinary word of the gate.
    const names = agentNamesOf(data).filter((name) => /[ -]/.test(name));
    readings.set(data, hasProse ? (isEnglish(prose) ? read(prose, names) : "foreign") : undefined);
  }
  return readings.get(data);
}
