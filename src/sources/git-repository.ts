import { remember } from "../model/collections.js";
import { CardwardenError } from "../model/errors.js";
import { beginStage } from "../model/progress.js";
import type { Revision } from "../model/report.js";
import { WORKING_TREE, type History, type Repository, type Snapshot } from "../model/repository.js";
import { quote } from "../text/words.js";
import { blobReader } from "./git-blobs.js";
import { gitSift } from "./git-grep.js";
import { listSteps, listTree } from "./git-objects.js";
import { git, GitError, gitLine } from "./git-process.js";
import { commitNamed, findDefaultBranch, resolveRevision } from "./git-refs.js";
import { snapshotOf } from "./snapshot.js";
import { workingTree } from "./working-tree.js";

const SNAPSHOTS_KEPT = 6;

/** A repository on this machine, bare or not. It is only ever read. */
export class GitRepository implements Repository {
  private readonly snapshots = new Map<string, Promise<Snapshot>>();

  constructor(readonly root: string) {}

  /** Opens the repository that `folder` is in. */
  static async open(folder: string): Promise<GitRepository> {
    try {
      return new GitRepository((await gitLine(folder, ["rev-parse", "--show-toplevel"])) ?? folder);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      if (error.stderr.includes("work tree")) return new GitRepository(folder);
      if (!error.stderr.includes("not a git repository")) throw error;
      throw new CardwardenError(
        `${quote(folder, 300)} is not in a git repository. To judge files without git, use \`cardwarden validate\`.`,
      );
    }
  }

  async resolve(ref: string): Promise<string | undefined> {
    return ref === WORKING_TREE ? ref : resolveRevision(this.root, ref);
  }

  /** The branch that a pull request would go into. `trustOrigin` takes `origin/HEAD` even if that is the branch in hand. */
  defaultBranch({ trustOrigin = false } = {}): Promise<string> {
    return findDefaultBranch(this.root, trustOrigin);
  }

  snapshot(commit: string): Promise<Snapshot> {
    const [oldest] = this.snapshots.keys();
    if (oldest !== undefined && this.snapshots.size >= SNAPSHOTS_KEPT && !this.snapshots.has(commit))
      this.snapshots.delete(oldest);
    return remember(this.snapshots, commit, async () =>
      commit === WORKING_TREE
        ? workingTree(this.root)
        : snapshotOf(await listTree(this.root, commit), blobReader(this.root), gitSift(this.root, commit)),
    );
  }

  /** In the middle of a merge, the working tree stands on both sides of it. */
  private async tipsOf(commit: string): Promise<string[]> {
    if (commit !== WORKING_TREE) return [commit];
    const tips = await Promise.all(["HEAD", "MERGE_HEAD"].map((name) => commitNamed(this.root, name)));
    return tips.filter((tip) => tip !== undefined);
  }

  async mergeBase(base: string, head: string): Promise<string | undefined> {
    const tips = await this.tipsOf(head);
    return tips.length === 0 ? undefined : gitLine(this.root, ["merge-base", base, ...tips]);
  }

  async forkPoints(base: string, head: string): Promise<string[]> {
    return (await gitLine(this.root, ["merge-base", "--all", base, ...(await this.tipsOf(head))]))?.split("\n") ?? [];
  }

  async commitsBetween(base: string, head: string): Promise<string[]> {
    const output = await git(this.root, [
      "rev-list",
      "--reverse",
      "--topo-order",
      ...(await this.tipsOf(head)),
      `^${base}`,
      "--",
    ]);
    return output.toString().split("\n").filter(Boolean);
  }

  async revisionOf(commit: string): Promise<Revision | undefined> {
    const [tip] = await this.tipsOf(commit);
    if (tip === undefined) return undefined;
    const date = await gitLine(this.root, ["log", "-1", "--no-show-signature", "--format=%cI", tip, "--"]);
    return { commit: tip, date, ...(commit === WORKING_TREE && { workingTree: true }) };
  }

  async history(commit: string): Promise<History> {
    beginStage("Listing commits");
    const [tip] = await this.tipsOf(commit);
    const steps = tip === undefined ? [] : await listSteps(this.root, ["--first-parent", tip]);
    // A shallow clone hides the parents of its oldest commit from the log, but the object still names them.
    const oldest = steps[0] && (await git(this.root, ["cat-file", "commit", steps[0].commit])).toString();
    return { steps, complete: !/^tree \w+\nparent /.test(oldest ?? ""), read: blobReader(this.root) };
  }
}
