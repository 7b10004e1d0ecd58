import { check } from "../judge/check.js";
import { WORKING_TREE } from "../model/repository.js";
import { readArgument } from "../sources/disk.js";
import { GitRepository } from "../sources/git-repository.js";
import { policySource } from "./config.js";
import { reportOn, type ReportFlags } from "./output.js";

const readReview = async (path: string) =>
  (await import("../config/review-file.js")).parseReviewFile(path, readArgument(path));

export async function run(flags: ReportFlags & { base?: string; head?: string; review?: string }): Promise<number> {
  const repository = await GitRepository.open(process.cwd());
  const branch = {
    repository,
    base: flags.base ?? (await repository.defaultBranch()),
    head: flags.head ?? WORKING_TREE,
    config: policySource(flags.config, repository.root),
    review: flags.review === undefined ? undefined : await readReview(flags.review),
  };
  return reportOn(flags, (options) => check({ ...options, ...branch }));
}
