import { asList, isObject, pointerTo, type JsonObject } from "../../model/json.js";

export interface Located {
  fields: JsonObject;
  pointer: string;
}

export const skillsOf = (card: JsonObject): Located[] =>
  asList(card.skills).flatMap((skill, index) =>
    isObject(skill) ? { fields: skill, pointer: pointerTo("/skills", index) } : [],
  );

/** The places that may hold security requirements. */
export const cardAndSkills = (card: JsonObject): Located[] => [{ fields: card, pointer: "" }, ...skillsOf(card)];

/** A skill's key for its modes, and the card's key for the default that it overrides. */
export const MODE_KEYS = { inputModes: "defaultInputModes", outputModes: "defaultOutputModes" } as const;
