import { CardwardenError } from "../model/errors.js";
import { isTooCostly, type Api } from "./api.js";
import type { Commit } from "./types.js";

const READ_CONTENTS = "contents: read";
/** The list of a branch's commits has the base's own among them, which take up pages. */
const SPARE_PAGES = 5;
const MOST_SINGLE_READS = 100;

/** One commit with its accounts. That call also computes the commit's diff, so a huge one is read from a list. */
export async function readCommit(api: Api, sha: string): Promise<Commit | undefined> {
  try {
    return await api.find<Commit>(`commits/${sha}`, READ_CONTENTS);
  } catch (error) {
    if (!isTooCostly(error)) throw error;
    return (await api.get<Commit[]>(`commits?sha=${sha}&per_page=1`, READ_CONTENTS))[0];
  }
}

/** These ancestors of `head` with their accounts, which git does not know. No diff is computed for the list. */
export async function readCommits(api: Api, head: string, wanted: readonly string[]): Promise<Commit[]> {
  if (wanted.length === 0) return [];
  const found = new Map<string, Commit>();
  const lacking = () => wanted.filter((sha) => !found.has(sha));
  let pagesLeft = Math.ceil(wanted.length / 100) + SPARE_PAGES;
  for await (const page of api.pages<Commit[]>(`commits?sha=${head}`, READ_CONTENTS)) {
    for (const commit of page) found.set(commit.sha, commit);
    if (lacking().length === 0 || --pagesLeft === 0) break;
  }
  for (const sha of lacking().slice(0, MOST_SINGLE_READS)) {
    const commit = await readCommit(api, sha);
    if (commit) found.set(sha, commit);
  }
  if (lacking().length > 0)
    throw new CardwardenError(`GitHub did not list ${lacking().length} of the branch's ${wanted.length} commits.`);
  return wanted.flatMap((sha) => found.get(sha) ?? []);
}
