import { DETECTORS } from "../formats/index.js";
import type { CardReport } from "../model/report.js";
import { isCandidate } from "../policy/policy.js";
import { wasEdited } from "../reporters/summary.js";
import { isCommitId } from "../sources/git-mirror.js";
import type { Api } from "./api.js";
import { failed, judgeCommits, type Outcome } from "./outcome.js";
import { READ_PULLS, tipOf } from "./pulls.js";
import type { Session } from "./session.js";
import type { Pull } from "./types.js";

export interface Push {
  branch: string;
  before: string;
  after: string;
  defaultBranch: string;
  forced?: boolean;
}

export const isAbsent = (commit: string): boolean => !isCommitId(commit) || /^0+$/.test(commit);

/** Judges before against after, with no approvals. Any other branch that is new or rewritten is held against the default one. */
export async function judgePush(
  session: Session,
  { branch, before, after, defaultBranch, forced }: Push,
): Promise<Outcome> {
  try {
    const refs = [`refs/heads/${branch}`];
    if (isAbsent(before) || (forced && branch !== defaultBranch))
      return await judgeCommits(session, await tipOf(session.api, defaultBranch), after, refs);
    // A force-push also changes what it takes away, which a merge base would hide.
    return await judgeCommits(session, before, after, refs, undefined, { mergeBase: () => Promise.resolve(before) });
  } catch (error) {
    return failed(after, error);
  }
}

const MOST_LISTED_FILES = 3000;

async function touches(api: Api, pull: Pull, paths: ReadonlySet<string>, anyNewFile: boolean): Promise<boolean> {
  try {
    const files = await api.list<{ filename: string; previous_filename?: string; status?: string }>(
      `pulls/${pull.number}/files`,
      READ_PULLS,
    );
    const isNewCandidate = ({ filename, status }: (typeof files)[number]) =>
      ["added", "renamed", "copied"].includes(status ?? "") && isCandidate(filename);
    return (
      files.length >= MOST_LISTED_FILES ||
      files.some(
        (file) =>
          paths.has(file.filename) || paths.has(file.previous_filename ?? "") || (anyNewFile && isNewCandidate(file)),
      )
    );
  } catch {
    // The list only saves work. Without it the pull request is judged, and that reports any lasting fault.
    return true;
  }
}

/** Whether the next version of one of these cards may be a file of its own. */
async function keepPredecessors(cards: readonly CardReport[]): Promise<boolean> {
  const detectors = DETECTORS.filter(({ name }) => cards.some(({ format }) => format === name));
  const formats = await Promise.all(detectors.map((detector) => detector.load()));
  return formats.some(({ chain, link }) => chain ?? link?.keeping);
}

/** The open pull requests whose verdict a push to their base may have changed. */
export async function pullsAffectedBy(
  api: Api,
  push: Push,
  { report }: Outcome,
  open: readonly Pull[],
): Promise<Pull[]> {
  const onBranch = open.filter(({ base }) => base.ref === push.branch);
  const changesRules =
    !report ||
    push.forced ||
    report.findings.some(({ rule }) => rule.startsWith("policy/")) ||
    report.approval.changes?.some(({ card }) => card === undefined);
  if (changesRules) return onBranch;
  const cards = report.cards.filter(wasEdited);
  const paths = new Set(cards.flatMap(({ path, basePath }) => [path, basePath ?? path]));
  // A new card can clash with one that a pull request adds under another path.
  const addsCard =
    cards.some(({ status, basePath }) => status === "added" || basePath !== undefined) ||
    (await keepPredecessors(cards));
  const affected: Pull[] = [];
  for (const pull of cards.length > 0 ? onBranch : [])
    if (await touches(api, pull, paths, addsCard)) affected.push(pull);
  return affected;
}
