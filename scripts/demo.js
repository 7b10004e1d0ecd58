// Builds a throw-away repository from examples/, edits its cards on a branch, and judges that branch.
// It needs only Node and git, so it runs before anything is installed. Arguments go on to `cardwarden check`.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "cardwarden-demo-"));
const settings = [
  "user.name=demo",
  "user.email=demo@example.com",
  "commit.gpgsign=false",
  "core.autocrlf=false",
].flatMap((setting) => ["-c", setting]);
const git = (...args) => execFileSync("git", [...settings, ...args], { cwd: folder });

try {
  cpSync(inProject("examples/cards"), folder, { recursive: true });
  git("init", "--quiet", "--template=", "--initial-branch=main");
  git("add", ".");
  git("commit", "--quiet", "--no-verify", "--message", "Add the cards");
  git("checkout", "--quiet", "-b", "change");
  git("apply", inProject("examples/branch.patch"));
  git("commit", "--quiet", "--no-verify", "--all", "--message", "Let the agent issue refunds");

  console.error("$ cardwarden check --base main --head change\n");
  const cli = realpathSync(inProject("dist/cli.js"));
  const { status } = spawnSync(
    process.execPath,
    [cli, "check", "--base", "main", "--head", "change", ...process.argv.slice(2)],
    { cwd: folder, stdio: "inherit" },
  );
  // The branch has a planted mistake, so the demo has worked when the check fails.
  console.error(
    `\ncardwarden exited with ${status}${status === 1 ? ", as it should: the branch has a planted mistake" : ""}.`,
  );
  process.exitCode = status === 1 ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
