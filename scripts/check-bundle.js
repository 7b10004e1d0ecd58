// Fails if dist/ is not exactly what the source builds: a changed, missing or left-over file.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const contentsOf = (folder) =>
  new Map(
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name), "latin1")]),
  );

const fresh = mkdtempSync(join(tmpdir(), "cardwarden-dist-"));
try {
  execFileSync(process.execPath, ["scripts/bundle.js", fresh], { stdio: "inherit" });
  const [built, committed] = [contentsOf(fresh), contentsOf("dist")];
  const stale = [...new Set([...built.keys(), ...committed.keys()])].filter(
    (name) => built.get(name) !== committed.get(name),
  );
  console.log(
    stale.length > 0
      ? `dist/ is stale. Run \`npm run bundle\` and commit:\n  ${stale.join("\n  ")}`
      : `dist/ is current (${built.size} files).`,
  );
  process.exitCode = stale.length > 0 ? 1 : 0;
} finally {
  rmSync(fresh, { recursive: true, force: true });
}
