import { remember, unique } from "../model/collections.js";
import { CardwardenError } from "../model/errors.js";
import type { History, Repository, Snapshot } from "../model/repository.js";
import { commitsPresent, type GitMirror } from "../sources/git-mirror.js";
import { isCommitId } from "../sources/git-refs.js";
import type { GitRepository } from "../sources/git-repository.js";
import { isTooCostly, type Api } from "./api.js";
import { readCommits } from "./commit-list.js";
import type { Commit } from "./types.js";

interface ComparePage {
  merge_base_commit: { sha: string };
  total_commits?: number;
  commits: Commit[];
}

interface Compared {
  base: string;
  mergeBase: string;
  /** Pages are read only as far as someone needs them. */
  firstPage: Commit[];
  all(): Promise<Commit[]>;
}

export interface Checkout {
  repository: GitRepository;
  shallow: boolean;
}

/**
 * A repository on GitHub. Files come from git: from the job's checkout where that has the commit, and
 * otherwise fetched at depth 1. The commit graph comes from the API, so nothing depends on a checkout's depth.
 * Where the API gives up, or many branches are asked about, the graph is fetched with git.
 */
export class RemoteRepository implements Repository {
  private readonly homes = new Map<string, GitRepository | undefined>();
  private readonly comparisons = new Map<string, Promise<Compared | undefined>>();
  private readonly mergeBases = new Map<string, Promise<string | undefined>>();
  private readonly known: Compared[] = [];
  private readonly parents = new Map<string, string>();
  private readonly fallbackRefs: string[] = [];
  /** The commits whose ancestors are all in `graph`. */
  private readonly graphed = new Set<string>();

  constructor(
    private readonly api: Api,
    readonly mirror: GitMirror,
    private readonly graph: GitMirror,
    private readonly checkout?: Checkout,
  ) {}

  /** Gets these commits in one fetch. `refs` are fetched instead if the server refuses commits by id. */
  async prefetch(commits: readonly string[], refs: readonly string[] = []): Promise<void> {
    this.fallbackRefs.push(...refs);
    let lacking = unique(commits).filter((commit) => isCommitId(commit) && !this.homes.has(commit));
    const take = (home: GitRepository | undefined, found: readonly string[]): void => {
      for (const commit of found) this.homes.set(commit, home);
      lacking = lacking.filter((commit) => !this.homes.has(commit));
    };
    if (this.checkout) take(this.checkout.repository, await commitsPresent(this.checkout.repository.root, lacking));
    take(this.mirror, await this.mirror.present(lacking));
    if (lacking.length === 0) return;
    if (await this.mirror.fetch(lacking, 1)) return take(this.mirror, lacking);

    for (const ref of unique(this.fallbackRefs.splice(0))) await this.mirror.fetch([ref], "all");
    take(this.mirror, await this.mirror.present(lacking));
    // One commit that is gone must not take the others with it.
    for (const commit of lacking)
      take(lacking.length > 1 && (await this.mirror.fetch([commit], 1)) ? this.mirror : undefined, [commit]);
  }

  async resolve(ref: string): Promise<string | undefined> {
    await this.prefetch([ref]);
    return this.homes.get(ref) && ref;
  }

  async snapshot(commit: string): Promise<Snapshot> {
    await this.prefetch([commit]);
    const home = this.homes.get(commit);
    if (!home) throw new CardwardenError(`The commit ${commit} could not be fetched.`);
    return home.snapshot(commit);
  }

  private compare(base: string, head: string): Promise<Compared | undefined> {
    const path = `compare/${base}...${head}`;
    return remember(this.comparisons, path, async () => {
      const pages = this.api.pages<ComparePage>(path, "contents: read");
      const first = await pages.next().catch((error: { status?: number; message?: string }) => {
        if (error.status === 404 && /no common ancestor/i.test(error.message ?? "")) return undefined;
        throw error as Error;
      });
      if (!first || first.done) return undefined;
      const { merge_base_commit, commits: firstPage, total_commits: total } = first.value;
      let rest: Promise<Commit[]> | undefined;
      const readRest = async (): Promise<Commit[]> => {
        const commits = [...firstPage];
        for await (const page of pages) commits.push(...page.commits);
        if (commits.length < (total ?? 0))
          throw new CardwardenError(`GitHub listed only ${commits.length} of the branch's ${total} commits.`);
        return commits;
      };
      const compared = { base, mergeBase: merge_base_commit.sha, firstPage, all: () => (rest ??= readRest()) };
      this.known.push(compared);
      return compared;
    });
  }

