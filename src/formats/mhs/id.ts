import { asText, type JsonObject } from "../../model/json.js";

export interface ClassId {
  /** The id without its major. */
  family: string;
  major: number;
  isCore: boolean;
  /** The segments between the namespace and the major. */
  path: string[];
}

/** The parts of the class's id, or undefined if the id is malformed. */
export function idOf(data: JsonObject): ClassId | undefined {
  const match = /^((cap\.x|x-cap|cap)(?:\.([a-z0-9_.-]+))??)\.v(\d+)$/.exec(asText(data.capability_id) ?? "");
  if (!match) return undefined;
  const [, family = "", namespace, path, major] = match;
  return { family, major: Number(major), isCore: namespace === "cap", path: path?.split(".") ?? [] };
}

export const isCore = (data: JsonObject): boolean => idOf(data)?.isCore ?? false;

export const isWorld = (data: JsonObject): boolean => idOf(data)?.family.startsWith("cap.world.") ?? false;

/** `cap.device.configure` takes its fields, kinds and hazards from its bindings, so the rules on those skip it. */
export const isConfigure = (data: JsonObject): boolean => idOf(data)?.family === "cap.device.configure";
