import type { Detector } from "../../model/format.js";
import { asList, asObject, isObject, type Json, type JsonObject } from "../../model/json.js";
import { asKey, countKeys, wholeDocument } from "../detecting.js";

const PROFILE_LISTS = ["identity_profiles", "authorization_proof_profiles", "authorization_profiles"];

/** A lone item in place of a list counts as a list of one, so that this mistake does not hide a manifest. */
const itemsOf = (value: Json | undefined): Json[] => (isObject(value) ? [value] : asList(value));

const holdsTasks = (workflows: Json | undefined): boolean =>
  itemsOf(workflows).some((workflow) =>
    itemsOf(asObject(workflow).tasks).some((task) => Object.hasOwn(asObject(asObject(task).target), "session_target")),
  );

function isManifest(document: JsonObject): boolean {
  const { version, workflows, target, capabilities } = document;
  // Version 0.1 ignores unknown keys, so a plan's two keys must not hide a manifest that would run.
  if (typeof target === "string" && isObject(capabilities)) return version === "0.1" && holdsTasks(workflows);
  if (version !== "0.1" && version !== "0.2") return holdsTasks(workflows);
  return Array.isArray(workflows) || countKeys(document, PROFILE_LISTS) > 0 || Object.values(document).some(holdsTasks);
}

export const agentcli: Detector = {
  name: "agentcli",
  marks: [asKey("workflows"), "session_target", ...PROFILE_LISTS],
  find: (document) => (isManifest(document) ? wholeDocument(document) : undefined),
  resembles: ({ topKeys, mentions }) =>
    topKeys.has("workflows") && !topKeys.has("capabilities") && mentions("session_target"),
  policyFile: { key: "runtime", faults: async (content) => (await import("./policy-file.js")).faultsOf(content) },
  load: async () => (await import("./index.js")).format,
};
