import { check } from "../judge/check.js";
import { WORKING_TREE } from "../model/repository.js";
import { readArgument } from "../sources/disk.js";
import { GitRepository } from "../sources/git-repository.js";
import { baseFor, type BaseFlags } from "./base.js";
import { parents, policySource } from "./config.js";
import { reportOn, type ReportFlags } from "./output.js";

const readReview = async (path: string) =>
  (await import("../config/review-file.js")).parseReviewFile(path, readArgument(path));

export async function run(flags: ReportFlags & BaseFlags & { head?: string; review?: string }): Promise<number> {
  const repository = await GitRepository.open(process.cwd());
  const config = policySource(flags.config, repository.root);
  const branch = {
    ...(await baseFor(repository, flags, config)),
    head: flags.head ?? WORKING_TREE,
    config,
    parents,
    review: flags.review === undefined ? undefined : await readReview(flags.review),
  };
  return reportOn(flags, (options) => check({ ...options, ...branch }));
}
