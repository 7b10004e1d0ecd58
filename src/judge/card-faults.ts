import { familyOf } from "../cards/card.js";
import { schemaFaults } from "../json-schema/explain.js";
import type { Card } from "../model/card.js";
import { isWithin } from "../model/json.js";
import type { Fault, Rule, Skip } from "../model/rule.js";
import type { Policy } from "../policy/policy.js";
import { cardDuplicate, duplicateFault } from "../rules/card-duplicate.js";
import { cardHiddenText } from "../rules/card-hidden-text.js";
import { cardSchema } from "../rules/card-schema.js";
import { cardSecret } from "../rules/card-secret.js";
import type { Context } from "../rules/context.js";
import { chainedLinkFault } from "../rules/supersedes/chained.js";
import type { Draft, Drafts } from "./draft.js";

/** Whether a schema fault already explains what is wrong at this place. */
export const explainedBy = (drafts: readonly Draft[], { pointer, inDocument }: Fault): boolean =>
  !inDocument &&
  drafts.some(
    ({ rule, fault }) =>
      rule === cardSchema && !fault.inDocument && fault.pointer !== "" && isWithin(pointer, fault.pointer),
  );

/** The faults of a card as it stands. Skips are noted in `notes`. */
export function cardFaults(card: Card, context: Context, policy: Policy, notes: Drafts): Draft[] {
  const { format } = card;
  const found: Draft[] = [];
  const add = (rule: Rule, outcome: Fault | Skip) => found.push(...notes.about(card, rule, outcome));

  for (const fault of format.schemaFaults(card)) add(cardSchema, fault);
  for (const validate of policy.houseSchemas(card.path))
    for (const fault of schemaFaults(validate, card.data)) if (!explainedBy(found, fault)) add(cardSchema, fault);
  const broken = [...found];
  const addUnexplained = (rule: Rule, outcome: Fault | Skip | undefined) =>
    outcome && ("skipped" in outcome || !explainedBy(broken, outcome)) && add(rule, outcome);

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
