import { groupBy } from "../../model/collections.js";
import { asObject, canonical, pointerTo, type Json, type JsonObject } from "../../model/json.js";
import type { Found } from "../../model/card.js";
import type { Files, SourceFile } from "../../model/files.js";
import { calleesOf } from "../../syntaxes/code/calls.js";
import { contextsOf, madeAt } from "../../syntaxes/code/contexts.js";
import { entriesOf, fieldsOf, isChanged, isRecord, type Fields } from "../../syntaxes/code/contents.js";
import { printsOf, unknownText } from "../../syntaxes/code/describe.js";
import type { Site } from "../../syntaxes/code/facts.js";
import { readModule, type Subject } from "../../syntaxes/code/modules.js";
import { Places } from "../../syntaxes/code/places.js";
import { feeding, resolve, settled, textOf } from "../../syntaxes/code/resolve.js";
import { isCall, type Module, type Term } from "../../syntaxes/code/terms.js";
import { childrenOf, dottedName, stringIn } from "../../syntaxes/code/tree.js";

const CARDS: Subject = {
  isFramework: (specifier, path) =>
    /^a2a\.(?:types|utils|server|client)\b|^a2a$|^@a2a-js\//.test(specifier) || (!path && specifier.startsWith("a2a.")),
  mentioned: /AgentCard\s*(?:\(|=\s*\{)|satisfies AgentCard/,
};

const REQUIRED = [
  "name",
  "description",
  "version",
  "capabilities",
  "defaultInputModes",
  "defaultOutputModes",
  "skills",
];
const REQUIRED_OF_SKILL = ["id", "name", "description", "tags"];
const MOST_DEPTH = 20;

/** The `type` that each of the Python SDK's classes of 0.x sets by itself. */
const SCHEME_TYPES: Record<string, string> = {
  APIKeySecurityScheme: "apiKey",
  HTTPAuthSecurityScheme: "http",
  OAuth2SecurityScheme: "oauth2",
  OpenIdConnectSecurityScheme: "openIdConnect",
  MutualTLSSecurityScheme: "mutualTLS",
};
const CONSTANTS: Record<string, string> = { jsonrpc: "JSONRPC", grpc: "GRPC", http_json: "HTTP+JSON" };
/** The keys below these pointers are names that the author chose, so they are not changed to camelCase. */
const FREE_KEYS = /\/(?:securitySchemes|schemes|scopes|security\/\d+|(?:params|header)(?:\/.*)?)$/;

const camelCase = (key: string): string =>
  key.replace(/_$/, "").replace(/_(\w)/g, (_, next: string) => next.toUpperCase());

/** The last parts of a name that comes from the SDK, such as `In.header`. For a call, they are those of its callee. */
function sdkNameOf(value: Term): string[] {
  const names = (isCall(value) ? calleesOf(value) : [value]).map(({ code }) =>
    code.type === "import" ? dottedName(code) : "",
  );
  return (
    names
      .find((name) => name.startsWith("a2a."))
      ?.split(".")
      .reverse() ?? []
  );
}

/** Turns the value of a card into the JSON that a server would send. */
class Conversion {
  /** `given` are the conditions under which the card exists at all. */
  constructor(
    readonly places: Places,
    private readonly given: readonly string[],
  ) {}

  private isConditional({ when }: Term): boolean {
    return printsOf(when).some((print) => !this.given.includes(print));
  }

  private json(terms: Term[], pointer: string, depth: number): Json | undefined {
    const [term] = terms;
    if (!term) return undefined;
    this.places.set(pointer, term);
    if (pointer === "/skills") return this.list(terms, pointer, depth);
    const [value, ...others] = terms.flatMap(resolve);
    const isItem = /\/\d+$/.test(pointer);
    if (!value || others.length > 0 || depth > MOST_DEPTH || (!isItem && this.isConditional(value)))
      return unknownText(...terms);
    const { code } = value;
    if (code.type === "literal" && !isChanged(value)) return code.value ?? undefined;
    if (isRecord(value)) return this.object(fieldsOf(value), pointer, depth);
    if (code.type === "list" || (code.type === "sum" && entriesOf(value).some((entry) => entry.written)))
      return this.list(terms, pointer, depth);
    const [name = "", holder] = sdkNameOf(value);
    if (holder === "TransportProtocol") return CONSTANTS[name.toLowerCase()] ?? name;
    if (holder === "In") return name;
    if (!isCall(value) || !/^[A-Z]/.test(name)) return textOf(term, unknownText);
    const fields = fieldsOf(value);
    if (name === "SecurityScheme" && (fields.named.has("root") || fields.positional.length > 0))
      return this.json(fields.named.get("root") ?? fields.positional, pointer, depth + 1);
    if (fields.positional.length > 0) return unknownText(term);
    const type = pointer.endsWith("SecurityScheme") ? undefined : SCHEME_TYPES[name];
    return { ...(type && { type }), ...this.object(fields, pointer, depth) };
  }

  /** A skill under a condition is still advertised. Any other list that depends on one is not known. */
  private list(terms: Term[], pointer: string, depth: number): Json {
    const entries = terms.flatMap((term) => entriesOf(term, "rows"));
    const isUnknown = pointer !== "/skills" && entries.some((entry) => this.isConditional(entry));
    if (isUnknown || (entries.length === 1 && entries[0]?.hidden)) return unknownText(...terms);
    const items = new Map<string | number, Json>();
    for (const entry of entries) {
      const item = entry.hidden ? unknownText(entry) : this.json([entry], pointerTo(pointer, items.size), depth + 1);
      if (item !== undefined) items.set(pointer === "/skills" ? canonical(item) : items.size, item);
    }
    return [...items.values()];
  }

  object({ named, hidden }: Fields, pointer: string, depth: number): JsonObject {
    // The TypeScript SDK of 1.0 writes a protobuf `oneof` as `{ scheme: { $case, value } }`.
    const wrapped = named.size === 1 ? settled([...named.values()][0]?.[0]) : undefined;
    const choice = wrapped && isRecord(wrapped) ? fieldsOf(wrapped).named : undefined;
    const [name, chosen] = [textOf(choice?.get("$case")?.[0]), choice?.get("value")];
    const fields = name !== undefined && chosen ? new Map([[name, chosen]]) : named;

    const entries = [...fields].flatMap(([written, terms]): [string, Json][] => {
      const key = FREE_KEYS.test(pointer) ? written : camelCase(written);
      const value = this.json(terms, pointerTo(pointer, key), depth + 1);
      // Protobuf's classes need an empty text where JSON leaves a field out.
      return value === undefined || (value === "" && /Url$|^tenant$/.test(key)) ? [] : [[key, value]];
    });
    const spreads = hidden.map((term) => unknownText(term));
    const [cover] = spreads;
    const required = pointer === "" ? REQUIRED : /^\/skills\/\d+$/.test(pointer) ? REQUIRED_OF_SKILL : [];
    const needsAddress = pointer === "" && !entries.some(([key]) => key === "supportedInterfaces");
    // A spread that cannot be read may supply any required field that is not written out, so none is reported as
    // missing.
    const supplied = cover === undefined ? [] : [...required, ...(needsAddress ? ["url"] : [])];
    return Object.fromEntries([
      ...supplied.map((key): [string, Json] => [key, cover as string]),
      ...entries,
      ...spreads.map((text): [string, Json] => [text, text]),
    ]);
  }
}

/** A plain object counts as a card if it has a name and most of a card's other fields. */
function looksLikeCard(keys: readonly (string | undefined)[]): boolean {
  const names = keys.map((key) => camelCase(key ?? ""));
  return names.includes("name") && REQUIRED.filter((key) => names.includes(key)).length >= 5;
}

function buildsCard(site: Site, { frame }: Module): boolean {
  const { code, calls } = site;
  if (code.type !== "dict") return calls === "AgentCard" && sdkNameOf(frame.termAt(code, site))[0] === calls;
  const hasSpread = code.items.some(({ spread, value }) => spread && value.type === "name");
  return looksLikeCard(
    hasSpread ? [...fieldsOf(frame.termAt(code, site)).named.keys()] : code.items.map(({ key }) => stringIn(key)),
  );
}

function cardsAt(site: Site, module: Module): Found[] {
  return contextsOf(site, module, childrenOf(site.code)).flatMap(({ frame }) => {
    const card = madeAt(site, frame);
    const fields = fieldsOf(card);
    // A card with no field written out is skipped, since that is how a client builds one from what it has fetched.
    if (fields.named.size === 0) return [];
    const conversion = new Conversion(new Places(card), printsOf(frame.termAt(site.code, site).when));
    const data = asObject(conversion.object(fields, "", 0));
    // The Python SDK's class of 0.3 states its protocol by itself.
    const isOfSdk = isCall(card) && !data.supportedInterfaces && !data.authentication;
    return conversion.places.cardOf(isOfSdk ? { protocolVersion: "0.3.0", ...data } : data);
  });
}

export const cardsOf = (file: SourceFile, files: Files): Promise<Found[]> =>
  readModule(file, files, CARDS, (module) => {
    const sites = [...module.facts.sites.values()].filter((site) => buildsCard(site, module));
    // The dictionary in `AgentCard(**fields)` is no second card.
    const spread = feeding(
      sites
        .flatMap(({ code }) => (code.type === "call" ? code.items.filter((item) => item.spread) : []))
        .map(({ value }) => value),
    );
    const cards = sites.filter(({ code }) => !spread.has(code)).flatMap((site) => cardsAt(site, module));
    return [...groupBy(cards, ({ data }) => canonical(data)).values()].map(([card]) => card as Found);
  });
