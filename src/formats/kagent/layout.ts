import { asObject, asText, type JsonObject } from "../../model/json.js";

const TOOL_LIST = /^(.*?)\/tools(?:\/\d+(?:\/(mcp|mcpServer)\b)?|$)/;
const POD_FIELD =
  /^(.*?)(\/deployment)?\/(?:securityContext|podSecurityContext|serviceAccount\w*|volumes|volumeMounts)\b/;

/** From `v1alpha3`, agents are templates that run in a sandbox. */
export const isThirdVersion = ({ apiVersion }: JsonObject): boolean =>
  !/\/v1alpha[12]\b/.test(asText(apiVersion) ?? "");

/** The places that may hold this resource's tools and pod. */
function homesOf(data: JsonObject): string[] {
  if (asObject(data.spec).type === "BYO") return ["/spec/byo"];
  if (data.kind === "SandboxAgent") return ["/spec/declarative"];
  if (data.kind !== "Agent" || asText(data.apiVersion)?.endsWith("/v1alpha1")) return ["/spec"];
  return isThirdVersion(data) ? ["/spec/template", "/spec/template/inline"] : ["/spec/declarative"];
}

/**
 * Whether a tool or a pod's setting stands where this version of kagent does not look for it. The cluster may drop
 * such a field, so it is not the same as the one in the right place.
 */
export function isMisplaced(data: JsonObject, pointer: string): boolean {
  const homes = homesOf(data);
  const [, toolHome, binding] = TOOL_LIST.exec(pointer) ?? [];
  const ownBinding = isThirdVersion(data) && data.kind !== "SandboxAgent" ? "mcp" : "mcpServer";
  if (toolHome !== undefined) return !homes.includes(toolHome) || (binding ?? ownBinding) !== ownBinding;
  const [, podHome, deployment] = POD_FIELD.exec(pointer) ?? [];
  return podHome !== undefined && !(deployment && homes.includes(podHome));
}
