import type { Format } from "./format.js";
import type { Json, JsonObject } from "./json.js";

/** The facts of a card that lives encoded in a signed envelope, and so can only be replaced, never edited. */
export interface Signed {
  /** The content address of the signed bytes. */
  id: string;
  time: string;
  /** The format's own record of the envelope. Two cards are equal only if this is. */
  envelope: JsonObject;
}

/** A card as a format finds it in a document. */
export interface Found {
  data: JsonObject;
  /** Where it is in the document; for a signed card, the text that encodes it. */
  at: string;
  signed?: Signed;
}

export interface Card extends Found {
  format: Format;
  path: string;
  /** Undefined when the card lacks it. */
  id: string | undefined;
  /** The document that holds the card, and its number in the file. */
  document: JsonObject;
  documentIndex: number;
  /** Its file's text rules out credentials and hidden characters. */
  plainText?: boolean;
  /** Its file starts with one. */
  byteOrderMark?: boolean;
  /** The trust roots of the policy under which it was read. */
  trust?: Json;
}

/** A record that is no card but bears on cards, such as a revocation. */
export interface Attachment {
  kind: string;
  /** Changes whenever the record's effect may. */
  id: string;
  data: Json;
  /** Names the record if it holds an agent back, so that deleting it needs approval. */
  restraint?: string;
}

/** Look-ups over the cards of one tree. */
export interface CardSet {
  all: readonly Card[];
  attachments: readonly Attachment[];
  withIdentity(format: Format, id: string): readonly Card[];
  /** The cards of one chain: see `Format.chain`. */
  inFamily(format: Format, family: string): readonly Card[];
  /** The cards that a `supersedes` link with this text would name. */
  named(format: Format, name: string): readonly Card[];
  /** The cards whose `supersedes` link is this text. */
  linkingTo(format: Format, name: string): readonly Card[];
}
