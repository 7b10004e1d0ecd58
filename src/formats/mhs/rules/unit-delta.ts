import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { allFields, unitIn, type Field, type Part } from "../fields.js";

const CELSIUS = /\bCel\b/;

/** The part that gives a temperature difference in Celsius. */
export const celsiusDelta = ({ parts }: Field): Part | undefined =>
  parts.some(({ schema }) => schema["x-mhs-delta"] === true)
    ? parts.find((part) => CELSIUS.test(unitIn(part) ?? ""))
    : undefined;

const driftIn = (unit: string) => ({
  card: {
    "/output_schema/properties/drift": { type: "number", "x-mhs-unit": unit, "x-mhs-delta": true },
    "/units/drift": unit,
  },
});

export const unitDelta: CardRule = {
  id: "mhs/unit-delta",
  severity: "error",
  summary: "A temperature difference is in `K`, never `Cel`.",
  why: "Converting from `Cel` adds 273.15, which is wrong for a tolerance or a rate (CAP-024).",
  examples: { bad: driftIn("Cel"), good: driftIn("K") },
  *checkCard({ data }) {
    for (const field of allFields(data) ?? []) {
      const part = celsiusDelta(field);
      if (part)
        yield {
          pointer: `${part.pointer}/x-mhs-unit`,
          message: `${quote(field.name)} is a difference (\`x-mhs-delta\`), but its unit is ${quote(unitIn(part))}.`,
          help: `Write ${quote(unitIn(part)?.replace(CELSIUS, "K"))}, here and in \`units\`.`,
        };
    }
  },
};
