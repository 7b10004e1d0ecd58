import { crypto } from "../../model/crypto.js";
import { isUtf8 } from "node:buffer";
import { measure } from "../../syntaxes/measure.js";
import { FileFault } from "../../syntaxes/file-fault.js";
import type { Card } from "../../model/card.js";
import { remember } from "../../model/collections.js";
import { asText, isObject, type Json, type JsonObject } from "../../model/json.js";

export const RECEIPT_TYPE = "application/vnd.treeship.receipt.v1+json";
export const REVOCATION_KIND = "agent_card_revocation.v1";
export const CARD_KIND = "agent_card.v1";

/** Node's decoder forgives padding, the other alphabet, spaces and spare bits. Treeship forgives none. */
export function strictBytes(text: Json | undefined): Buffer | undefined {
  const bytes = typeof text === "string" ? Buffer.from(text, "base64url") : undefined;
  return bytes?.toString("base64url") === text ? bytes : undefined;
}

/** An object that was hidden in a text. `damage` completes "it …"; the value is then a best guess, or absent. */
export interface Embedded {
  value?: JsonObject;
  damage?: string;
}

/** In valid JSON, each colon outside the strings follows a key. */
const keysWritten = (json: string): number =>
  json
    .replace(/\\./g, "")
    .replace(/"[^"]*"/g, "")
    .replace(/[^:]+/g, "").length;

/** Holds encoded JSON to the same limits as a file. */
export function parseEmbedded(text: string): Embedded {
  try {
    const value = JSON.parse(text) as Json;
    if (!isObject(value)) return { damage: "is not a JSON object" };
    return measure([value]).keys === keysWritten(text)
      ? { value }
      : { value, damage: "has a key twice, and programs differ on which one counts" };
  } catch (error) {
    if (!(error instanceof FileFault)) return { damage: "is not valid JSON" };
    return {
      damage:
        error.rule === "file/limit"
          ? "is nested too deeply or holds too many values"
          : "holds a lone surrogate or an infinite number",
    };
  }
}

/** What an envelope's payload decodes to. */
export interface Opened extends Embedded {
  /** DSSE's pre-authentication encoding: the bytes that are hashed and signed. */
  signedBytes: Buffer;
  digest: string;
  id: string;
}

const opened = new WeakMap<JsonObject, Opened>();

/** Decodes leniently, so that a card with a damaged encoding is still found, and can be refused. */
export const open = (envelope: JsonObject): Opened =>
  remember(opened, envelope, () => {
    const type = asText(envelope.payloadType) ?? RECEIPT_TYPE;
    const payload = Buffer.from(asText(envelope.payload) ?? "", "base64url");
    const header = `DSSEv1 ${Buffer.byteLength(type)} ${type} ${payload.length} `;
    const signedBytes = Buffer.concat([Buffer.from(header), payload]);
    const hash = crypto().createHash("sha256").update(signedBytes).digest("hex");
    return {
      ...(isUtf8(payload) ? parseEmbedded(payload.toString()) : { damage: "is not UTF-8 text" }),
      signedBytes,
      digest: `sha256:${hash}`,
      id: `art_${hash.slice(0, 32)}`,
    };
  });

/** The time that a card's signer states, which is empty for a bare card. */
export const signedAt = ({ encoded }: Card): string =>
  (encoded && asText(open(encoded.wrapper).value?.timestamp)) ?? "";
