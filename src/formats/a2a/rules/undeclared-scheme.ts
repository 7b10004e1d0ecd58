import { asObject, isObject, pointerTo } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { isUnknown } from "../../../model/unknown.js";
import { nearest } from "../../../text/nearest.js";
import { quote, quoteAll } from "../../../text/words.js";
import { generationOf, isHybrid, otherGeneration } from "../generation.js";
import { alternativesOf } from "../security.js";
import { cardAndSkills } from "../skills.js";
import { misspeltSchemesKey } from "./misspelt-key.js";

const MOST_SUGGESTED = 50;

export const undeclaredScheme: CardRule = {
  id: "a2a/undeclared-scheme",
  severity: "error",
  summary: "A security requirement names only schemes that `securitySchemes` declares.",
  why: "A caller cannot tell which credentials an undeclared scheme wants, so it cannot get in.",
  examples: { bad: { card: { "/security": [{ oauth: [] }] } }, good: { card: { "/security": [{ bearer: [] }] } } },
  *checkCard({ data }) {
    const generation = generationOf(data);
    // A malformed `securitySchemes` is reported by the schema, and every name would seem undeclared.
    if (generation === "0.1" || !isObject(data.securitySchemes ?? {})) return;
    const declared = new Set(Object.keys(asObject(data[misspeltSchemesKey(data) ?? "securitySchemes"])));
    // A name that only a running program knows may be the one that is required.
    if ([...declared, ...Object.keys(data)].some(isUnknown)) return;
    const choices = [...declared].slice(0, MOST_SUGGESTED);
    const generations = isHybrid(data) ? [generation, otherGeneration(data)] : [generation];
    const reported = new Set<string>();
    for (const holder of cardAndSkills(data))
      for (const { schemes, pointer } of generations.flatMap((one) =>
        alternativesOf(holder.fields, holder.pointer, one),
      ))
        for (const name of schemes.keys()) {
          if (declared.has(name) || reported.has(name) || isUnknown(name)) continue;
          reported.add(name);
          const meant = nearest(name, choices);
          yield {
            pointer: pointerTo(pointer, name),
            onKey: true,
            message: `The security scheme ${quote(name)} is required but not declared.${meant ? ` Did you mean ${quote(meant)}?` : ""}`,
            help: meant
              ? `Write ${quote(meant)}.`
              : `Declare it under \`securitySchemes\`${choices.length > 0 ? `, or require ${quoteAll(choices, "or")}` : ""}.`,
          };
        }
  },
};
