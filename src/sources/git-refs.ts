import { CardwardenError } from "../model/errors.js";
import { git, gitLine } from "./git-process.js";

export const isCommitId = (text: string): boolean => /^[0-9a-f]{40}(?:[0-9a-f]{24})?$/.test(text);

const ORIGIN = "refs/remotes/origin/";
/** The names that a default branch usually has, likeliest first. */
const USUAL_NAMES = ["main", "master", "trunk", "develop", "development", "dev"];

/** The refs that match, by their full names. `target` is empty unless the ref is symbolic. */
async function listRefs(folder: string, patterns: readonly string[]) {
  const output = await git(folder, ["for-each-ref", "--format=%(refname) %(objectname) %(symref)", ...patterns]);
  const lines = output.toString().split("\n").filter(Boolean);
  return new Map(
    lines.map((line) => line.split(" ")).map(([name = "", commit = "", target = ""]) => [name, { commit, target }]),
  );
}

/** The commit that git itself takes a revision for. */
export const commitNamed = (folder: string, revision: string): Promise<string | undefined> =>
  gitLine(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);

export const isShallow = async (folder: string): Promise<boolean> =>
  (await gitLine(folder, ["rev-parse", "--is-shallow-repository"])) !== "false";

/**
 * Resolves a revision, taking a branch before a tag of the same name. Git does the opposite, which lets a tag named
 * `main` stand in for the base. A CI checkout often has only the remote's copy of a branch, so that counts too.
 */
export async function resolveRevision(folder: string, revision: string): Promise<string | undefined> {
  const [, name = "", suffix = ""] = /^(.*?)([~^].*|@\{.*)?$/s.exec(revision) ?? [];
  if (isCommitId(name) || /^(?:(?:[A-Z_]+_)?HEAD|@|)$/.test(name)) return commitNamed(folder, revision);
  const candidates = name.startsWith("refs/") ? [name] : [`refs/remotes/${name}`, `refs/heads/${name}`, ORIGIN + name];
  const refs = await listRefs(folder, candidates);
  const found = candidates.find((ref) => refs.has(ref));
  if (found === undefined) return commitNamed(folder, revision);
  return suffix || found.startsWith("refs/tags/") ? commitNamed(folder, found + suffix) : refs.get(found)?.commit;
}

export class NoDefaultBranchError extends CardwardenError {}

/** Whether a branch of the remote is the one that is checked out, by its name or as a detached commit. */
async function isCheckedOut(folder: string, ref: string, commit: string): Promise<boolean> {
  const current = await gitLine(folder, ["symbolic-ref", "--quiet", "HEAD"]);
  return current === undefined
    ? (await commitNamed(folder, "HEAD")) === commit
    : current === `refs/heads/${ref.slice(ORIGIN.length)}`;
}

/**
 * The branch that a pull request would go into. In a clone of a clone, `origin/HEAD` is merely the branch that was
 * checked out there, and a branch that is compared with itself always passes. So an `origin/HEAD` that has an unusual
 * name and is checked out is doubted, unless `trustOrigin` is set.
 */
export async function findDefaultBranch(folder: string, trustOrigin: boolean): Promise<string> {
  const refs = await listRefs(folder, ["refs/heads", "refs/remotes/origin"]);
  const usual = USUAL_NAMES.flatMap((name) => [ORIGIN + name, `refs/heads/${name}`]);
  const { target: declared, commit = "" } = refs.get(`${ORIGIN}HEAD`) ?? {};
  if (declared && (trustOrigin || usual.includes(declared) || !(await isCheckedOut(folder, declared, commit))))
    return declared;
  const found = usual.find((ref) => refs.has(ref));
  if (found) return found;

  // A clone that has every branch of its origin, and no likelier one among them, leaves no reason for doubt.
  if (declared && (await gitLine(folder, ["config", "--get-all", "remote.origin.fetch"]))?.includes("*"))
    return declared;
  const [only, second] = refs.keys();
  if (only?.startsWith("refs/heads/") && second === undefined && !(await isShallow(folder))) return only;
  throw new NoDefaultBranchError(
    (await commitNamed(folder, "HEAD")) === undefined && refs.size === 0
      ? "This repository has no branch to compare with. Commit something, or use `cardwarden validate`."
      : "Cannot tell which branch is the default one. Fetch it, or name it with `--base`.",
  );
}
