import type { Attachment, Card, Found } from "./card.js";
import type { ChangeTable } from "./change-table.js";
import type { Json, JsonObject } from "./json.js";
import type { CardProfile } from "./report.js";
import type { CardRule, Fault } from "./rule.js";

/** What can still be seen of a file that cannot be parsed. */
export interface Sketch {
  /** The keys that seem to be at the top level. */
  topKeys: ReadonlySet<string>;
  /** Whether the text holds this word anywhere. */
  mentions: (word: string) => boolean;
}

export interface Contents {
  cards: Found[];
  attachments?: Attachment[];
}

/** The small part of a format that sees every candidate file. The rest loads with the format's first card. */
export interface Detector {
  name: string;
  /** Every file of the format holds one of these words, so a file with none need not be parsed. */
  marks: readonly string[];
  /** A word that betrays files whose cards are encoded, and so cannot be found by searching for their text. */
  encodedMark?: string;
  /** Undefined when the document is not of this format. A card with a field missing or misspelt still is. */
  find(document: JsonObject): Contents | undefined;
  /** Whether an unreadable file carries the format's telling keys. */
  resembles(sketch: Sketch): boolean;
  load(): Promise<Format>;
}

export interface Versioning {
  pointer: string;
  /** `rising`: any rise passes. `major-in-id`: `pointer` is an id that ends in `.vN`, which only a break must raise. */
  scheme: "semantic" | "rising" | "major-in-id";
  /** Whether this card may change freely under one version. */
  exempt?: (base: Card) => boolean;
}

export interface Linking {
  pointer: string;
  required: "always" | "once-used";
  /** Every text by which a link may name the card. The first is the one to suggest. */
  names(card: Card): string[];
  /** Whether an unsigned card may stay in the tree beside the one that supersedes it. */
  keepsPredecessors?: boolean;
  /** Whether the text has the form of a signed card's name. */
  namesSignedCard?: (link: string) => boolean;
}

/** For formats whose cards stay in the tree beside their successors. */
export interface Chain {
  /** What the cards of one chain share; undefined for a card that is edited in place. */
  family(card: Card): string | undefined;
  /** Older first. */
  compare(a: Card, b: Card): number;
  /** Whether a link is due to the latest earlier card. By default it is. */
  mustLink?: (earlier: Card, card: Card) => boolean;
  allowsForeign: boolean;
}

/** All that is known of one kind of card. The general rules never name a format. */
export interface Format {
  name: string;
  /** As it reads in "this … card". */
  title: string;
  /** One `card/schema` fault for each mistake. */
  schemaFaults(card: Card): Fault[];
  identity: {
    pointer: string;
    /** By default, the text at `pointer`. */
    of?: (data: JsonObject) => string | undefined;
    duplicates: "error" | "warning" | "allowed";
  };
  version?: Versioning;
  link?: Linking;
  chain?: Chain;
  /** Whether adding or removing this card needs approval. */
  grantsAuthority(card: Card): boolean;
  /** What the format asks of a removal, in place of the general advice. */
  removalHelp?: (card: Card) => string;
  /** Whether an edit brings to life a card that nobody has approved, so that all of it is up for review. */
  needsFullReview?: (base: Card, head: Card) => boolean;
  /** Owner, level and risk, for the inventory and the policy's `when`. */
  profile?: (card: Card) => CardProfile;
  /** What the agent may do, in a few short phrases, for the inventory. */
  grants?: (card: Card) => string[];
  changes: ChangeTable;
  rules: readonly CardRule[];
  /** A sound card, which rule examples patch. `files` are the others that it needs. */
  sample?: { path: string; data: JsonObject; files?: Record<string, Json> };
}
