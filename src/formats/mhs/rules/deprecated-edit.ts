import { isWithin } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { SCHEMAS } from "../fields.js";
import { SPEED } from "../sample.js";

const DEPRECATED = { "/status": "deprecated", "/x-mhs-replaced-by": "cap.fluid.mix.v1" };

export const deprecatedEdit: CardRule = {
  id: "mhs/deprecated-edit",
  severity: "error",
  summary: "A deprecated class keeps its input and output schemas.",
  why: "Endpoints must go on serving it unchanged until it is removed (CAP-006).",
  examples: {
    bad: { was: DEPRECATED, card: { ...DEPRECATED, [`${SPEED}/maximum`]: 1400 } },
    good: { was: DEPRECATED, card: { ...DEPRECATED, "/notes": "Use the core class." } },
  },
  *checkEdit({ base, head, changes }) {
    if (!base || !head) return;
    if (base.id !== head.id || [base, head].some(({ data }) => data.status !== "deprecated")) return;
    // A breaking edit is already refused for its version.
    if (changes.some(({ impact }) => impact === "breaking")) return;
    const edit = changes.find(
      ({ pointer, impact }) => impact === "additive" && SCHEMAS.some((name) => isWithin(pointer, `/${name}`)),
    );
    if (edit)
      yield {
        pointer: edit.pointer,
        message: `The class is deprecated, so its schemas are frozen. ${edit.message}`,
        help: "Undo it here, and make the change in the class that replaces this one.",
      };
  },
};
