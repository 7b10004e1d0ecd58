import { policyIn, policyPaths } from "../config/load.js";
import type { BranchOptions, PolicySource } from "../model/options.js";
import { WORKING_TREE, type Repository } from "../model/repository.js";
import { Policy } from "../policy/policy.js";
import { isShallow, NoDefaultBranchError } from "../sources/git-refs.js";
import type { GitRepository } from "../sources/git-repository.js";
import { snapshotOf } from "../sources/snapshot.js";
import { parents } from "./config.js";

export interface BaseFlags {
  base?: string;
  /** The command runs as a git hook, which must work in any clone. */
  hook?: boolean;
}

type Base = Pick<BranchOptions, "repository" | "base">;

const NO_COMMIT = ":no-commit";

/** A base with no card, for a first commit. It has the working tree's policy, since there is no earlier one to obey. */
async function emptyBase(local: GitRepository, config: PolicySource | undefined): Promise<Base> {
  const tree = await local.snapshot(WORKING_TREE);
  const policy = await policyIn(tree, config, parents);
  const kept = policy instanceof Policy ? [...policyPaths(config), ...policy.parts.namedFiles] : [];
  const empty = snapshotOf(new Map([...tree.files].filter(([path]) => kept.includes(path))), (files, receive) =>
    tree.read(files, receive),
  );
  const repository: Repository = {
    resolve: (ref) => (ref === NO_COMMIT ? Promise.resolve(ref) : local.resolve(ref)),
    snapshot: (commit) => (commit === NO_COMMIT ? Promise.resolve(empty) : local.snapshot(commit)),
    mergeBase: () => Promise.resolve(NO_COMMIT),
    commitsBetween: () => Promise.resolve([]),
    history: () => local.history(WORKING_TREE),
  };
  return { repository, base: NO_COMMIT };
}

/** The base that a hook can compare with, if this clone has one. A name that a whole clone lacks is left to fail. */
async function reachableBase(repository: GitRepository, named: string | undefined): Promise<string | undefined> {
  try {
    const base = named ?? (await repository.defaultBranch());
    const tip = await repository.resolve(base);
    if (tip === undefined) return (await isShallow(repository.root)) ? undefined : base;
    return (await repository.mergeBase(tip, WORKING_TREE)) && base;
  } catch (error) {
    if (error instanceof NoDefaultBranchError) return undefined;
    throw error;
  }
}

/** What a command compares with. Where no base can be had, a hook judges what is not yet committed, and says so. */
export async function baseFor(repository: GitRepository, flags: BaseFlags, config?: PolicySource): Promise<Base> {
  if (!flags.hook) return { repository, base: flags.base ?? (await repository.defaultBranch()) };
  if ((await repository.resolve("HEAD")) === undefined) return emptyBase(repository, config);
  const base = await reachableBase(repository, flags.base);
  if (base === undefined)
    process.stderr.write(
      "cardwarden: This clone shows no history shared with a base branch, so only uncommitted edits are judged.\n",
    );
  return { repository, base: base ?? "HEAD" };
}
