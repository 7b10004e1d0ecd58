import type { Card, CardSet } from "./card.js";
import type { Json } from "./json.js";
import type { Change, Severity } from "./report.js";
import type { Review } from "./review.js";

/** Text, or text made from the value as it was typed: parsing turns `1.10` into 1.1. */
export type Wording = string | ((typed: string) => string);

/** One mistake. The engine adds the rule's id, the policy's severity and the line. */
export interface Fault {
  /** Into the card. A missing field has its own pointer, and is shown at its parent. */
  pointer: string;
  message: Wording;
  help: Wording;
  /** In place of the rule's default. */
  severity?: Severity;
  /** Show the key and not its value. */
  onKey?: boolean;
  /** The pointer starts at the document around the card: a registry, an envelope. */
  inDocument?: boolean;
  /** The text that `cardwarden fix` should write at the pointer. */
  fix?: string;
}

/** Says why something could not be checked. */
export interface Skip {
  skipped: string;
}

export interface RuleContext {
  /** The cards of the same tree that may bear on this one. */
  cards: CardSet;
  /** Whether a path from the tree's root exists; undefined when that cannot be known. */
  exists: (path: string) => boolean | undefined;
  /** The files that the policy names, already checked against their schemas. */
  trust?: Json;
  runtime?: Json;
  /** The time against which expiry dates are read. Defaults to the present. */
  now?: Date;
  /** Whether a branch adds or changes this card. */
  edited?: (card: Card) => boolean;
}

export interface Edit {
  base: Card;
  head: Card;
  changes: readonly Change[];
}

/** Values to set on a format's sample card, by pointer; undefined removes one. */
export type Patch = Record<string, Json | undefined>;

/** A small pull request. `explain` and the rule reference print it, and a test runs it. */
export interface Example {
  /** The card that the branch has; null when it deletes the card. */
  card?: Patch | null;
  /** The card that the base had. Without it the branch adds the card. */
  was?: Patch;
  /** The card on the base branch since the branch began. */
  meanwhile?: Patch;
  /** Other files that the branch writes, or deletes (null). */
  files?: Record<string, Json>;
  baseFiles?: Record<string, Json>;
  /** `commit` defaults to the head. */
  reviews?: (Pick<Review, "login"> & Partial<Review>)[];
  /** One sentence, printed in place of the files when those are too long to read. */
  note?: string;
  /** Judge the head with `audit` instead of `check`. */
  audit?: boolean;
}

export interface Rule {
  /** Public, and for ever. */
  id: string;
  severity: Severity;
  /** What holds when the rule is met, in one sentence. */
  summary: string;
  why: string;
  /** `format` names the sample card; by default it is the first part of the id, or else `rail`. */
  examples: { format?: string; bad: Example; good: Example };
}

export interface CardRule extends Rule {
  /** Judges a card as it stands. It may break its schema: faults inside a schema fault are dropped. */
  check?: (card: Card, context: RuleContext) => Iterable<Fault | Skip>;
  /** Judges an edit. Pointers go into the head's card. */
  checkEdit?: (edit: Edit, context: RuleContext) => Iterable<Fault | Skip>;
  /** Judges a new card in a file that had cards at the base. `before` are those cards. */
  checkAddition?: (card: Card, before: readonly Card[]) => Iterable<Fault | Skip>;
}
