import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createTwoFilesPatch } from "diff";
import { applyPlan, type FileEdit } from "../../agentcli/github-actions/apply.js";
import { CAPABILITIES } from "../../agentcli/github-actions/capabilities.js";
import { originOf } from "../../agentcli/github-actions/ownership.js";
import { readPlan } from "../../agentcli/read-plan.js";
import { diskError, readBytes, statOf, toPosix } from "../../sources/disk.js";
import { writeAtomically } from "../../sources/write-file.js";
import { oneLine } from "../../text/words.js";
import { printJson, readDocument } from "./json.js";
import { print } from "../stdout.js";

/** The folder's YAML files by name. A link or a folder is empty, so it is never followed and never ours. */
function filesIn(folder: string): Map<string, string> {
  try {
    const entries = statOf(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
    return new Map(
      entries
        .filter(({ name }) => /\.ya?ml$/i.test(name))
        .map((entry) => [entry.name, entry.isFile() ? readBytes(join(folder, entry.name)).toString() : ""]),
    );
  } catch (error) {
    throw diskError("list", folder, error);
  }
}

function refuse(heading: string, reasons: string[]): number {
  process.stderr.write(
    `cardwarden: ${heading} Nothing was written.\n${reasons.map((line) => `  ${oneLine(line)}\n`).join("")}`,
  );
  return 1;
}

function carryOut({ name, before, after }: FileEdit, folder: string, dryRun: boolean): string {
  const path = toPosix(join(folder, name));
  if (before === after) return `unchanged ${oneLine(path)}\n`;
  if (dryRun) {
    const [old, now] = [before, after].map((text) => (text === undefined ? "/dev/null" : oneLine(path))) as [
      string,
      string,
    ];
    return createTwoFilesPatch(old, now, before ?? "", after ?? "");
  }
  // On a disk that ignores case, a file of another spelling would be replaced unseen.
  if (before === undefined && statOf(path)) throw diskError("write", path, new Error("a file is in the way"));
  if (after === undefined) rmSync(path);
  else writeAtomically(path, after);
  return `${after === undefined ? "removed" : before === undefined ? "created" : "updated"} ${oneLine(path)}\n`;
}

interface ApplyFlags {
  dir: string;
  environment?: string[];
  dryRun?: boolean;
  prune?: boolean;
}

export async function apply(path: string, { dir, environment, dryRun = false, prune }: ApplyFlags): Promise<number> {
  const file = await readDocument(path);
  const read = "data" in file ? readPlan(file.data) : file;
  if ("errors" in read)
    return refuse(
      "The plan is invalid.",
      read.errors.map(({ path, message }) => `${path}: ${message}`),
    );
  const { refusals, edits, notes } = applyPlan(read.plan, filesIn(dir), { environments: environment, prune });
  if (refusals.length > 0)
    return refuse(
      "The plan cannot be applied.",
      refusals.map(({ task, field, reason }) => `${task}, ${field}: ${reason}`),
    );
  for (const edit of edits) print(carryOut(edit, dir, dryRun));
  for (const note of notes) process.stderr.write(`${oneLine(note)}\n`);
  return 0;
}

export function inspect({ dir }: { dir: string }): number {
  const files = [...filesIn(dir)].flatMap(([name, text]) => {
    const origin = originOf(text);
    return origin ? { path: toPosix(join(dir, name)), ...origin } : [];
  });
  return printJson({ ok: true, files });
}

export const capabilities = (): number => printJson(CAPABILITIES);
