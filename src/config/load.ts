import { CardwardenError } from "../model/errors.js";
import type { PolicySource } from "../model/options.js";
import type { ParentSource } from "../model/parents.js";
import { bytesOf, type Snapshot } from "../model/repository.js";
import { describeFaults } from "./data-file.js";
import type { Sources } from "./location.js";
import type { BrokenPolicy } from "./parse.js";
import { Policy, POLICY_PATHS } from "../policy/policy.js";

/** An empty policy, for a run that must go on although the repository's own is broken. */
export const DEFAULT_POLICY: PolicySource = { name: "defaults", bytes: new Uint8Array() };

/** The places where a branch could put or edit the policy. */
export const policyPaths = (source: PolicySource | undefined): readonly string[] =>
  source === undefined ? POLICY_PATHS : typeof source === "string" ? [source] : [];

/** The parser and its libraries load only for a repository that has a policy. */
export async function policyFrom(
  own: Exclude<PolicySource, string> | undefined,
  sources: Sources,
): Promise<Policy | BrokenPolicy> {
  if (!own && sources.parents?.imposed === undefined) return new Policy();
  return (await import("./parse.js")).parsePolicy(own, sources);
}

export async function policyIn(
  snapshot: Snapshot,
  source?: PolicySource,
  parents?: ParentSource,
): Promise<Policy | BrokenPolicy> {
  const readFile = (path: string) => bytesOf(snapshot, path);
  if (typeof source === "object") return policyFrom(source, { readFile, parents });
  const [path, second] = policyPaths(source).filter((candidate) => snapshot.files.has(candidate));
  if (path === undefined) return policyFrom(undefined, { readFile, parents });
  const broken = (message: string, help: string): BrokenPolicy => ({
    faults: [{ path: second ?? path, pointer: "", line: 1, column: 1, message, help }],
    namedFiles: [],
  });
  if (second !== undefined) return broken(`There are two policies: this one and \`${path}\`.`, "Keep one of them.");
  const bytes = await readFile(path);
  return bytes
    ? policyFrom({ name: path, bytes }, { readFile, parents })
    : broken("The policy is a symbolic link or a submodule, which is never followed.", "Put the file itself here.");
}

/** What judges the repair of a broken policy: the owner's policy, if one is imposed and sound, or else the defaults. */
export async function policyForRepair(snapshot: Snapshot, parents?: ParentSource): Promise<Policy> {
  const imposed = await policyFrom(undefined, { readFile: (path) => bytesOf(snapshot, path), parents });
  return imposed instanceof Policy ? imposed : new Policy();
}

export class BrokenPolicyError extends CardwardenError {
  constructor({ faults, remoteFaults = [], dependsOnRemote }: BrokenPolicy, which = "The policy") {
    super(
      `${which} ${dependsOnRemote ? "inherits what cannot be used" : "is broken"}:${describeFaults([...remoteFaults, ...faults])}`,
    );
  }
}

export function usable(policy: Policy | BrokenPolicy): Policy {
  if (policy instanceof Policy) return policy;
  throw new BrokenPolicyError(policy);
}
