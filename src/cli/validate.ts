import { validate } from "../judge/validate.js";
import { pathsSnapshot } from "../sources/disk.js";
import { policyOnDisk } from "./config.js";
import { reportOn, type ReportFlags } from "./output.js";

export async function run(paths: string[], flags: ReportFlags): Promise<number> {
  const policy = await policyOnDisk(flags.config);
  const countsCards = flags.format === "text";
  return reportOn(flags, (options) => validate({ ...options, ...pathsSnapshot(paths), policy, countsCards }));
}
