import { unique } from "../../model/collections.js";
import { notNeeded, type ApprovalReport, type ApprovalRequirement } from "../../model/report.js";
import type { Review, ReviewSource } from "../../model/review.js";
import type { Rule } from "../../model/rule.js";
import type { Policy } from "../../policy/policy.js";
import { approvalMissing, describeNeed } from "../../rules/approval.js";
import { redact } from "../../text/secrets.js";
import { listOf, plural, quote } from "../../text/words.js";
import { grade } from "../conclude.js";
import type { Draft } from "../draft.js";
import { signatureOf, type Gated } from "./gated.js";
import { requirementsFor, withoutAt, type Requirement } from "./requirements.js";
import { weighReviews } from "./reviews.js";

export interface ApprovalCase {
  gated: Gated[];
  policy: Policy;
  review: ReviewSource | undefined;
  now: Date;
  /** Whether the branch only sets cardwarden up, which an administrator may do alone. */
  isFirstSetUp: boolean;
  /** The signature of what needed approval at a commit; undefined if that cannot be read. */
  signatureAt: (commit: string) => Promise<string | undefined>;
}

const draftAt = ({ path, pointer, edit, side }: Gated, rule: Rule, message: string, help: string): Draft => ({
  rule,
  path,
  side,
  card: edit?.card,
  place: edit ? undefined : 0,
  fault: { pointer, message, help },
});

const meets = ({ from }: Requirement, { login, teams = [] }: Review): boolean =>
  !from || [login, ...teams].some((name) => from.includes(withoutAt(name)));

const stated = (requirement: Requirement, counted: readonly Review[]): ApprovalRequirement => ({
  required: requirement.required,
  ...(requirement.from && { from: requirement.from.map((name) => `@${name}`) }),
  approvers: counted.filter((review) => meets(requirement, review)).map(({ login }) => login),
});

/** One finding for the branch, at a change that the policy does not excuse, if there is one. */
function missingDraft(unmet: Requirement[], counted: readonly Review[], { policy, now }: ApprovalCase): Draft[] {
  const changes = unique(unmet.flatMap((requirement) => requirement.changes));
  const needs = listOf(unique(unmet.map((requirement) => describeNeed(stated(requirement, counted)))));
  const others = changes.length > 1 ? ` This and ${plural(changes.length - 1, "other change")} need` : " This needs";
  const drafts = changes.map((change) =>
    draftAt(
      change,
      approvalMissing,
      `${change.message}${others} ${needs}.`,
      "Ask for an approving review from someone who neither requested nor wrote the change.",
    ),
  );
  const withSeverity = (wanted?: string) => drafts.find((draft) => grade(draft, policy, now)?.severity === wanted);
  return [withSeverity("error") ?? withSeverity("warning") ?? drafts[0] ?? []].flat();
}

export async function decideApproval(
  approvalCase: ApprovalCase,
): Promise<{ approval: ApprovalReport; drafts: Draft[] }> {
  const { gated, policy, review, isFirstSetUp, signatureAt } = approvalCase;
  const requirements = requirementsFor(gated, policy);
  const changes = unique(requirements.flatMap((requirement) => requirement.changes));
  const [first] = changes;
  if (!first) return { approval: notNeeded(), drafts: [] };

  const reportOf = (state: ApprovalReport["state"], counted: readonly Review[]): ApprovalReport => ({
    state,
    required: Math.max(...requirements.map(({ required }) => required)),
    approvers: counted.map(({ login }) => login),
    changes: changes.map(({ path, edit, message }) => ({
      path,
      ...(edit?.card.id && { card: redact(edit.card.id) }),
      message,
    })),
    requirements: requirements.map((requirement) => stated(requirement, counted)),
  });
  if (!review) return { approval: reportOf("not-checked", []), drafts: [] };

  const facts =
    typeof review !== "function"
      ? review
      : await review({
          files: unique(changes.flatMap(({ paths }) => paths)),
          teams: unique(requirements.flatMap(({ from = [] }) => from.filter((name) => name.includes("/")))),
          needsRequesterPermission: isFirstSetUp,
          async sameChanges(a, b) {
            const signature = await signatureAt(a);
            return signature !== undefined && signature === (await signatureAt(b));
          },
        });
  if (isFirstSetUp && facts.requesterPermission === "admin") return { approval: notNeeded(), drafts: [] };

  const atHead = signatureOf(gated);
  const { counted, setAside } = await weighReviews(facts, async (commit) => {
    const signature = await signatureAt(commit);
    return signature === undefined ? undefined : signature === atHead;
  });
  const unmet = requirements.filter(
    (requirement) => stated(requirement, counted).approvers.length < requirement.required,
  );
  const drafts = setAside.flatMap(({ login, reason, rule }) =>
    rule
      ? draftAt(
          first,
          rule,
          `The approval by ${quote(login)} does not count: ${reason}.`,
          unmet.length > 0
            ? "Ask an independent reviewer to approve the latest commit."
            : "Nothing to do: other approvals suffice.",
        )
      : [],
  );
  return {
    approval: {
      ...reportOf(unmet.length > 0 ? "missing" : "satisfied", counted),
      setAside: setAside.map(({ login, reason }) => ({ login, reason })),
    },
    drafts: [...drafts, ...missingDraft(unmet, counted, approvalCase)],
  };
}
