import type { Position } from "../cards/positions.js";
import type { Card } from "../model/card.js";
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
