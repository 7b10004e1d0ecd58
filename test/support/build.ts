import { execFileSync } from "node:child_process";

/** Process tests run bundles of the source as it is now. They go beside dist/, which stays as committed. */
export default function build() {
  execFileSync(process.execPath, ["scripts/bundle.js", ".test-dist", "--no-types"], { stdio: "inherit" });
}
