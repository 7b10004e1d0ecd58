import type { Json, JsonObject } from "../../model/json.js";
import { nearest } from "../../text/nearest.js";
import { perCard } from "./per-card.js";

export type Generation = "0.1" | "0.2" | "0.3" | "1.0";

/** A protocol version as major.minor, which is all that peers compare. */
export function protocolOf(stated: Json | undefined): string | undefined {
  if (typeof stated !== "string" && typeof stated !== "number") return undefined;
  const match = /^v?(\d{1,9})(?:\.(\d{1,9}))?(?![\d])/i.exec(String(stated).trim());
  return match ? `${Number(match[1])}.${Number(match[2] ?? 0)}` : undefined;
}

/** A card that says 0.1 has the fields of 0.2, because the real 0.1 had no field for the protocol version. */
const statedGeneration = (protocol: string): Generation =>
  protocol === "0.1" || protocol === "0.2" ? "0.2" : protocol.startsWith("0.") ? "0.3" : "1.0";

/** A card with no endpoint is invalid in every generation, so this only picks the better message. */
const meansToBeCurrent = (card: JsonObject): boolean =>
  card.securityRequirements !== undefined || nearest("supportedInterfaces", Object.keys(card)) !== undefined;

const isSet = (value: Json | undefined): boolean => value !== undefined && value !== null;

/** Which generation's fields a card has. Many carry those of two, for old and new clients. */
export const generationOf = perCard((card): Generation => {
  const protocol = protocolOf(card.protocolVersion);
  if (isSet(card.url) && protocol?.startsWith("0.")) return statedGeneration(protocol);
  if (isSet(card.supportedInterfaces)) return "1.0";
  if (protocol !== undefined) return statedGeneration(protocol);
  if (card.authentication !== undefined && card.securitySchemes === undefined) return "0.1";
  return card.url === undefined && meansToBeCurrent(card) ? "1.0" : "0.2";
});

/** Whether a card has the endpoints of both generations, so that the clients of each read their own fields. */
export const isHybrid = (card: JsonObject): boolean => isSet(card.url) && isSet(card.supportedInterfaces);

/** The generation that a hybrid card serves beside its own. */
export const otherGeneration = (card: JsonObject): Generation => (generationOf(card) === "1.0" ? "0.3" : "1.0");
