import { remember } from "../model/collections.js";
import type { Arrival } from "../model/options.js";
import type { Api } from "./api.js";
import { readCommit } from "./commit-list.js";
import { READ_PULLS, readReviews } from "./pulls.js";
import { permissionOf, reviewFacts } from "./review-facts.js";
import { rightsToday } from "./rights.js";
import type { Session } from "./session.js";
import type { Pull, PullReview } from "./types.js";

export const defaultBranchOf = async (api: Api): Promise<string> =>
  (await api.get<{ default_branch: string }>("", "metadata: read")).default_branch;

async function closedSince(api: Api, since: Date): Promise<Pull[]> {
  const pulls: Pull[] = [];
  for await (const page of api.pages<Pull[]>("pulls?state=closed&sort=updated&direction=desc", READ_PULLS)) {
    pulls.push(...page);
    if (new Date(page.at(-1)?.updated_at ?? NaN) < since) break;
  }
  return pulls;
}

const isMergedInto = (branch: string, { merged_at, base }: Pull): boolean => Boolean(merged_at) && base.ref === branch;

/** The pull request that brought a commit onto a branch. GitHub's look-up can miss one. */
export const mergedPullOf = async (api: Api, commit: string, branch: string): Promise<Pull | undefined> =>
  (await api.find<Pull[]>(`commits/${commit}/pulls?per_page=100`, READ_PULLS))?.find((pull) =>
    isMergedInto(branch, pull),
  );

/** Says how each commit of a branch got there: by which pull request, or by a direct push. */
export function arrivalsOn(session: Session, branch: string, since: Date): (commit: string) => Promise<Arrival> {
  const { api } = session;
  const rightsOf = rightsToday(api);
  let closed: Promise<Pull[]> | undefined;

  const arrivalOf = async (commit: string): Promise<Arrival> => {
    // GitHub's look-up by commit can miss a pull request, and a miss would accuse someone.
    const pull =
      (await mergedPullOf(api, commit, branch)) ??
      (await (closed ??= closedSince(api, since))).find(
        (other) => isMergedInto(branch, other) && other.merge_commit_sha === commit,
      );
    if (pull) {
      const time = pull.merged_at ?? undefined;
      let reviews: Promise<PullReview[]> | undefined;
      const reviewsAtMerge = async () =>
        (await (reviews ??= readReviews(api, pull.number))).filter(
          ({ submitted_at }) => !(Date.parse(submitted_at ?? "") > Date.parse(time ?? "")),
        );
      const approvalBy = async (login: string) =>
        (await reviewsAtMerge()).findLast(({ user, state }) => user?.login === login && /^approved$/i.test(state));
      return {
        pullRequest: pull.number,
        requester: pull.user?.login ?? null,
        time,
        review: (base) => async (question) =>
          reviewFacts(session, { pull, reviews: await reviewsAtMerge(), base, past: true }, question),
        reviewerOf: async (login) => ({
          login,
          approvedAt: (await approvalBy(login))?.submitted_at ?? undefined,
          ...rightsOf(login),
        }),
      };
    }
    const requester = (await readCommit(api, commit))?.author?.login ?? null;
    return {
      pullRequest: null,
      requester,
      review:
        () =>
        async ({ needsRequesterPermission }) => ({
          requester: requester ?? "ghost",
          requesterPermission: requester && needsRequesterPermission ? await permissionOf(api, requester) : undefined,
          reviews: [],
        }),
    };
  };
  const known = new Map<string, Promise<Arrival>>();
  return (commit) => remember(known, commit, () => arrivalOf(commit));
}
