import { asList, asObject, isObject, pointerTo, type Json, type JsonObject } from "../../../model/json.js";
import type { CardRule, Fault } from "../../../model/rule.js";
import { nearest } from "../../../text/nearest.js";
import { fieldName, quote } from "../../../text/words.js";
import { FLOW_URLS, SCHEME_URLS } from "../security.js";

/** The fields of one kind of object in any generation, with the kind of what each holds. */
interface Kind {
  fields: Map<string, Kind | undefined>;
  /** The kind of every value, in an object whose keys the author chooses. */
  values?: Kind;
}

const kind = (plain: string, nested: Record<string, Kind> = {}): Kind => ({
  fields: new Map([...(plain.match(/\S+/g) ?? []).map((key) => [key, undefined] as const), ...Object.entries(nested)]),
});
const each = (keys: string, inner: Kind) => Object.fromEntries(keys.split(" ").map((key) => [key, inner]));

const FLOW = kind(`${FLOW_URLS.join(" ")} scopes pkceRequired`);
const flows = kind("", each("authorizationCode clientCredentials deviceCode implicit password", FLOW));
const SETTINGS = `type description in location name scheme bearerFormat ${SCHEME_URLS.join(" ")}`;
const SCHEME = kind(SETTINGS, {
  flows,
  ...each(
    "apiKeySecurityScheme httpAuthSecurityScheme oauth2SecurityScheme openIdConnectSecurityScheme mtlsSecurityScheme",
    kind(SETTINGS, { flows }),
  ),
});
const CARD = kind(
  `name description version url protocolVersion preferredTransport documentationUrl iconUrl defaultInputModes
   defaultOutputModes supportsAuthenticatedExtendedCard authentication security securityRequirements signatures`,
  {
    provider: kind("organization url"),
    capabilities: kind("streaming pushNotifications stateTransitionHistory extendedAgentCard", {
      extensions: kind("uri description required params"),
    }),
    skills: kind("id name description tags examples inputModes outputModes security securityRequirements"),
    securitySchemes: { fields: new Map(), values: SCHEME },
    ...each("supportedInterfaces additionalInterfaces", kind("url transport protocolBinding protocolVersion tenant")),
  },
);

/** Short keys are too often a letter away from an unrelated word. */
const SHORTEST_GUESSED = 6;

function meantBy(key: string, object: JsonObject, { fields }: Kind): string | undefined {
  if (key.length < SHORTEST_GUESSED || /^x[-_A-Z]/.test(key)) return undefined;
  const meant = nearest(key, fields.keys());
  if (meant === undefined || Object.hasOwn(object, meant)) return undefined;
  // Unknown keys are allowed, so a resemblance must be close: `extendedCard` may be the author's own.
  return Math.abs(key.replace(/[_-]/g, "").length - meant.length) <= 1 && key[0]?.toLowerCase() === meant[0]
    ? meant
    : undefined;
}

/** Finds the card's misspelling of `securitySchemes`, if it has one. */
export const misspeltSchemesKey = (card: JsonObject): string | undefined =>
  card.securitySchemes === undefined
    ? Object.keys(card).find((key) => !CARD.fields.has(key) && meantBy(key, card, CARD) === "securitySchemes")
    : undefined;

function* misspelt(value: Json | undefined, pointer: string, expected: Kind): Generator<Fault> {
  for (const [index, item] of asList(value).entries())
    if (isObject(item)) yield* misspelt(item, `${pointer}/${index}`, expected);
  const object = asObject(value);
  for (const key of Object.keys(object)) {
    const inner = expected.values ?? expected.fields.get(key);
    if (inner) yield* misspelt(object[key], pointerTo(pointer, key), inner);
    const meant = inner || expected.fields.has(key) ? undefined : meantBy(key, object, expected);
    if (meant === undefined) continue;
    const place = pointerTo(pointer, key);
    yield {
      pointer: place,
      onKey: true,
      // With this key misspelt no scheme is declared, which is an error. Some clients do read snake_case, though.
      ...(meant === "securitySchemes" && key !== "security_schemes" && { severity: "error" }),
      message: key.includes("_")
        ? `${fieldName(place)} is in snake_case, but A2A's keys are in camelCase, so clients may ignore it.`
        : `${fieldName(place)} is not an A2A field, so clients ignore it. Did you mean ${quote(meant)}?`,
      help: `Rename it to ${quote(meant)}.`,
    };
  }
}

export const misspeltKey: CardRule = {
  id: "a2a/misspelt-key",
  severity: "warning",
  summary: "An optional field is spelt as A2A spells it, in camelCase.",
  why: "A2A allows unknown keys, so a field in snake_case or with a slip in its name silently does nothing.",
  examples: {
    bad: { card: { "/capabilities/push_notifications": true } },
    good: { card: { "/capabilities/pushNotifications": true } },
  },
  checkCard: ({ data }) => misspelt(data, "", CARD),
};
