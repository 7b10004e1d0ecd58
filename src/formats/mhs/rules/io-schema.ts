import type { CardRule } from "../../../model/rule.js";
import { embeddedFaults } from "../embedded.js";
import { SCHEMAS } from "../fields.js";
import { SPEED } from "../sample.js";

export const ioSchema: CardRule = {
  id: "mhs/io-schema",
  severity: "error",
  summary: "The input and output schemas are valid JSON Schema 2020-12.",
  why: "An endpoint checks every call against them, and cannot load a class whose schema is broken.",
  examples: { bad: { card: { [`${SPEED}/type`]: "float" } }, good: { card: {} } },
  checkCard: ({ data }) => SCHEMAS.flatMap((name) => embeddedFaults(data, name)),
};
