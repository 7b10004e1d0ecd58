import { diff } from "../judge/diff.js";
import { pathsSnapshot, toPosix } from "../sources/disk.js";
import { policyOnDisk } from "./config.js";
import { reportOn, type ReportFlags } from "./output.js";

export async function run(base: string, head: string, flags: ReportFlags): Promise<number> {
  const policy = await policyOnDisk(flags.config);
  const { snapshot } = pathsSnapshot([base, head]);
  return reportOn(flags, () => diff({ snapshot, base: toPosix(base), head: toPosix(head), policy }), { listAll: true });
}
