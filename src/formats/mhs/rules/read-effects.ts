import { asList } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { isCore } from "../id.js";
import { isEffect } from "./effects.js";

export const readEffects: CardRule = {
  id: "mhs/read-effects",
  severity: "error",
  summary: "A `read` has no effect other than `measurement.capture`.",
  why: "Hosts let a `read` through with fewer checks, because it changes nothing (CAP-012).",
  examples: {
    bad: { card: { "/verb": "read", "/concurrency": "shared" } },
    good: { card: { "/verb": "read", "/concurrency": "shared", "/effects": ["measurement.capture"] } },
  },
  *checkCard({ data }) {
    if (data.verb !== "read") return;
    const inCore = isCore(data);
    const listed = asList(data.effects);
    const index = listed.findIndex((e) => typeof e === "string" && e !== "measurement.capture" && isEffect(e, inCore));
    if (index !== -1)
      yield {
        pointer: `/effects/${index}`,
        message: `The verb is \`read\`, which changes nothing, but the class has the effect ${quote(listed[index])}.`,
        help: "Make the verb `invoke`, or keep only `measurement.capture` if the class has no other effect.",
      };
  },
};
