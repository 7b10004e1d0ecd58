import { spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, ".test-dist", "cli.js");
export const ACTION = join(ROOT, ".test-dist", "action.js");

/** Nothing of the developer's own set-up, and no route to GitHub: port 1 on loopback refuses at once. */
export const CLEAN_ENV = {
  PATH: process.env.PATH,
  SystemRoot: process.env.SystemRoot,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: join(ROOT, "test", "support", "gitconfig"),
  GITHUB_API_URL: "http://127.0.0.1:1",
  GITHUB_SERVER_URL: "http://127.0.0.1:1",
};

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "cardwarden-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export function runNode(args, { cwd = ROOT, env = {}, input = "" } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(process.execPath, ["--max-old-space-size=512", ...args], {
      cwd,
      env: { ...CLEAN_ENV, ...env },
    });
    const [out, err] = [[], []];
    child.stdout.on("data", (chunk) => out.push(chunk));
    child.stderr.on("data", (chunk) => err.push(chunk));
    child.stdin.on("error", () => {}).end(input);
    child.on("error", reject);
    child.on("close", (status) =>
      resolve({ status, stdout: Buffer.concat(out).toString(), stderr: Buffer.concat(err).toString() }),
    );
  });
}

export const runCli = (args, options) => runNode([CLI, ...args], options);
