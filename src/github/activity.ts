import { unique } from "../model/collections.js";
import { ApiError, type Api } from "./api.js";
import { isAbsent } from "./push.js";
import type { Session } from "./session.js";

/** A push, a merge or the creation of a branch, timed by GitHub's own clock. */
interface Activity {
  before: string;
  after: string;
  timestamp: string;
}

/** Oldest first. */
async function activitySince(api: Api, branch: string, since: Date): Promise<Activity[]> {
  const path = `activity?ref=${encodeURIComponent(`refs/heads/${branch}`)}&direction=desc`;
  const recent: Activity[] = [];
  for await (const page of api.pages<Activity[]>(path, "contents: read")) {
    const inWindow = page.filter(({ timestamp }) => new Date(timestamp) >= since);
    recent.push(...inWindow);
    if (inWindow.length < page.length) break;
  }
  return recent.reverse();
}

/**
 * The commits up to `head` that reached a branch since a day, whatever dates their authors gave them. Undefined if
 * GitHub does not tell, as older releases of Enterprise Server do not.
 */
export async function pushedSince(
  { api, repository }: Session,
  branch: string,
  since: Date,
  head: string,
): Promise<string[] | undefined> {
  let activity: Activity[];
  try {
    activity = await activitySince(api, branch, since);
  } catch (error) {
    if (error instanceof ApiError && error.denied) return undefined;
    throw error;
  }
  // A branch's creation has no tip before it, and one that a force-push replaced may be gone.
  const tips = unique(activity.flatMap(({ before, after }) => [before, after])).filter((tip) => !isAbsent(tip));
  for (const [index, tip] of tips.entries()) {
    if (!(await repository.resolve(tip)) || !(await repository.mergeBase(tip, head))) continue;
    const pushed = activity.map(({ after }) => after).filter((after) => index > 0 && tips.indexOf(after) <= index);
    return [...pushed, ...(await repository.commitsBetween(tip, head))];
  }
  return activity.map(({ after }) => after);
}
