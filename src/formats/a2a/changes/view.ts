import { from, keyed, setOf } from "../../../changes/view.js";
import type { Card } from "../../../model/card.js";
import type { View } from "../../../model/change-table.js";
import { asObject, asText, canonical, isObject, pointerTo, type Json, type JsonObject } from "../../../model/json.js";
import { isDefault } from "../fields.js";
import { generationOf, isHybrid, type Generation } from "../generation.js";
import { interfaceKey, interfacesOf } from "../interfaces.js";
import {
  alternativeKey,
  alternativesOf,
  FLOW_URLS,
  SCHEME_URLS,
  requirementsKey,
  scopesIn,
  unwrapScheme,
} from "../security.js";
import { asWritten } from "../spelling.js";
import { modesIn } from "./modes.js";
import { spellingsView } from "./other-clients.js";

type Shape = (value: Json) => boolean;
const isText: Shape = (value) => typeof value === "string";
const isFlag: Shape = (value) => typeof value === "boolean";
const isList: Shape = Array.isArray;

/** What the view has no meaning for: prose, unknown keys, and values that lack the shape given for their key. */
const otherThan = (fields: JsonObject, pointer: string, known: Record<string, Shape>): View =>
  from(
    pointer,
    Object.fromEntries(
      Object.entries(fields).filter(([key, value]) => !(Object.hasOwn(known, key) && known[key]?.(value))),
    ),
  );

const mapValues = (
  object: Json | undefined,
  pointer: string,
  viewOf: (fields: JsonObject, pointer: string) => View,
): View =>
  from(
    pointer,
    Object.fromEntries(
      Object.entries(asObject(object)).map(([key, value]) => [
        key,
        isObject(value) ? viewOf(value, pointerTo(pointer, key)) : canonical(value),
      ]),
    ),
  );

/** An item without its key is malformed, and stays in the view as mere text. */
const itemsBy = (
  list: Json | undefined,
  pointer: string,
  key: string,
  viewOf: (fields: JsonObject, pointer: string) => View,
): View =>
  keyed(Array.isArray(list) ? list : [], pointer, key, (item, place) =>
    isObject(item) && typeof item[key] === "string" ? viewOf(item, place) : canonical(item),
  );

const requirementsView = (holder: JsonObject, pointer: string, generation: Generation): View =>
  from(
    pointerTo(pointer, requirementsKey(generation)),
    [...new Set(alternativesOf(holder, pointer, generation).map(alternativeKey))].sort(),
  );

/** The requirements in the fields of both generations, for the clients of a hybrid card. */
const bothRequirementsView = (holder: JsonObject, pointer: string): View => ({
  security: requirementsView(holder, pointer, "0.3"),
  securityRequirements: requirementsView(holder, pointer, "1.0"),
});

/** The fields of requirements that some client of the card reads. */
const requirementShapes = (card: JsonObject): Record<string, Shape> =>
  isHybrid(card)
    ? { security: isList, securityRequirements: isList }
    : { [requirementsKey(generationOf(card))]: generationOf(card) === "0.1" ? isObject : isList };

const scopesView = (fields: JsonObject, pointer: string, generation: Generation): View =>
  Object.fromEntries(
    [...scopesIn({ fields, pointer }, generation)].map(([key, { scheme, scope, pointer }]) => [
      key,
      from(pointer, [scheme, scope]),
    ]),
  );

const skillView = (card: JsonObject, generation: Generation) => (skill: JsonObject, pointer: string) => ({
  id: skill.id,
  inputModes: [...modesIn(skill.inputModes)].sort(),
  outputModes: [...modesIn(skill.outputModes)].sort(),
  security: requirementsView(skill, pointer, generation),
  requirements: bothRequirementsView(skill, pointer),
  scopes: scopesView(skill, pointer, generation),
  tags: setOf(skill.tags ?? [], `${pointer}/tags`),
  examples: setOf(skill.examples ?? [], `${pointer}/examples`),
  other: otherThan(skill, pointer, {
    id: isText,
    inputModes: isList,
    outputModes: isList,
    tags: () => true,
    examples: () => true,
    ...requirementShapes(card),
  }),
});

const extensionView = (extension: JsonObject, pointer: string): View => ({
  uri: extension.uri,
  required: extension.required === true,
  params: asObject(extension.params),
  other: otherThan(extension, pointer, { uri: isText, required: isFlag, params: isObject }),
});

/** The addresses among a scheme's or a flow's settings. */
const urlsView = (fields: JsonObject, pointer: string, keys: string[]): View =>
  from(pointer, Object.fromEntries(keys.map((key) => [key, asText(fields[key]) || undefined])));
