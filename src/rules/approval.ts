import type { ApprovalRequirement } from "../model/report.js";
import type { Example, Rule } from "../model/rule.js";
import { listOf, plural, quote } from "../text/words.js";

const raised = { "/version": "1.1", "/limits": "Up to 5,000 EUR a refund." };
const reviewedBy = (...reviews: NonNullable<Example["reviews"]>): Example => ({ was: {}, card: raised, reviews });
const good = reviewedBy({ login: "reviewer" });

export const approvalMissing: Rule = {
  id: "approval/missing",
  severity: "error",
  summary: "Someone other than the requester approves every gain in authority.",
  why: "One person should not be able to widen what an agent may do, by mistake or on purpose.",
  examples: { bad: reviewedBy(), good },
};

export const approvalSelf: Rule = {
  id: "approval/self",
  severity: "warning",
  summary: "An approval comes from someone who neither asked for the change nor wrote it.",
  why: "The requester and the contributors cannot be a second pair of eyes on their own work, so their approvals are set aside.",
  examples: { bad: reviewedBy({ login: "requester" }), good },
};

export const approvalStale: Rule = {
  id: "approval/stale",
  severity: "warning",
  summary: "An approval was given for the changes that the branch has now.",
  why: "An approval covers what the reviewer saw. It outlives unrelated commits and version bumps, but not an edit of what needs approval, a force-push or a change of base.",
  examples: { bad: reviewedBy({ login: "reviewer", commit: null }), good },
};

export const approvalBypassed: Rule = {
  id: "approval/bypassed",
  severity: "error",
  summary: "Every gain in authority on the default branch had an independent approval.",
  why: "A direct push or an administrator's override goes round the gate. The audit reports it until a waiver accepts it.",
  examples: { bad: { ...reviewedBy(), audit: true }, good: { ...good, audit: true } },
};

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
