import { checkUntrusted } from "../../../json-schema/untrusted.js";
import { remember } from "../../../model/collections.js";
import { asList, isObject, type JsonObject } from "../../../model/json.js";
import type { CardRule, Fault, Skip, Wording } from "../../../model/rule.js";
import { isSound } from "../embedded.js";

const introduced = (index: number, message: Wording): Wording => {
  const start = `\`examples[${index}]\` breaks \`input_schema\`. `;
  return typeof message === "string" ? start + message : (typed) => start + message(typed);
};

const known = new WeakMap<JsonObject, (Fault | Skip)[]>();

export const exampleFaults = (data: JsonObject): (Fault | Skip)[] =>
  remember(known, data, () => {
    const examples = isSound(data, "input_schema") ? asList(data.examples) : [];
    return checkUntrusted(data.input_schema ?? true, examples).flatMap((outcomes, index) =>
      (isObject(examples[index]) ? outcomes : []).map((outcome) =>
        "skipped" in outcome
          ? outcome
          : {
              ...outcome,
              pointer: `/examples/${index}${outcome.pointer}`,
              message: introduced(index, outcome.message),
            },
      ),
    );
  });

export const exampleInput: CardRule = {
  id: "mhs/example-input",
  severity: "error",
  summary: "Every example is a valid input.",
  why: "Models copy examples. A wrong one teaches them a call that fails.",
  examples: { bad: { card: { "/examples/0/speed": "fast" } }, good: { card: {} } },
  checkCard: ({ data }) => exampleFaults(data),
};
