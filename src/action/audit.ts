import { pushedSince } from "../github/activity.js";
import { arrivalsOn } from "../github/arrivals.js";
import { MOST_BODY_BYTES } from "../github/comment.js";
import { markdownOf } from "../github/outcome.js";
import { tipOf } from "../github/pulls.js";
import type { Session } from "../github/session.js";
import { findTrackingIssue, issueHeader, putTrackingIssue, unapprovedIn } from "../github/tracking-issue.js";
import { audit } from "../judge/audit.js";
import type { Result } from "./result.js";
import type { Inputs } from "./inputs.js";

/** Audits the default branch, and keeps the tracking issue. */
export async function runAudit(
  session: Session,
  { since, author, comment }: Inputs,
  branch: string,
  elsewhere?: string,
): Promise<Result> {
  const { api, repository, settings } = session;
  const unposted: Result["unposted"] = [];
  const failedIssue = (error: Error): undefined => void unposted.push({ what: "issue", error });
  const head = await tipOf(api, branch);
  await repository.prefetch([head], [`refs/heads/${branch}`]);
  const issue = comment ? await findTrackingIssue(api, author).catch(failedIssue) : undefined;

  const evidence = {
    since,
    alsoCommits: unapprovedIn(issue),
    pushed: () => pushedSince(session, branch, since, head),
    arrivalOf: arrivalsOn(session, branch, since),
  };
  const outcome = { head, report: await audit({ ...settings, repository, head, history: true, evidence }) };
  // If the issue could not be read, writing would open a second one or forget what the first held.
  if (comment && unposted.length === 0) {
    const header = issueHeader(outcome.report);
    const body =
      header +
      markdownOf(session, outcome, { subject: "inventory", maxBytes: MOST_BODY_BYTES - header.length, elsewhere });
    await putTrackingIssue(api, author, issue, body, outcome.report.verdict === "pass").catch(failedIssue);
  }
  return { outcome, unposted, subject: "inventory" };
}
