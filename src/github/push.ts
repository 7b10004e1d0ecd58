import { unique } from "../model/collections.js";
import { isCommitId } from "../sources/git-refs.js";
import { mergedPullOf } from "./arrivals.js";
import { failed, judgeCommits, type Outcome } from "./outcome.js";
import { tipOf } from "./pulls.js";
import type { Session } from "./session.js";

export interface Push {
  branch: string;
  before: string;
  after: string;
  defaultBranch: string;
  forced?: boolean;
}

export const isAbsent = (commit: string): boolean => !isCommitId(commit) || /^0+$/.test(commit);

/** A merge queue lands at most this many pull requests in one push. */
const MOST_MERGES = 100;

/**
 * The pushed commits, after those of the pull requests that they merged. A link may name a state that only a pull
 * request's own commits hold, and a squash drops them. This is asked only when a link leads nowhere else.
 */
async function withSquashedCommits(
  { api, repository }: Session,
  branch: string,
  from: string,
  to: string,
): Promise<string[]> {
  const pushed = await repository.commitsBetween(from, to);
  const heads: string[] = [];
  for (const commit of pushed.slice(-MOST_MERGES)) {
    const head = (await mergedPullOf(api, commit, branch))?.head.sha;
    if (head && !pushed.includes(head)) heads.push(head);
  }
  const dropped: string[] = [];
  for (const head of unique(heads)) dropped.push(...(await repository.commitsBetween(from, head)));
  return unique([...dropped, ...pushed]);
}

/** Judges before against after, with no approvals. Any other branch that is new or rewritten is held against the default one. */
export async function judgePush(
  session: Session,
  { branch, before, after, defaultBranch, forced }: Push,
): Promise<Outcome> {
  try {
    const refs = [`refs/heads/${branch}`];
    const commitsBetween = (from: string, to: string) => withSquashedCommits(session, branch, from, to);
    if (isAbsent(before) || (forced && branch !== defaultBranch))
      return await judgeCommits(session, await tipOf(session.api, defaultBranch), after, refs, undefined, {
        commitsBetween,
      });
    // A force-push also changes what it takes away, which a merge base would hide.
    const mergeBase = () => Promise.resolve(before);
    return await judgeCommits(session, before, after, refs, undefined, { mergeBase, commitsBetween });
  } catch (error) {
    return failed(after, error);
  }
}
