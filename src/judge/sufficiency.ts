import type { Arrival, Reviewer } from "../model/options.js";
import type {
  ApprovalChange,
  ApprovalRecord,
  ApprovalReport,
  ApprovalRequirement,
  ReviewRecord,
} from "../model/report.js";
import { quoteAll } from "../text/words.js";

// A past approval is first weighed as if every independent person had the rights that it took, so that nobody is
// accused because an approver has left. This file tells which of those rights GitHub confirms today.

type Standing = Pick<ApprovalRecord, "state" | "approvers" | "requirements" | "reviews">;

const NO_RECORD = "and GitHub cannot tell whether they";

/** Why it is not certain that this person could clear the bar; undefined if they can today. */
async function doubtOf(
  { login, canWrite, isIn }: Reviewer,
  { from }: ApprovalRequirement,
): Promise<string | undefined> {
  const writes = await canWrite();
  if (writes === undefined) return "the token cannot read their access to the repository";
  if (!writes) return `they cannot write to the repository today, ${NO_RECORD} could then`;
  if (!from || from.includes(`@${login.toLowerCase()}`)) return undefined;
  const teams = from.filter((name) => name.includes("/"));
  const answers: (boolean | undefined)[] = [];
  for (const team of teams) answers.push(await isIn(team.slice(1)));
  if (answers.includes(true)) return undefined;
  return answers.includes(undefined)
    ? `the token cannot read the members of ${quoteAll(teams, "or")}`
    : `they are not in ${quoteAll(teams, "or")} today, ${NO_RECORD} were then`;
}

/** Whether the approvals of a merged change sufficed, by the bars of that change alone. */
export async function standingOf(
  change: ApprovalChange,
  approval: ApprovalReport,
  reviewerOf: Arrival["reviewerOf"],
): Promise<Standing> {
  const bars = (change.requirements ?? []).flatMap((index) => approval.requirements?.[index] ?? []);
  if (approval.state === "not-checked") return { state: "not-checked", approvers: [], requirements: bars };

  const weighed = [];
  for (const bar of bars) {
    const doubts = new Map<string, string | undefined>();
    for (const login of bar.approvers) doubts.set(login, reviewerOf && (await doubtOf(await reviewerOf(login), bar)));
    const approvers = bar.approvers.filter((login) => !doubts.get(login));
    weighed.push({ doubts, confirmed: { ...bar, approvers }, isMet: approvers.length >= bar.required });
  }

  const reviews: ReviewRecord[] = [];
  const record = async (login: string, counts: ReviewRecord["counts"], reason?: string) =>
    reviews.push({ login, time: (await reviewerOf?.(login))?.approvedAt, counts, reason });
  for (const login of approval.approvers) {
    const own = weighed.filter(({ doubts }) => doubts.has(login));
    // A doubt is beside the point if others have met that bar, and this person helps to meet another.
    const helps = own.some(({ doubts }) => !doubts.get(login));
    const doubt = own.flatMap(({ doubts, isMet }) => (helps && isMet ? [] : (doubts.get(login) ?? [])))[0];
    if (own.length === 0) await record(login, "no", "the policy asks for other people");
    else await record(login, doubt ? "unknown" : "yes", doubt);
  }
  for (const { login, reason } of approval.setAside ?? []) await record(login, "no", reason);

  const isMissing = bars.some(({ approvers, required }) => approvers.length < required);
  return {
    state: isMissing ? "missing" : weighed.every(({ isMet }) => isMet) ? "satisfied" : "not-checked",
    approvers: reviews.flatMap(({ login, counts }) => (counts === "no" ? [] : login)),
    requirements: weighed.map(({ confirmed }) => confirmed),
    reviews,
  };
}