  /** The merge base of a commit in a branch that is already listed, where its parents leave no doubt. */
  private knownMergeBase(base: string, head: string): string | undefined {
    for (const { firstPage, mergeBase } of this.known.filter((compared) => compared.base === base)) {
      const parents = new Map(firstPage.map(({ sha, parents }) => [sha, parents.map((parent) => parent.sha)]));
      if (!parents.has(head)) continue;
      const reached = new Set([head]);
      for (const commit of reached) for (const parent of parents.get(commit) ?? []) reached.add(parent);
      const outside = [...reached].filter((commit) => !parents.has(commit));
      if (outside.includes(mergeBase)) return mergeBase;
      if (outside.length === 1 && firstPage.length < 100) return outside[0];
    }
    return undefined;
  }

  private async wholeCheckoutWith(...commits: string[]): Promise<GitRepository | undefined> {
    const { repository, shallow } = this.checkout ?? {};
    return repository && !shallow && (await commitsPresent(repository.root, commits)).length === commits.length
      ? repository
      : undefined;
  }

  /** Gets the ancestry of these commits in one fetch, so that no question about it costs a request. False if any is gone. */
  async prefetchGraph(commits: readonly string[]): Promise<boolean> {
    const lacking = unique(commits).filter((commit) => !this.graphed.has(commit));
    if (lacking.length === 0 || (await this.wholeCheckoutWith(...commits))) return true;
    if (!lacking.every(isCommitId) || !(await this.graph.fetch(lacking, "graph"))) return false;
    for (const commit of lacking) this.graphed.add(commit);
    return true;
  }

  private async graphWith(...commits: string[]): Promise<GitRepository | undefined> {
    return commits.every((commit) => this.graphed.has(commit)) ? this.graph : this.wholeCheckoutWith(...commits);
  }

  /** Asks the API, and git if the comparison is too large for the API. */
  private async byApiOrGit<T>(
    commits: string[],
    byApi: () => Promise<T>,
    byGit: (graph: GitRepository) => Promise<T>,
  ): Promise<T> {
    try {
      return await byApi();
    } catch (error) {
      const graph = isTooCostly(error) && (await this.prefetchGraph(commits)) && (await this.graphWith(...commits));
      if (!graph) throw error;
      return byGit(graph);
    }
  }

  /** Asks git if it has the graph already, which costs no request. */
  private async askGraph<T>(
    commits: string[],
    byApi: () => Promise<T>,
    byGit: (graph: GitRepository) => Promise<T>,
  ): Promise<T> {
    const graph = await this.graphWith(...commits);
    return graph ? byGit(graph) : this.byApiOrGit(commits, byApi, byGit);
  }

  private async compared(base: string, head: string): Promise<Commit[]> {
    return (await (await this.compare(base, head))?.all()) ?? [];
  }

  async mergeBase(base: string, head: string): Promise<string | undefined> {
    if (base === head || this.parents.get(head) === base) return base;
    return remember(this.mergeBases, `${base} ${head}`, () =>
      this.askGraph(
        [base, head],
        async () => this.knownMergeBase(base, head) ?? (await this.compare(base, head))?.mergeBase,
        (graph) => graph.mergeBase(base, head),
      ),
    );
  }

  async forkPoints(base: string, head: string): Promise<string[]> {
    const byApi = async (): Promise<string[]> => {
      const commits = await this.compared(base, head);
      const own = new Set(commits.map(({ sha }) => sha));
      return unique(commits.flatMap(({ parents }) => parents.map(({ sha }) => sha))).filter((sha) => !own.has(sha));
    };
    const points = await this.askGraph([base, head], byApi, (graph) => graph.forkPoints(base, head));
    await this.prefetch(points);
    return points;
  }

  /** The commits that `head` has and `base` lacks, oldest first, with the accounts behind them. */
  commits(base: string, head: string): Promise<Commit[]> {
    return this.byApiOrGit(
      [base, head],
      () => this.compared(base, head),
      async (graph) => readCommits(this.api, head, await graph.commitsBetween(base, head)),
    );
  }

  async commitsBetween(base: string, head: string): Promise<string[]> {
    const commits = await this.askGraph(
      [base, head],
      async () => (await this.compared(base, head)).map(({ sha }) => sha),
      (graph) => graph.commitsBetween(base, head),
    );
    await this.prefetch(commits);
    return commits;
  }

  async history(commit: string): Promise<History> {
    const local = await this.wholeCheckoutWith(commit);
    if (!local && !(await this.mirror.fetch([commit], "all")) && (await this.mirror.present([commit])).length === 0)
      throw new CardwardenError(`The history of ${commit} could not be fetched.`);
    const history = await (local ?? this.mirror).history(commit);
    for (const [index, step] of history.steps.entries()) {
      this.homes.set(step.commit, local ?? this.mirror);
      const parent = history.steps[index - 1]?.commit;
      if (parent) this.parents.set(step.commit, parent);
    }
    return history;
  }
}
