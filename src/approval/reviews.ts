import { canWrite, type Review, type ReviewFacts } from "../model/review.js";

export interface SetAside {
  login: string;
  /** Completes "The approval by X does not count: …". */
  reason: string;
  /** Absent for a review that could never have counted, such as a bot's. */
  cause?: "self" | "stale";
}

/** Each person's last word, where that is an approval. A comment changes nothing. */
export function standingApprovals<T extends Pick<Review, "login" | "state">>(reviews: readonly T[]): T[] {
  const latest = new Map<string, T>();
  for (const review of reviews) if (review.state !== "COMMENTED") latest.set(review.login.toLowerCase(), review);
  return [...latest.values()].filter(({ state }) => state === "APPROVED");
}

/**
 * `never` holds the lower-case logins whose reviews the policy rules out. `stillApplies` says whether the changes
 * needing approval were the same at a commit, or gives undefined if that commit cannot be read.
 */
export async function weighReviews(
  facts: ReviewFacts,
  never: readonly string[],
  stillApplies: (commit: string) => Promise<boolean | undefined>,
): Promise<{ counted: Review[]; setAside: SetAside[] }> {
  const contributors = new Set(facts.contributors?.map((login) => login.toLowerCase()));
  const objection = async (review: Review): Promise<Omit<SetAside, "login"> | undefined> => {
    const { login, bot, commit } = review;
    if (login.toLowerCase() === facts.requester.toLowerCase())
      return { cause: "self", reason: "they asked for this change" };
    if (contributors.has(login.toLowerCase()))
      return { cause: "self", reason: "they had a hand in a change that needs the approval" };
    if (bot || login.endsWith("[bot]")) return { reason: "it comes from a bot" };
    if (never.includes(login.toLowerCase())) return { reason: "the policy lists this account under `approval.never`" };
    if (!canWrite(review)) return { reason: "they cannot write to this repository" };
    if (commit === null)
      return {
        cause: "stale",
        reason: "the reviewed commit is unknown, as after a force-push or a change of base",
      };
    const applies = await stillApplies(commit);
    if (applies) return undefined;
    return {
      cause: "stale",
      reason:
        applies === undefined
          ? "the reviewed commit cannot be found"
          : "the changes that need approval were edited after it",
    };
  };

  const counted: Review[] = [];
  const setAside: SetAside[] = [];
  for (const review of standingApprovals(facts.reviews)) {
    const found = await objection(review);
    if (found) setAside.push({ login: review.login, ...found });
    else counted.push(review);
  }
  return { counted, setAside };
}
