import { realpathSync } from "node:fs";
import { isAbsolute, relative, resolve } from "node:path";
import type { PolicySource } from "../model/options.js";
import type { ParentSource } from "../model/parents.js";
import { policyFrom, usable } from "../config/load.js";
import { Policy, POLICY_PATHS } from "../policy/policy.js";
import { readBytes, statOf, toPosix } from "../sources/disk.js";

let github: Promise<ParentSource> | undefined;

/** The GitHub client loads only for a policy that extends one of another repository. */
export const parents: ParentSource = {
  read: async (file) => (await (github ??= import("./remote-parents.js").then(({ connect }) => connect()))).read(file),
};

/** A policy inside the repository is read from git like the usual one, so that a branch cannot set its own rules. */
export function policySource(config: string | undefined, root: string): PolicySource | undefined {
  if (config === undefined) return undefined;
  const inside = [root, realpathSync(root)]
    .map((folder) => toPosix(relative(folder, resolve(config))))
    .find((path) => !path.startsWith("../") && !isAbsolute(path));
  return inside ?? { name: config, bytes: readBytes(config) };
}

/** For commands that use no git: the policy that was named, or else the one of the current folder. */
export async function policyOnDisk(config: string | undefined): Promise<Policy> {
  const path = config ?? POLICY_PATHS.find((candidate) => statOf(candidate));
  if (path === undefined) return new Policy();
  const { parts } = usable(
    await policyFrom(
      { name: path, bytes: readBytes(path) },
      {
        parents,
        readFile: (named) => Promise.resolve(statOf(named)?.isFile() ? readBytes(named) : undefined),
      },
    ),
  );
  // Paths stay as they were typed, and `./rails/a.yaml` is under `rails/**` too.
  return new Policy({ ...parts, matches: (globs, typed) => parts.matches(globs, toPosix(relative(".", typed))) });
}