const texts = (keys: string[]): Record<string, Shape> => Object.fromEntries(keys.map((key) => [key, isText]));

const flowView = (flow: JsonObject, pointer: string): View => ({
  urls: urlsView(flow, pointer, FLOW_URLS),
  scopes: asObject(flow.scopes),
  pkceRequired: flow.pkceRequired === true,
  other: otherThan(flow, pointer, { ...texts(FLOW_URLS), scopes: isObject, pkceRequired: isFlag }),
});

const schemeView = (generation: Generation) => (scheme: JsonObject, outer: string) => {
  const { type, settings, pointer, wrapper } = unwrapScheme(scheme, outer, generation);
  const place = wrapper === undefined && settings.in !== undefined ? "in" : "location";
  return from(pointer, {
    type: from(wrapper ? pointer : `${pointer}/type`, asText(type)),
    location: from(`${pointer}/${place}`, asText(settings[place])),
    name: asText(settings.name),
    scheme: asText(settings.scheme)?.toLowerCase(),
    urls: urlsView(settings, pointer, SCHEME_URLS),
    flows: mapValues(settings.flows, `${pointer}/flows`, flowView),
    other: otherThan(settings, pointer, {
      ...texts([...SCHEME_URLS, "type", place, "name", "scheme"]),
      flows: isObject,
    }),
    beside: wrapper ? otherThan(scheme, outer, { [wrapper]: isObject }) : {},
  });
};

function capabilitiesView(card: JsonObject, generation: Generation): View {
  const capabilities = asObject(card.capabilities);
  const [forOlder, forCurrent] = [generation !== "1.0" || isHybrid(card), generation === "1.0" || isHybrid(card)];
  const flags = [
    ...["streaming", "pushNotifications"],
    ...(forOlder ? ["stateTransitionHistory"] : []),
    ...(forCurrent ? ["extendedAgentCard"] : []),
  ];
  const olderExtended = from("/supportsAuthenticatedExtendedCard", card.supportsAuthenticatedExtendedCard === true);
  const currentExtended = from("/capabilities/extendedAgentCard", capabilities.extendedAgentCard === true);
  return {
    flags: from("/capabilities", {
      stateTransitionHistory: false,
      ...Object.fromEntries(flags.map((flag) => [flag, capabilities[flag] === true])),
      extendedAgentCard: generation === "1.0" ? currentExtended : olderExtended,
    }),
    // A hybrid card has this flag once for each generation.
    secondExtended: isHybrid(card) ? (generation === "1.0" ? olderExtended : currentExtended) : undefined,
    extensions: itemsBy(capabilities.extensions, "/capabilities/extensions", "uri", extensionView),
    other: otherThan(capabilities, "/capabilities", {
      ...Object.fromEntries(flags.map((flag) => [flag, isFlag])),
      extensions: isList,
    }),
  };
}

/** A card's effective values, in one shape for all generations. */
export function view(card: JsonObject, { data: whole }: Card): View {
  const generation = generationOf(card);
  const isCurrent = generation === "1.0";
  return {
    name: asText(card.name),
    interfaces: from(isCurrent ? "/supportedInterfaces" : "/url", interfacesOf(card).map(interfaceKey)),
    skills: itemsBy(card.skills, "/skills", "id", skillView(card, generation)),
    defaultInputModes: [...modesIn(card.defaultInputModes)].sort(),
    defaultOutputModes: [...modesIn(card.defaultOutputModes)].sort(),
    capabilities: capabilitiesView(card, generation),
    security: requirementsView(card, "", generation),
    requirements: bothRequirementsView(card, ""),
    signed: from("/signatures", isDefault(whole.signatures) ? undefined : true),
    spellings: spellingsView(card, asWritten(whole)),
    scopes: scopesView(card, "", generation),
    authentication:
      generation === "0.1" ? otherThan(asObject(card.authentication), "/authentication", { schemes: isList }) : {},
    securitySchemes: mapValues(card.securitySchemes, "/securitySchemes", schemeView(generation)),
    other: otherThan(card, "", {
      ...texts(["name", "url", "preferredTransport", "protocolVersion"]),
      supportedInterfaces: isList,
      additionalInterfaces: isList,
      skills: isList,
      defaultInputModes: isList,
      defaultOutputModes: isList,
      capabilities: isObject,
      securitySchemes: isObject,
      supportsAuthenticatedExtendedCard: (value) => (!isCurrent || isHybrid(card)) && isFlag(value),
      ...requirementShapes(card),
    }),
  };
}
