import { CardReader } from "../cards/reader.js";
import { Timeline } from "../changes/timeline.js";
import { groupBy } from "../model/collections.js";
import type { Arrival, EvidenceOptions, PolicySource } from "../model/options.js";
import type { ApprovalRecord } from "../model/report.js";
import type { ParentSource } from "../model/parents.js";
import type { History, HistoryStep, Repository } from "../model/repository.js";
import { BrokenPolicyError } from "../config/load.js";
import { Policy } from "../policy/policy.js";
import { approvalBypassed } from "../rules/approval.js";
import { openBranch } from "./branch.js";
import type { Landing } from "../rules/hooks.js";
import type { Faults } from "./faults.js";

interface Audited {
  repository: Repository;
  history: History;
  reader: CardReader;
  policy: Policy;
  config?: PolicySource;
  parents?: ParentSource;
}

/** An earlier audit names a rebased pull request by its last commit, and the change may lie in one before it. */
async function rememberedSteps(
  { steps }: History,
  { alsoCommits = [], arrivalOf }: EvidenceOptions,
): Promise<Set<HistoryStep>> {
  const remembered = new Set<HistoryStep>();
  for (const [index, step] of steps.entries()) {
    if (!alsoCommits.some((start) => step.commit.startsWith(start))) continue;
    remembered.add(step);
    const pull = step.parents.length === 1 && (await arrivalOf?.(step.commit))?.pullRequest;
    for (const earlier of pull ? steps.slice(0, index).reverse() : []) {
      if ((await arrivalOf?.(earlier.commit))?.pullRequest !== pull) break;
      remembered.add(earlier);
    }
  }
  return remembered;
}

/** The steps that could hold a change needing approval. The first commit of all changes nothing. */
async function suspectSteps(
  { history, reader, policy, config }: Audited,
  options: EvidenceOptions,
): Promise<HistoryStep[]> {
  const remembered = await rememberedSteps(history, options);
  // A committer chooses the date, so all that follows a recent commit is recent.
  const pushed = new Set(await options.pushed?.());
  const first = history.steps.findIndex(({ commit, date }) => pushed.has(commit) || new Date(date) >= options.since);
  const recent = history.steps.filter(
    (step, index) => step.parents.length > 0 && ((first !== -1 && index >= first) || remembered.has(step)),
  );
  // What the policy excludes today, it may not have excluded then.
  const readers = policy.parts.layers.length > 0 ? [reader, new CardReader(new Policy())] : [reader];
  for (const each of readers)
    await each.read(
      history,
      recent.flatMap(({ before, after }) => [...before, ...after]),
    );

  const suspects: HistoryStep[] = [];
  const timelines = readers.map((each) => new Timeline(history, each));
  const isRecent = new Set(recent);
  for (const step of history.steps) {
    if (!isRecent.has(step)) {
      for (const timeline of timelines) timeline.skip(step);
      continue;
    }
    const files = [...step.before, ...step.after];
    let suspect = files.some(
      ([path]) => path.startsWith(".github/") || path === config || policy.parts.namedFiles.includes(path),
    );
    for (const timeline of timelines) {
      const { base, head } = await timeline.take(step);
      suspect ||= [...base, ...head].some(({ recognised }) => recognised);
    }
    if (suspect) suspects.push(step);
  }
  return suspects;
}

/** Lists each recent change that needed approval, under the policy of its day, with the approval that it had. */
export async function gatherEvidence(
  audited: Audited,
  options: EvidenceOptions,
  faults: Faults,
): Promise<{ records: ApprovalRecord[]; landings: Landing[] }> {
  const { repository, config, parents } = audited;
  const arrivals: { step: HistoryStep; arrival?: Arrival }[] = [];
  for (const step of await suspectSteps(audited, options))
    arrivals.push({ step, arrival: await options.arrivalOf?.(step.commit) });
  if (!options.arrivalOf)
    faults.skip(
      approvalBypassed.id,
      "Who approved a change is known only to GitHub. Set GITHUB_TOKEN and GITHUB_REPOSITORY, or run the audit as an Action.",
    );

  const records: ApprovalRecord[] = [];
  const landings: Landing[] = [];
  // A rebase merge lands one pull request as several commits.
  for (const group of groupBy(arrivals, ({ step, arrival }) => arrival?.pullRequest ?? step.commit).values()) {
    const base = group[0]?.step.parents[0] ?? "";
    const { step, arrival } = group.at(-1) as (typeof group)[number];
    const open = (source: PolicySource | undefined) =>
      openBranch({ repository, base, head: step.commit, config: source, parents, landed: true }, "pairing");
    const branch = await open(config).catch((error: unknown) => {
      if (error instanceof BrokenPolicyError) return open({ name: "defaults", bytes: new Uint8Array() });
      throw error;
    });
    const { approval } = await branch.decide(arrival?.review(base));
    if (approval.state === "not-needed") continue;

    const { state, approvers, changes = [] } = approval;
    const { pullRequest = null, requester = null, time = step.date } = arrival ?? {};
    for (const { path, card, message } of changes)
      records.push({
        path,
        card,
        change: message,
        commit: step.commit,
        pullRequest,
        requester,
        approvers,
        time,
        state,
      });
    landings.push({ commit: step.commit, pullRequest, approval });
  }
  return { records, landings };
}
