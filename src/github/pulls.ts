import { CardwardenError } from "../model/errors.js";
import { urlPath } from "../reporters/markdown/escape.js";
import { isCommitId } from "../sources/git-refs.js";
import { quote } from "../text/words.js";
import type { Api } from "./api.js";
import type { Pull, PullReview } from "./types.js";

export const READ_PULLS = "pull-requests: read";

export const readPull = (api: Api, number: number): Promise<Pull> => api.get<Pull>(`pulls/${number}`, READ_PULLS);

export const openPulls = async (api: Api): Promise<Pull[]> =>
  (await api.list<Pull>("pulls?state=open", READ_PULLS)).filter(({ state }) => state !== "closed");

export const readReviews = (api: Api, number: number): Promise<PullReview[]> =>
  api.list<PullReview>(`pulls/${number}/reviews`, READ_PULLS);

/** Equal for as long as no review that could count is given, dismissed or moved. */
export const reviewsDigest = (reviews: readonly PullReview[]): string =>
  reviews
    .flatMap(({ id, state, commit_id }) =>
      /^(?:COMMENTED|PENDING)$/i.test(state) ? [] : `${id} ${state} ${commit_id}`,
    )
    .join(",");

/** The live tip. The one in an event's payload, or in a pull request, can be stale. */
export async function tipOf(api: Api, branch: string): Promise<string> {
  const { object } = await api.get<{ object?: { sha?: string } }>(`git/ref/heads/${urlPath(branch)}`, "contents: read");
  if (!object?.sha || !isCommitId(object.sha))
    throw new CardwardenError(`GitHub named no commit for the branch ${quote(branch)}.`);
  return object.sha;
}
