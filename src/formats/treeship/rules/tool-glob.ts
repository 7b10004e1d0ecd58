import { asList, asObject, pointerTo } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";

export const toolGlob: CardRule = {
  id: "treeship/tool-glob",
  severity: "warning",
  summary: "A tool entry has at most one `*`, and no `?`.",
  why: "Only the first `*` is a wildcard. A later one and every `?` stand for themselves, so the entry allows less than it seems to.",
  examples: {
    bad: { card: { "/capabilities/tools": ["repo.*.read*"] } },
    good: { card: { "/capabilities/tools": ["repo.*.read"] } },
  },
  *checkCard({ data }) {
    for (const [index, tool] of asList(asObject(data.capabilities).tools).entries()) {
      if (typeof tool !== "string") continue;
      const manyStars = tool.indexOf("*") !== tool.lastIndexOf("*");
      if (manyStars || tool.includes("?"))
        yield {
          pointer: pointerTo("/capabilities/tools", index),
          message: `In ${quote(tool)}, ${manyStars ? "only the first `*` is a" : "`?` is no"} wildcard.`,
          help: "Use a single `*`, or list the tools one by one.",
        };
    }
  },
};
