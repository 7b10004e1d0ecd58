import { CardwardenError } from "../model/errors.js";
import type { BranchOptions, JudgeOptions } from "../model/options.js";
import type { Report } from "../model/report.js";
import type { ReviewSource } from "../model/review.js";
import { Policy } from "../policy/policy.js";
import { policyChanged, policyInvalid } from "../rules/policy.js";
import { quote } from "../text/words.js";
import { describeGuarded } from "./approval/guarded-files.js";
import { behindDrafts } from "./behind.js";
import { judgeBranch, listedEdits } from "./branch-faults.js";
import { branchLinks } from "./branch-links.js";
import { openBranch, type OpenBranch } from "./branch.js";
import { editReport } from "./card-report.js";
import { conclude } from "./conclude.js";
import { aboutFile, Drafts, type Draft } from "./draft.js";
import { editsSinceRelease } from "./releases.js";

export interface CheckOptions extends BranchOptions, JudgeOptions {
  /** Who asked and who reviewed. Without it the report says what will need approval, and passes. */
  review?: ReviewSource;
}

function policyDrafts({ guarded, proposed }: OpenBranch): Draft[] {
  const problems = proposed instanceof Policy ? [] : (proposed?.problems ?? []);
  return [
    ...guarded.map((file): Draft => ({
      ...aboutFile(
        policyChanged,
        file.path,
        describeGuarded(file),
        file.role === "workflow"
          ? "Check that it still runs cardwarden on every pull request."
          : "Review it with care. This branch is still judged by the base's policy.",
      ),
      side: file.operation === "deletes" ? "base" : undefined,
    })),
    ...problems.map(({ path, pointer, message, help, ...place }): Draft => ({
      rule: policyInvalid,
      path,
      place,
      fault: { pointer, message, help },
    })),
  ];
}

/** Judges what `head` changes since its merge base with `base`. It does no input or output of its own. */
export async function check(options: CheckOptions): Promise<Report> {
  const { repository, review, config, now = new Date() } = options;
  const branch = await openBranch(options, "related");
  const { commits, tip, policy, reader, comparison } = branch;
  const { base, head, edits } = comparison;
  const drafts = new Drafts();

  if (typeof config === "string" && !tip.files.has(config)) {
    if (!head.snapshot.files.has(config))
      throw new CardwardenError(`There is no policy file ${quote(config, 200)} on the base branch.`);
    drafts.skip(policyChanged.id, `${quote(config, 200)} is not on the base branch yet, so the defaults apply.`);
  }

  const sinceRelease = await editsSinceRelease(
    edits,
    policy,
    reader,
    () => repository.history(commits.mergeBase),
    drafts,
  );
  const linkOf = await branchLinks(edits, [base.cards, head.cards], {
    repository,
    reader,
    from: commits.mergeBase,
    to: commits.head,
  });
  await judgeBranch(
    {
      comparison,
      reader,
      policy,
      now,
      linkOf,
      sinceRelease,
      gated: new Set(branch.gated.flatMap(({ edit }) => edit?.head ?? [])),
    },
    drafts,
  );

  const behind = commits.tip === commits.mergeBase ? [] : await behindDrafts(branch, repository);
  const { approval, drafts: approvalDrafts } = await branch.decide(review, now);
  for (const draft of [...behind, ...policyDrafts(branch), ...approvalDrafts]) drafts.add(draft);

  const staying = new Set(head.cards.all);
  const cards = listedEdits(comparison).map((edit) => ({
    ...editReport(edit, sinceRelease.get(edit)),
    // A predecessor that stays beside its successor has not moved.
    ...(edit.base && staying.has(edit.base) && { basePath: undefined }),
    ...(edit.unreadable && { status: "modified" as const }),
  }));
  return conclude({ ...options, now, drafts, cards, policy, approval, head: head.snapshot, base: base.snapshot });
}
