import type { Card } from "./card.js";
import type { Json } from "./json.js";
import type { Authority, Impact } from "./report.js";

/** A value of a view that came from another place in the card than its place in the view. */
export class Placed {
  constructor(
    readonly pointer: string,
    readonly value: View,
  ) {}
}

/**
 * A card's effective values, which is what gets compared. Objects are compared key by key and arrays whole,
 * so a view turns each set and each list keyed by id into an object. Undefined means absent.
 */
export type View = Json | undefined | Placed | { [key: string]: View };

export type Operation = "added" | "removed" | "changed";

/** One difference between two views. */
export interface Delta {
  operation: Operation;
  /** The keys that lead to it in the view. */
  keys: string[];
  /** Its place in the head's card, or in the base's if it was removed. */
  pointer: string;
  before: Json | undefined;
  after: Json | undefined;
  base: Card;
  head: Card;
}

/** What a row makes of a delta. Whatever is left out comes from the row, the delta or a plain description. */
export interface Judgement {
  kind?: string;
  pointer?: string;
  message?: string;
  impact?: Impact;
  authority?: Authority;
}

export interface ChangeRow {
  /** Places in the view. `*` is any one key; a closing `**` is each leaf at or below that place. */
  at: string | readonly string[];
  on?: Operation | readonly Operation[];
  when?: (delta: Delta) => boolean;
  kind: string;
  /** The edit in words, for the format's page in docs/. */
  edit: string;
  /** "varies" is for the docs: `judge` then decides, and where it does not, the change is breaking or unknown. */
  impact: Impact | "varies";
  authority: Authority | "varies";
  message?: (delta: Delta) => string;
  /** Gives the delta's changes: several, one, or none if the two values mean the same. */
  judge?: (delta: Delta) => Judgement | Judgement[];
}

export interface ChangeTable {
  /** `data` is the card without its version, its link and the `ignored` places. It may break its schema. */
  view: (data: Card["data"], card: Card) => View;
  /** The first row that fits a difference takes all of it. */
  rows: readonly ChangeRow[];
  /** For a difference that no row names. */
  otherwise: { impact: Impact; authority: Authority };
  /** Whether cards with equal views but other values (a default spelled out) count as edited. Order alone never does. */
  respelling: "editorial" | "none";
  ignored?: readonly string[];
}
