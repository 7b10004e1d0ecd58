import { familyOf } from "../cards/card.js";
import { schemaFaults } from "../json-schema/explain.js";
import type { Card } from "../model/card.js";
import type { Fault, Rule, Skip } from "../model/rule.js";
import type { Policy } from "../policy/policy.js";
import { cardDuplicate, duplicateFault } from "../rules/card-duplicate.js";
import { cardHiddenText } from "../rules/card-hidden-text.js";
import { cardSchema } from "../rules/card-schema.js";
import { cardSecret } from "../rules/card-secret.js";
import type { Context } from "../rules/context.js";
import { chainedLinkFault } from "../rules/supersedes/chained.js";
import type { Draft, Drafts } from "./draft.js";

const nothing = (): boolean => false;

/** Tells whether one of these schema faults already explains what is wrong at a place. There may be thousands of each. */
function explainer(drafts: readonly Draft[]): (fault: Fault) => boolean {
  if (drafts.length === 0) return nothing;
  const broken = new Set(
    drafts.filter(({ rule, fault }) => rule === cardSchema && !fault.inDocument).map(({ fault }) => fault.pointer),
  );
  const isBroken = (pointer: string): boolean =>
    pointer !== "" && (broken.has(pointer) || isBroken(pointer.slice(0, Math.max(0, pointer.lastIndexOf("/")))));
  return ({ pointer, inDocument }) => !inDocument && isBroken(pointer);
}

/** The same, asked once. */
export const explainedBy = (drafts: readonly Draft[], fault: Fault): boolean => explainer(drafts)(fault);

/** The faults of a card as it stands. Skips are noted in `notes`. */
export function cardFaults(card: Card, context: Context, policy: Policy, notes: Drafts): Draft[] {
  const { format } = card;
  const found: Draft[] = [];
  const add = (rule: Rule, outcome: Fault | Skip) => found.push(...notes.about(card, rule, outcome));

  for (const fault of format.schemaFaults(card)) add(cardSchema, fault);
  for (const validate of policy.houseSchemas(card.path))
    for (const fault of schemaFaults(validate, card.data)) if (!explainedBy(found, fault)) add(cardSchema, fault);
  const isExplained = explainer(found);
  const addUnexplained = (rule: Rule, outcome: Fault | Skip | undefined) =>
    outcome && ("skipped" in outcome || !isExplained(outcome)) && add(rule, outcome);

  for (const rule of card.plainText ? [] : [cardSecret, cardHiddenText])
    for (const outcome of rule.check?.(card, context) ?? []) add(rule, outcome);
  addUnexplained(cardDuplicate, duplicateFault(card, context));
  const family = familyOf(card);
  const link = format.chain && family !== undefined ? chainedLinkFault(card, format.chain, family, context) : undefined;
  if (link) addUnexplained(link.rule, link);
  for (const rule of format.rules)
    if (rule.check) for (const outcome of rule.check(card, context)) addUnexplained(rule, outcome);
  return found;
}
