import type { CapabilityKind } from "./capability.js";
import type { Card } from "./card.js";
import type { ChangeKind } from "./change-kind.js";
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
  /** How the comparison judged the capability at exactly this place, if one shifted there. */
  shift?: Authority;
  base: Card;
  head: Card;
}

/** What a row makes of a delta. Whatever is left out comes from the row, the delta or a plain description. */
export interface Judgement {
  kind?: ChangeKind;
  formerly?: ChangeKind;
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
  /** Without one, a change takes its kind from its capability (`tool-added`), or else from the delta (`field-added`). */
  kind?: ChangeKind;
  /** The further kinds that `judge` may give, so that a policy rule on one of them is known to be alive. */
  otherKinds?: readonly ChangeKind[];
  /** The kind under which release 0.1.0 asked for approval of such an edit. A policy rule that names it still does. */
  formerly?: ChangeKind;
  /** The field holds capabilities of this kind, so an `unknown` edit of it meets every policy rule on that kind. */
  holds?: CapabilityKind;
  /** The edit in words, for the format's page in docs/. */
  edit: string;
  /** With "varies", `judge` decides; where it does not, the change is breaking. */
  impact: Impact | "varies";
  /** Replaces `impact` for a capability that widens here, as where a gain is additive and the reverse breaks. */
  impactOfGain?: Impact;
  /**
   * Only the comparison of capabilities widens or narrows, and what it finds at this place takes the row's kind and
   * impact. `widens`, `narrows` and "varies" say that it explains the whole edit: if it finds nothing here, the edit
   * is `unknown`. `same` holds unless it finds something. `unknown` is reported beside whatever it finds.
   */
  authority: Authority | "varies";
  message?: (delta: Delta) => string;
  /** Gives the delta's changes: several, one, or none if the two values mean the same. */
  judge?: (delta: Delta) => Judgement | Judgement[];
}

export interface ChangeTable {
  /** `data` is the card without its version, its link and the `ignored` places. It may break its schema. */
  view: (data: Card["data"], card: Card) => View;
  /** The first row that fits a difference takes all of it. */
  /** For a format with several spellings of one key. Cards are compared in the standard one, which rows then see. */
  spelling?: {
    standard(data: Card["data"]): Card["data"];
    /** Turns a pointer into the standard form of `data` into one into `data`. */
    writtenPointer(data: Card["data"], pointer: string): string;
  };
  rows: readonly ChangeRow[];
  /** A difference that no row names gets this verdict. */
  otherwise: { impact: Impact; authority: Authority };
  /** Whether cards with equal views but other values (a default spelled out) count as edited. Order alone never does. */
  respelling: "editorial" | "none";
  /** Values may be secrets, so a change that no row puts into words names its field and nothing more. */
  hidesValues?: boolean;
  ignored?: readonly string[];
}
