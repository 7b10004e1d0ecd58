import type { CardRule } from "../../../model/rule.js";
import { plural, quote } from "../../../text/words.js";
import { speaksForRegistry } from "../registry.js";
import { ENTRY, registryFile } from "../sample.js";

export const registryCount: CardRule = {
  id: "mhs/registry-count",
  severity: "error",
  summary: "A registry's `capability_count` is the number of its classes.",
  why: "Readers use the count to notice a registry that was cut short or merged badly.",
  examples: {
    bad: { files: registryFile([ENTRY], { capability_count: 2 }) },
    good: { files: registryFile([ENTRY], { capability_count: 1 }) },
  },
  *checkCard(card) {
    const { capabilities, capability_count: count } = card.document;
    if (
      speaksForRegistry(card) &&
      Array.isArray(capabilities) &&
      Number.isInteger(count) &&
      count !== capabilities.length
    )
      yield {
        pointer: "/capability_count",
        inDocument: true,
        message: `\`capability_count\` is ${quote(count)}, but the registry holds ${plural(capabilities.length, "class", "classes")}.`,
        help: `Set it to ${quote(capabilities.length)}.`,
      };
  },
};
