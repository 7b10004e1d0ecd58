import { asList, asObject, asText, pointerTo, type JsonObject } from "../../model/json.js";
import type { Clients } from "./fields.js";
import { generationOf, isHybrid, protocolOf } from "./generation.js";

/** One way to reach the agent, in whichever generation's fields it is written. */
export interface Interface {
  url: string;
  transport: string | undefined;
  /** Major.minor; undefined where the card does not state it. */
  protocol: string | undefined;
  tenant: string | undefined;
  /** The clients that read the field in which it is written. */
  clients: Clients;
  /** Where the URL is written in the card. */
  pointer: string;
}

function listed(card: JsonObject, key: string, transportKey: string, cardProtocol?: string): Interface[] {
  return asList(card[key]).flatMap((item, index) => {
    const entry = asObject(item);
    const url = asText(entry.url);
    if (url === undefined) return [];
    const isCurrent = key === "supportedInterfaces";
    return {
      url,
      transport: asText(entry[transportKey]),
      protocol: isCurrent ? protocolOf(entry.protocolVersion) : cardProtocol,
      tenant: (isCurrent && asText(entry.tenant)) || undefined,
      clients: isCurrent ? "current" : "older",
      pointer: pointerTo("", key, index, "url"),
    };
  });
}

function olderInterfaces(card: JsonObject): Interface[] {
  const [url, protocol] = [asText(card.url), protocolOf(card.protocolVersion)];
  const transport = asText(card.preferredTransport) ?? "JSONRPC";
  return [
    ...(url === undefined
      ? []
      : [{ url, transport, protocol, tenant: undefined, clients: "older" as const, pointer: "/url" }]),
    ...listed(card, "additionalInterfaces", "transport", protocol),
  ];
}

export const interfaceKey = ({ url, transport, protocol, tenant, clients }: Interface): string =>
  JSON.stringify([url, transport, protocol, tenant, clients]);

/**
 * The card's interfaces, the preferred one first. Those in another generation's fields count too,
 * since that generation's clients call them, unless they are incomplete, or only repeat an address on a card with no `url`.
 */
export function interfacesOf(card: JsonObject): Interface[] {
  const [older, current] = [olderInterfaces(card), listed(card, "supportedInterfaces", "protocolBinding")];
  const urls = new Set(current.map(({ url }) => url));
  const all =
    generationOf(card) === "1.0"
      ? [...current, ...older.filter(({ url }) => isHybrid(card) || !urls.has(url))]
      : [...older, ...current.filter(({ transport, protocol }) => transport && protocol)];
  const seen = new Set<string>();
  return all.filter((entry) => !seen.has(interfaceKey(entry)) && seen.add(interfaceKey(entry)));
}
