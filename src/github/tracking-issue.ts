import { unique } from "../model/collections.js";
import type { Report } from "../model/report.js";
import { approvalBypassed } from "../rules/approval.js";
import type { Api } from "./api.js";
import { MARKER, ownPosts, tokenOwner } from "./comment.js";
import type { Post } from "./types.js";

export interface Issue extends Post {
  number: number;
  state: string;
  pull_request?: unknown;
}

const TITLE = "cardwarden audit: agent cards need attention";
const WRITE_ISSUES = "issues: write";
/** The issue is the only memory that an audit has. Later releases must go on reading this line. */
const OPEN_COMMITS = /^<!-- unapproved: ([0-9a-f ]*) -->\r?$/m;
const ID_LENGTH = 12;

/** Our issue, open or closed. */
export async function findTrackingIssue(api: Api, author: string): Promise<Issue | undefined> {
  const creator = (await tokenOwner(api)) ?? author;
  const issues = await api.list<Issue>(`issues?state=all&creator=${encodeURIComponent(creator)}`, "issues: read");
  const own = await ownPosts(
    api,
    issues.filter((issue) => !issue.pull_request),
    creator,
  );
  return own.find(({ state }) => state === "open") ?? own[0];
}

/** The starts of the ids of the unapproved commits that the last audit reported. They stay until waived, however old. */
export const unapprovedIn = (issue: Issue | undefined): string[] =>
  OPEN_COMMITS.exec(issue?.body ?? "")?.[1]
    ?.split(" ")
    .filter(Boolean) ?? [];

export function issueHeader({ findings }: Report): string {
  // A waived one is kept too, so that it comes back when its waiver runs out.
  const commits = unique(
    findings.flatMap(({ rule, commit }) => (rule === approvalBypassed.id && commit ? commit.slice(0, ID_LENGTH) : [])),
  );
  return `${MARKER}\n<!-- unapproved: ${commits.join(" ")} -->\n`;
}

/** Opens the issue on errors, updates it in place, closes it when all is clean, and reopens it on a relapse. */
export async function putTrackingIssue(
  api: Api,
  author: string,
  issue: Issue | undefined,
  body: string,
  clean: boolean,
): Promise<void> {
  if (!issue) {
    if (!clean)
      await api.write("POST", "issues", {
        needs: WRITE_ISSUES,
        body: { title: TITLE, body },
        beforeRepeat: () => findTrackingIssue(api, author),
      });
    return;
  }
  const state = clean ? "closed" : "open";
  if (issue.state === state && (clean || issue.body === body)) return;
  await api.write("PATCH", `issues/${issue.number}`, {
    needs: WRITE_ISSUES,
    body: { body, state, ...(clean && { state_reason: "completed" }) },
  });
}
