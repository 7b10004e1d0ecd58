import { asText, type JsonObject } from "../../../model/json.js";
import type { CardRule, Fault } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { itemsAt } from "../fields.js";

function flawOf(url: string): [what: string, help: string] | undefined {
  // An address of any other form is already reported by the schema.
  const authority = /^https?:\/\/([^/?#]+)/.exec(url)?.[1];
  if (authority === undefined || /\s/.test(url)) return undefined;
  const escape = /%(?![\da-f]{2}).{0,2}/i.exec(url)?.[0];
  if (escape !== undefined)
    return [`${quote(escape)} is not a percent escape`, "Put two hex digits after `%`, or write a plain `%` as `%25`."];
  const address = authority.slice(authority.lastIndexOf("@") + 1);
  const host = /^\[[^\]]*\]?|^[^:]*/.exec(address)?.[0] ?? "";
  if (host === "" || URL.canParse(`https://${host}`)) return undefined;
  return /[[\]]/.test(host)
    ? [`${quote(host)} is not an IPv6 address`, "Use a host name. The only IPv6 address allowed is `http://[::1]`."]
    : [`${quote(host)} is not a host`, "Write a host name, such as `app.example.com`."];
}

export const unparseableWebApps = (card: JsonObject): Fault[] =>
  itemsAt(card, "/identity/webApps").flatMap(({ item, pointer }) => {
    const flaw = flawOf(asText(item.url) ?? "");
    if (!flaw) return [];
    const [what, help] = flaw;
    return {
      pointer: `${pointer}/url`,
      message: `The web app's URL ${quote(item.url)} cannot be parsed: ${what}.`,
      help,
    };
  });

export const webAppUrl: CardRule = {
  id: "blocks/web-app-url",
  severity: "error",
  summary: "A web app's URL can be parsed.",
  why: "Blocks parses each one, and refuses a card with a broken percent escape or host.",
  examples: {
    bad: { card: { "/identity/webApps": [{ url: "https://app.example.com/100%" }] } },
    good: { card: { "/identity/webApps": [{ url: "https://app.example.com/100%25" }] } },
  },
  checkCard: ({ data }) => unparseableWebApps(data),
};
