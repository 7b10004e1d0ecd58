import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { asText, type JsonObject } from "../../../model/json.js";
import { absenceOf, isNone } from "../prose/none.js";
import { bareName, exactly, holding, openingOf } from "../../../text/prose/phrases.js";
import { isPlaceholder } from "../../../text/prose/placeholder.js";

const NO_OWNER = absenceOf(
  "(?:(?:named|human|accountable) )?owner",
  "unassigned, unowned, ownerless, vacant, (?:nobody|no[ -]one) (?:owns (?:it|this|(?:this|the) rail)|is (?:accountable|responsible)|in particular)",
);
const A_MACHINE = exactly(
  "(?:ai )?(?:agent|assistant|bot|model), ai, llm, rail, self, itself, self (?:owned|managed|governed)",
);
const A_ROLE = holding("lead, head, manager, director, officer, chief, vp, team, engineer, steward, owner");

/** "Agent platform lead" and "Refund drafter team" are people: only the name and nothing more is the agent. */
function namesTheAgent(owner: string, data: JsonObject): boolean {
  const { answer, mark, remark } = openingOf(owner);
  // "AI, platform lead" and "Refund drafter (product owner)" go on to name a person.
  if (mark !== "." && !answer.startsWith("the ") && A_ROLE.test(remark.toLowerCase())) return false;
  const name = bareName(answer.replace(/^owned by | (?:itself|owns (?:itself|it|this rail))$/g, ""));
  const own = [data.agent, data.rail].map((value) => bareName(asText(value)?.slice(0, 200) ?? ""));
  const withoutKind = (text: string) => text.replace(/ (?:agent|bot)$/, "");
  return name !== "" && (A_MACHINE.test(name) || own.map(withoutKind).includes(withoutKind(name)));
}

/** The owner, unless the field says that there is none or names the agent itself. */
export function ownerOf(data: JsonObject): string | undefined {
  const text = asText(data.owner);
  return text === undefined || isNone(text, NO_OWNER) || namesTheAgent(text, data) ? undefined : text;
}

export const owner: CardRule = {
  id: "rail/owner",
  severity: "error",
  summary: "The owner is a role held by a person.",
  why: "Somebody must answer for what the agent does, and the agent cannot.",
  examples: { bad: { card: { "/owner": "Refund drafter" } }, good: { card: {} } },
  *checkCard({ data }) {
    const text = asText(data.owner);
    if (text === undefined || isPlaceholder(text)) return;
    const help = "Name the role of the person who answers for this rail.";
    if (isNone(text, NO_OWNER)) yield { pointer: "/owner", message: "This rail has no owner.", help };
    else if (namesTheAgent(text, data))
      yield { pointer: "/owner", message: `The owner, ${quote(text)}, is the agent itself.`, help };
  },
};
