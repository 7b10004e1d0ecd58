import type { CardRule } from "../../../model/rule.js";
import { nearest } from "../../../text/nearest.js";
import { quote } from "../../../text/words.js";
import { allFields, unitIn } from "../fields.js";
import { isCore } from "../id.js";
import { SPEED } from "../sample.js";
import { CORE_UNITS } from "../vocabulary.js";

const USUAL_SLIPS = new Map([
  ["°C", "Cel"],
  ["degC", "Cel"],
  ["C", "Cel"],
  ["°", "deg"],
  ["rpm", "/min"],
  ["sec", "s"],
  ["Ω", "Ohm"],
]);

/** UCUM codes are printable ASCII without spaces. */
export const isUnit = (unit: string, inCore: boolean): boolean =>
  inCore ? CORE_UNITS.has(unit) : /^[!-~]+$/.test(unit);

const speedIn = (unit: string) => ({
  card: {
    "/capability_id": "cap.fluid.stir.v1",
    [`${SPEED}/x-mhs-unit`]: unit,
    "/units/speed": unit,
    "/limits/speed/unit": unit,
  },
});

export const unitCode: CardRule = {
  id: "mhs/unit-code",
  severity: "error",
  summary: "A core class uses only the specification's 38 units. An extension's units have the form of UCUM codes.",
  why: "A bridge can convert only the units that it knows (CAP-022).",
  examples: { bad: speedIn("rpm"), good: speedIn("/min") },
  *checkCard({ data }) {
    const inCore = isCore(data);
    const parts = new Map(allFields(data)?.flatMap((field) => field.parts.map((part) => [part.pointer, part])));
    for (const [pointer, part] of parts) {
      const unit = unitIn(part);
      if (unit === undefined || isUnit(unit, inCore)) continue;
      const meant = USUAL_SLIPS.get(unit) ?? nearest(unit.replace(/[µμ]/, "u"), CORE_UNITS);
      const general = inCore
        ? `Use one of ${quote([...CORE_UNITS].join(" "), 200)}.`
        : "Write it in ASCII, without spaces.";
      yield {
        pointer: `${pointer}/x-mhs-unit`,
        message: `${quote(unit)} is not ${inCore ? "a unit that a core class may use" : "a UCUM code"}.`,
        help: meant ? `Did you mean ${quote(meant)}? ${general}` : general,
      };
    }
  },
};
