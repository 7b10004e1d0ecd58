import type { Position } from "../cards/positions.js";
import type { Card } from "../model/card.js";
import { groupBy } from "../model/collections.js";
import { LIMITS } from "../model/limits.js";
import type { Skipped } from "../model/report.js";
import type { Fault, Rule, Skip } from "../model/rule.js";

/** A finding before the policy has graded it and its line is known. */
export interface Draft {
  rule: Rule;
  fault: Fault;
  path: string;
  card?: Card;
  /** Where it is when the pointer cannot say: an offset into the text, or a position. */
  place?: number | Position;
  side?: "base";
  /** The base had it too, so it is at most a warning. */
  old?: boolean;
  /** It is a notice, whatever the policy says. */
  settled?: boolean;
  commit?: string;
  /** How many more drafts like this one were dropped. */
  unlisted?: number;
}

/** One card's drafts, of each kind only as many as a report lists: a few files could otherwise fill the heap. */
export function trimmed(drafts: Draft[]): Draft[] {
  const most = LIMITS.findingsPerRule;
  if (drafts.length <= most) return drafts;
  const kinds = groupBy(drafts, ({ rule, fault, old, settled }) => `${rule.id} ${fault.severity} ${old} ${settled}`);
  return [...kinds.values()].flatMap((kind) =>
    kind
      .slice(0, most)
      .map((draft, index) => (index === most - 1 ? { ...draft, unlisted: kind.length - most } : draft)),
  );
}

/** Collects what the rules say. */
export class Drafts {
  readonly all: Draft[] = [];
  private readonly skips = new Map<string, Skipped>();

  get skipped(): Skipped[] {
    return [...this.skips.values()];
  }

  skip(rule: string, reason: string): void {
    this.skips.set(`${rule} ${reason}`, { rule, reason });
  }

  add(draft: Draft): void {
    this.all.push(draft);
  }

  /** A draft for a fault of a card; a skip is noted instead. */
  about(card: Card, rule: Rule, outcome: Fault | Skip): Draft[] {
    if (!("skipped" in outcome)) return [{ rule, fault: outcome, path: card.path, card }];
    this.skip(rule.id, outcome.skipped);
    return [];
  }
}

export const aboutFile = (rule: Rule, path: string, message: string, help: string): Draft => ({
  rule,
  path,
  place: 0,
  fault: { pointer: "", message, help },
});
