import { canonical, isObject, keysOf, member, type Json } from "../model/json.js";
import type { RuleFault } from "../model/rule.js";

const ITEM_KEYS = ["id", "capability_id", "uri", "integration", "url"];

/** Rule, place and value. A list item is placed by its id, so a fault stays the same when an item is put before it. */
function identityOf(fault: RuleFault): string {
  const { rule, card } = fault;
  let value: Json | undefined = fault.inDocument ? card?.document : card?.data;
  const place = keysOf(fault.pointer).map((key) => {
    const inList = Array.isArray(value);
    const item = (value = member(value, key));
    if (!inList) return key;
    return isObject(item) ? (ITEM_KEYS.map((name) => item[name]).find((id) => typeof id === "string") ?? "*") : "*";
  });
  // A link's fault belongs to one card, and an encoded card's faults do not pass to its replacement.
  const owner = rule.id.startsWith("supersedes/")
    ? (card?.encoded?.id ?? card?.id)
    : rule.id === "card/schema"
      ? undefined
      : card?.encoded?.id;
  return canonical([rule.id, fault.severity ?? null, owner ?? null, place, fault.onKey ? null : (value ?? null)]);
}

/** Marks each of the head's faults that the base had too. */
export function markOld(head: readonly RuleFault[], base: readonly RuleFault[]): RuleFault[] {
  const counts = new Map<string, number>();
  for (const key of base.map(identityOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return head.map((fault) => {
    const key = identityOf(fault);
    const left = counts.get(key) ?? 0;
    counts.set(key, left - 1);
    return { ...fault, old: left > 0 };
  });
}
