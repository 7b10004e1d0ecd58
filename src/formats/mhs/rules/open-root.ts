import { asObject } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { fieldsOf, SCHEMAS } from "../fields.js";
import { isConfigure, isCore } from "../id.js";
import { isSound } from "../embedded.js";

export const openRoot: CardRule = {
  id: "mhs/open-root",
  severity: "error",
  summary: "A core class's schemas are closed at the root. An extension opens one only with `x-mhs-open: true`.",
  why: "An open input takes a misspelt or invented argument without complaint (CAP-004).",
  examples: {
    bad: { card: { "/input_schema/additionalProperties": true } },
    good: { card: { "/input_schema/additionalProperties": true, "/input_schema/x-mhs-open": true } },
  },
  *checkCard({ data }) {
    if (isConfigure(data)) return;
    for (const name of SCHEMAS.filter((each) => isSound(data, each))) {
      const parts = fieldsOf(data, name)?.root.parts.filter(({ isBranch }) => !isBranch) ?? [];
      const partWith = (keyword: string, value: boolean) => parts.find(({ schema }) => schema[keyword] === value);
      const opening = partWith("additionalProperties", true);
      const pointer = `${opening?.pointer ?? `/${name}`}/additionalProperties`;
      const isClosed = partWith("additionalProperties", false) ?? partWith("unevaluatedProperties", false);
      // `{}` is how a class says that it returns nothing.
      const isVoid = name === "output_schema" && Object.keys(asObject(data[name])).length === 0;
      if (isClosed || isVoid || parts.length === 0) continue;
      if (isCore(data))
        yield {
          pointer,
          message: `\`${name}\` allows fields that it does not declare, which a core class may not.`,
          help: "Set `additionalProperties` to `false`.",
        };
      else if (opening && !partWith("x-mhs-open", true))
        yield {
          pointer,
          message: `\`${name}\` is open and does not say that this is meant.`,
          help: "Set `additionalProperties` to `false`, or put `x-mhs-open: true` beside it.",
        };
    }
  },
};
