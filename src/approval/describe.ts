import type { ApprovalRequirement } from "../model/report.js";
import { listOf, plural, quote } from "../text/words.js";

/** What a requirement still lacks. */
export function describeNeed({ required, from, approvers }: ApprovalRequirement): string {
  const who = from
    ? listOf(
        from.map((name) => quote(name)),
        "or",
      )
    : required - approvers.length > 1
      ? "people with write access"
      : "someone with write access";
  return `${plural(required - approvers.length, approvers.length > 0 ? "more approval" : "approval")} from ${who}`;
}
