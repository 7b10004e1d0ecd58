import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { GitRepository } from "../../src/sources/git-repository.js";
import { POLICY, RAIL, rail } from "../support/cards.js";
import { CLEAN_ENV, ROOT, runCli, scratchFolder } from "../support/process.js";
import { Repo } from "../support/repo.js";

const unbumped = { [RAIL]: rail({ "/job": "Prepare a refund." }) };

/** A repository whose checked-out branch `change` is one commit ahead of its first branch. */
function onBranch(first = "main") {
  const repo = new Repo();
  repo.git("checkout", "-q", "-b", first);
  const base = repo.commit({ [RAIL]: rail() });
  repo.git("checkout", "-q", "-b", "change");
  return { repo, base, head: repo.commit({ "a.md": "a" }) };
}

function cloneOf(repo, ...flags) {
  const folder = scratchFolder();
  repo.git("clone", "-q", ...flags, pathToFileURL(repo.folder).href, folder);
  return new Repo(folder);
}

test("a branch goes before a tag of its name, however it is written", async () => {
  const { repo, base, head } = onBranch();
  repo.git("update-ref", "refs/remotes/origin/main", base);
  repo.git("update-ref", "refs/remotes/origin/release", base);
  for (const name of ["main", "origin/main", "release", "v1"]) repo.git("tag", "-a", "-m", "Tag", name, head);
  repo.git("branch", "origin/release", head);
  const local = new GitRepository(repo.folder);
  for (const name of [
    "main",
    "main^0",
    "origin/main",
    "release",
    "origin/release",
    "change~1",
    "HEAD^",
    base.slice(0, 9),
  ])
    expect(await local.resolve(name), name).toBe(base);
  for (const name of ["refs/tags/main", "tags/main", "v1", "HEAD", "@"])
    expect(await local.resolve(name), name).toBe(head);
  for (const name of ["", "origin", "m*", "--all", "main\nchange"])
    expect(await local.resolve(name), name).toBeUndefined();
});

describe("origin/HEAD", () => {
  const defaultOf = (repo) => new GitRepository(repo.folder).defaultBranch();

  test("is passed over when it is the branch itself, attached or detached", async () => {
    const clone = cloneOf(onBranch().repo);
    expect(await defaultOf(clone)).toBe("refs/remotes/origin/main");
    clone.git("checkout", "-q", "--detach");
    expect(await defaultOf(clone)).toBe("refs/remotes/origin/main");
  });

  test("is no answer in a clone of that branch alone", async () => {
    await expect(defaultOf(cloneOf(onBranch().repo, "--single-branch"))).rejects.toThrow("name it with `--base`");
  });

  test.each(["develop", "production"])("is taken when it is the true default, %s", async (name) => {
    const { repo } = onBranch(name);
    repo.git("checkout", "-q", name);
    if (name === "develop") repo.git("branch", "main");
    expect(await defaultOf(cloneOf(repo))).toBe(`refs/remotes/origin/${name}`);
  });
});

test.skipIf(process.platform === "win32")("a git that is too old is named, whether or not it fails", async () => {
  const { repo } = onBranch();
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const bin = scratchFolder();
  const script = `#!/bin/sh\ncase "$*" in *" version") echo "git version 2.30.2";; *) exec "${real}" "$@";; esac\n`;
  writeFileSync(join(bin, "git"), script, { mode: 0o755 });
  const run = await runCli(["check"], { cwd: repo.folder, env: { PATH: bin + delimiter + CLEAN_ENV.PATH } });
  expect([run.status, run.stderr]).toEqual([2, expect.stringMatching(/2\.30\.2.*needs 2\.31/)]);
});

describe("the pre-commit hooks", () => {
  const [check, fix] = parse(readFileSync(join(ROOT, ".pre-commit-hooks.yaml"), "utf8")).map(
    ({ entry }) =>
      (repo, ...args) =>
        repo.cli(...entry.split(" ").slice(1), ...args),
  );

  test("judge a first commit under its own policy", async () => {
    const repo = new Repo();
    repo.write({ [RAIL]: rail(), "samples/agent-card.json": "{", [POLICY]: "exclude: [samples/**]\n" });
    expect([(await check(repo)).status, (await fix(repo)).status]).toEqual([0, 0]);
    repo.write({ [RAIL]: rail({ "/risk": "hihg" }) });
    expect(await check(repo)).toMatchObject({ status: 1, stdout: expect.stringContaining("card/schema") });
  });

  test("judge what is uncommitted in a shallow, detached clone, and say so", async () => {
    const clone = cloneOf(onBranch().repo, "--depth=1", "--no-single-branch");
    clone.git("checkout", "-q", "--detach");
    clone.write(unbumped);
    expect(await check(clone)).toMatchObject({ status: 1, stderr: expect.stringContaining("only uncommitted") });
    expect([(await fix(clone)).status, (await check(clone, "--base", "upstream/main")).status]).toEqual([0, 0]);
  });

  test("judge the whole branch where they can, and do not hide a mistyped base", async () => {
    const { repo } = onBranch();
    repo.commit(unbumped);
    expect([(await check(repo)).status, (await check(repo, "--base", "mian")).status]).toEqual([1, 2]);
  });
});
