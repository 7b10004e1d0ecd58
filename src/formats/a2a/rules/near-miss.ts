import { distance } from "fastest-levenshtein";
import { asText, type Json } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { letters, nearest } from "../../../text/nearest.js";
import { quote } from "../../../text/words.js";
import { membersOf } from "../fields.js";
import { protocolOf } from "../generation.js";
import { isFilledInLater } from "../placeholders.js";

/** Takes a value, and gives the well-known one that it was meant to be. */
type Guess = (text: string) => string | undefined;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, "");

/** These fields take any value, so only one wrong letter, or two swapped, counts as a slip. */
function slipFor(text: string, known: string[]): string | undefined {
  const meant = nearest(text, known);
  const [typed, right] = [lettersOf(text), lettersOf(meant ?? "")];
  return distance(typed, right) <= 1 || letters(typed) === letters(right) ? meant : undefined;
}

const BINDING_NAMES: [RegExp, string][] = [
  [/^(?:https?)?jsonrpcv?(?:20?)?(?:https?)?$/, "JSONRPC"],
  [/^grpc$/, "GRPC"],
  [/^(?:(?:https?|rest(?:ful|api)?)(?:json)?(?:rest)?|json(?:https?|rest))$/, "HTTP+JSON"],
];
const BINDINGS = BINDING_NAMES.map(([, binding]) => binding);
const binding: Guess = (text) =>
  BINDING_NAMES.find(([names]) => names.test(lettersOf(text)))?.[1] ??
  // Other protocols, such as tRPC, are one letter from gRPC.
  (/^[a-z]rpc$/i.test(text) ? undefined : slipFor(text, BINDINGS));

const HTTP_SCHEMES = ["bearer", "basic", "digest"];
const httpScheme: Guess = (text) =>
  HTTP_SCHEMES.includes(text.toLowerCase())
    ? undefined
    : /^bearer(?:token|jwt|auth)$/.test(lettersOf(text))
      ? "bearer"
      : slipFor(text, HTTP_SCHEMES);

const protocol: Guess = (text) => (/^\d+\.\d+(?:$|[.-])/.test(text) ? undefined : protocolOf(text));

const MEDIA_TYPES = ["text/plain", "text/markdown", "application/json", "application/octet-stream"];
const MEDIA_SLIPS = new Map([
  ["plain/text", "text/plain"],
  ["text/text", "text/plain"],
  ["text/txt", "text/plain"],
  ["text/json", "application/json"],
  ["image/jpg", "image/jpeg"],
]);
/** These are one letter from a common type, and are types of their own. */
const OTHER_TYPES = /^(?:application\/(?:json[\w-]|[a-z]son|[a-z]json)|text\/x-markdown)$/;
const mediaType: Guess = (text) => {
  const type = text.toLowerCase().replace(/\s*;.*/s, "");
  if (!type.includes("/") || MEDIA_TYPES.includes(type) || OTHER_TYPES.test(type)) return undefined;
  return MEDIA_SLIPS.get(type) ?? slipFor(type, MEDIA_TYPES);
};

const GUESSES: [keys: RegExp, noun: string, guess: Guess][] = [
  [/^(?:protocolBinding|preferredTransport|transport)$/, "binding", binding],
  [/^scheme$/, "HTTP scheme", httpScheme],
  [/^protocolVersion$/, "protocol version", protocol],
  [/Modes$/, "mode", mediaType],
];

const textsAt = (value: Json | undefined, pointer: string): [string | undefined, string][] =>
  Array.isArray(value) ? value.map((item, index) => [asText(item), `${pointer}/${index}`]) : [[asText(value), pointer]];

export const nearMiss: CardRule = {
  id: "a2a/near-miss",
  severity: "warning",
  summary: "A well-known binding, HTTP scheme, protocol version or media type is spelt exactly.",
  why: "These fields take any text, and clients compare it with the values that they know. A client that speaks `HTTP+JSON` finds no way to call an agent that offers `rest`.",
  examples: {
    bad: { card: { "/preferredTransport": "json-rpc" } },
    good: { card: { "/preferredTransport": "JSONRPC" } },
  },
  *checkCard({ data }) {
    const seen = new Set<string>();
    for (const { object, key, pointer: at, field } of membersOf(data)) {
      const [, noun, guess] = (field && GUESSES.find(([keys]) => keys.test(key))) ?? [];
      if (!guess) continue;
      for (const [text, pointer] of textsAt(object[key], at)) {
        if (!text || text.length > 100 || isFilledInLater(text) || seen.has(`${noun} ${text}`)) continue;
        seen.add(`${noun} ${text}`);
        const meant = guess(text);
        if (meant !== undefined && meant !== text)
          yield {
            pointer,
            message: `Clients may not recognise the ${noun} ${quote(text)}. Did you mean ${quote(meant)}?`,
            help: `Write ${quote(meant)} wherever the card has ${quote(text)}.`,
          };
        else if (guess === protocol && protocolOf(text) === undefined)
          yield {
            pointer,
            message: `${quote(text)} is not a version of A2A.`,
            help: "Write its major and minor number, such as `1.0`.",
          };
      }
    }
  },
};
