import type { Detector } from "../../model/format.js";
import { isObject, type JsonObject } from "../../model/json.js";
import { asKey, countKeys, wholeDocument } from "../detecting.js";

const OWN_KEYS = [
  "supportedInterfaces",
  "defaultInputModes",
  "defaultOutputModes",
  "supported_interfaces",
  "default_input_modes",
  "default_output_modes",
];
const COMMON_KEYS = ["name", "description", "version", "url", "skills", "capabilities", "protocolVersion"];

/** A key that is typical of A2A is not enough by itself, because an Alexa device, for one, has such a key too. */
const hasOwnKeys = (keys: JsonObject | ReadonlySet<string>): boolean =>
  countKeys(keys, OWN_KEYS) > 0 && countKeys(keys, COMMON_KEYS) > 0;

const isCard = (document: JsonObject): boolean =>
  hasOwnKeys(document) || (Object.hasOwn(document, "skills") && isObject(document.capabilities));

export const a2a: Detector = {
  name: "a2a",
  marks: [...OWN_KEYS, asKey("skills")],
  find: (document) => (isCard(document) ? wholeDocument(document) : undefined),
  resembles: ({ topKeys }) => hasOwnKeys(topKeys) || countKeys(topKeys, ["skills", "capabilities"]) === 2,
  policyFile: {
    key: "signers",
    faults: async (content) => (await import("./signing/policy-file.js")).faultsOf(content),
  },
  load: async () => (await import("./index.js")).format,
};
