import type { CardRule } from "../../../model/rule.js";
import { nearest } from "../../../text/nearest.js";
import { quote, quoteAll } from "../../../text/words.js";
import { isList, LIMITS_UNREAD, placedLimits, type Resolution } from "../limits.js";
import { isSound } from "../embedded.js";

function helpFor({ field, segment }: NonNullable<Resolution["deadEnd"]>): string {
  if (typeof segment !== "string")
    return isList(field)
      ? "Use an index that the list can have, counted from 0."
      : `Drop the brackets: ${quote(field.name)} is no list.`;
  if (isList(field)) return `Put \`[*]\` after ${quote(field.name)}, which is a list.`;
  const names = [...field.properties.keys()].slice(0, 200);
  const meant = nearest(segment, names);
  if (meant !== undefined) return `Did you mean ${quote(meant)}?`;
  return names.length > 0
    ? `Name one of ${quoteAll(names, "or")}, or remove the limit.`
    : "Remove the limit, or declare the field.";
}

export const limitPath: CardRule = {
  id: "mhs/limit-path",
  severity: "error",
  summary: "A limit names a field of the input.",
  why: "A limit on nothing protects nothing, and a runtime refuses to load it (CORE-041).",
  examples: { bad: { card: { "/limits": { sped: { max: 1500 } } } }, good: { card: {} } },
  *checkCard({ data }) {
    const limits = isSound(data, "input_schema") ? placedLimits(data) : [];
    if (!limits) {
      yield LIMITS_UNREAD;
      return;
    }
    for (const { path, pointer, deadEnd } of limits) {
      if (deadEnd?.field.isPartial)
        yield { skipped: "A limit's path is not followed through a recursive or remote `$ref`." };
      else if (deadEnd)
        yield {
          pointer,
          onKey: true,
          message: `The limit ${quote(path)} names no field of the input.`,
          help: helpFor(deadEnd),
        };
    }
  },
};
