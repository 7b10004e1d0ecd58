import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { allFields, TOO_INTRICATE, unitlessNumber } from "../fields.js";
import { SPEED } from "../sample.js";

export const unitMissing: CardRule = {
  id: "mhs/unit-missing",
  severity: "error",
  summary: "Every `number` in the input and the output has an `x-mhs-unit`.",
  why: "Without one, a caller's millimetres are a device's metres (CAP-021). Integers count things and need none.",
  examples: { bad: { card: { [`${SPEED}/x-mhs-unit`]: undefined } }, good: { card: {} } },
  *checkCard({ data }) {
    const fields = allFields(data);
    if (!fields) {
      yield TOO_INTRICATE;
      return;
    }
    const reported = new Set<string>();
    for (const field of fields) {
      const pointer = field.isPartial ? undefined : unitlessNumber(field)?.pointer;
      if (pointer === undefined || reported.has(pointer)) continue;
      reported.add(pointer);
      yield {
        pointer,
        message: `The number ${quote(field.name)} in the ${pointer.startsWith("/input") ? "input" : "output"} has no unit.`,
        help: 'Add `x-mhs-unit` with a UCUM code such as `mm`, or `"1"` for a plain ratio, and list it in `units`.',
      };
    }
  },
};
