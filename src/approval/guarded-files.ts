import { decode } from "../syntaxes/decode.js";
import { LIMITS } from "../model/limits.js";
import { bytesOf, type Snapshot } from "../model/repository.js";
import type { Comparison } from "../changes/comparison.js";

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/i;

async function runsCardwarden(snapshot: Snapshot, path: string): Promise<boolean> {
  const bytes = WORKFLOW.test(path) ? await bytesOf(snapshot, path) : undefined;
  if (!bytes) return false;
  // Any mention counts, since a job that merely takes the name could stand in for the required status.
  return (
    /cardwarden/i.test(path) ||
    bytes.length > LIMITS.fileBytes ||
    decode(bytes)
      .text.split("\n")
      .some((line) => /cardwarden/i.test(line) && !line.trimStart().startsWith("#"))
  );
}

export async function hasCardwardenWorkflow(snapshot: Snapshot): Promise<boolean> {
  for (const path of snapshot.files.keys()) if (await runsCardwarden(snapshot, path)) return true;
  return false;
}

/** A file that decides what the gate lets through. */
export interface GuardedFile {
  path: string;
  role: "policy" | "named" | "workflow";
  operation: "adds" | "edits" | "deletes";
  /** The content that the branch gives it. */
  id: string;
}

export async function guardedFiles(
  { base, head, paths }: Comparison,
  policyPaths: readonly string[],
  namedFiles: readonly string[],
): Promise<GuardedFile[]> {
  const files: GuardedFile[] = [];
  for (const path of paths) {
    const isWorkflow = async () =>
      (await runsCardwarden(base.snapshot, path)) || (await runsCardwarden(head.snapshot, path));
    const role = policyPaths.includes(path)
      ? "policy"
      : namedFiles.includes(path)
        ? "named"
        : (await isWorkflow())
          ? "workflow"
          : undefined;
    const entry = head.snapshot.files.get(path);
    if (role)
      files.push({
        path,
        role,
        operation: !entry ? "deletes" : base.snapshot.files.has(path) ? "edits" : "adds",
        id: entry ? `${entry.kind} ${entry.id}` : "",
      });
  }
  return files;
}

const ROLES = {
  policy: "the policy",
  named: "a file that the policy names",
  workflow: "a workflow that runs cardwarden",
};

export const describeGuarded = ({ operation, role }: GuardedFile): string => `The branch ${operation} ${ROLES[role]}.`;
