import { asObject, asText, asTexts, member, pointerTo, type Json, type JsonObject } from "../../model/json.js";
import { isWorld } from "./id.js";
import { RISKS } from "./vocabulary.js";

/** The fields that may stand at the top level or in a block, and that block. */
export const BLOCK_OF = {
  risk_class: "safety",
  requires_permit: "safety",
  limits: "safety",
  concurrency: "constraints",
} as const;
export type SettingName = keyof typeof BLOCK_OF;

export interface Setting {
  value: Json;
  pointer: string;
}

/** Each place that gives the setting, the top level first. */
export const settingsOf = (data: JsonObject, name: SettingName): Setting[] =>
  [
    { value: data[name], pointer: `/${name}` },
    { value: member(data[BLOCK_OF[name]], name), pointer: `/${BLOCK_OF[name]}/${name}` },
  ].filter((setting): setting is Setting => setting.value !== undefined);

export const rankOfRisk = (value: Json | undefined): number => RISKS.indexOf(asText(value) ?? "");

/** The higher one, if a class gives two. */
export const riskOf = (data: JsonObject): string | undefined =>
  RISKS[Math.max(...settingsOf(data, "risk_class").map(({ value }) => rankOfRisk(value)))];

export const statusOf = ({ status }: JsonObject): Json =>
  status === undefined || status === "active" ? "stable" : status;

export const isSimulated = (data: JsonObject): boolean => data.profile === "sim" || isWorld(data);

/** A class that lists no modes may be bound in any. */
export const runsOnHardware = (data: JsonObject): boolean =>
  data.modes === undefined ? !isSimulated(data) : asTexts(data.modes).includes("hardware");

export interface Limit extends Setting {
  path: string;
}

export const limitsOf = (data: JsonObject): Limit[] =>
  settingsOf(data, "limits").flatMap((limits) =>
    Object.entries(asObject(limits.value)).map(([path, value]) => ({
      path,
      value,
      pointer: pointerTo(limits.pointer, path),
    })),
  );
