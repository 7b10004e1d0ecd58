import type { CardRule } from "../../../model/rule.js";

export const replacement: CardRule = {
  id: "mhs/replacement",
  severity: "error",
  summary: "A deprecated class names what replaces it, or a successor `supersedes` it.",
  why: "Callers are told to move on and need to know where to (CAP-040).",
  examples: {
    bad: { card: { "/status": "deprecated" } },
    good: { card: { "/status": "deprecated", "/x-mhs-replaced-by": "cap.fluid.mix.v1" } },
  },
  *checkCard({ id, data, format }, { cards }) {
    if (data.status !== "deprecated" || id === undefined) return;
    const replacedBy = data["x-mhs-replaced-by"];
    const help =
      "Set `x-mhs-replaced-by` to the class or method to use, or `supersedes` on the class that replaces this one.";
    if (replacedBy === id)
      yield { pointer: "/x-mhs-replaced-by", message: "The class names itself as its replacement.", help };
    else if (replacedBy === undefined && !cards.linkingTo(format, id).some((other) => other.id !== id))
      yield { pointer: "/status", message: "The class is deprecated, and nothing says what replaces it.", help };
  },
};
