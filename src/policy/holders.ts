import { EFFECTS, type Capability, type CapabilityKind } from "../model/capability.js";
import type { CardReport, Report, Skipped } from "../model/report.js";
import { quote } from "../text/words.js";
import { fitOf } from "./filters.js";
import { listed, type CapabilityFilter } from "./settings.js";

/** A card that forbids a tool names it too, so restraints answer only a question about their own kind. */
const ABILITIES = (Object.keys(EFFECTS) as CapabilityKind[]).filter((kind) => EFFECTS[kind] !== "restrains");

/** An agent that may reach every host does not hold `delete_pod`, which no host can be called. */
const kindsMeantBy = (names: string[]): CapabilityKind[] =>
  names.some((name) => /^[a-z\d.*:[\]-]*$/i.test(name)) ? ABILITIES : ABILITIES.filter((kind) => kind !== "host");

export interface Holder {
  card: CardReport;
  /** Its capabilities that answer the question. */
  through: Capability[];
}

const placeOf = ({ repository, path }: { repository?: string; path: string }): string =>
  quote(repository === undefined ? path : `${repository}/${path}`, 300);

/** The cards of a report that hold a matching capability, and the reasons why the answer may lack some. */
export function holdersIn(
  { cards, findings, skipped }: Report,
  { name, capability = kindsMeantBy(listed(name)) }: CapabilityFilter,
): { holders: Holder[]; unsure: Skipped[] } {
  const holders: Holder[] = [];
  const unsure = skipped.filter(({ rule }) => /^(?:file|card)\//.test(rule));
  const doubt = (reason: string) => unsure.push({ rule: "card/opaque", reason });
  for (const card of cards.filter(({ status }) => status !== "removed")) {
    const fitting = (fit: string) => card.capabilities?.filter((held) => fitOf({ name, capability }, held) === fit);
    const through = fitting("yes");
    // A model that cannot be read hides no tool, so it is a doubt only in a question about models.
    const hidden = fitting("maybe")?.find(({ kind }) => kind !== "model" || capability === "model");
    if (!through) doubt(`${placeOf(card)} comes from a report that lists no capabilities. Run the audit again.`);
    else if (through.length > 0) holders.push({ card, through });
    else if (hidden) doubt(`${placeOf(card)} may hold it: the ${hidden.kind} ${quote(hidden.name)} cannot be read.`);
  }
  for (const finding of findings)
    if (finding.rule.startsWith("file/"))
      unsure.push({ rule: finding.rule, reason: `${placeOf(finding)} cannot be read as a card.` });
  return { holders, unsure };
}
