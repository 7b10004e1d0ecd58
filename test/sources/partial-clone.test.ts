import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { audit, check, GitRepository } from "../../src/index.js";
import { RAIL, rail } from "../support/cards.js";
import { NOW, rulesOf } from "../support/judge.js";
import { scratchFolder } from "../support/process.js";
import { Repo } from "../support/repo.js";

const padded = (value) => JSON.stringify(value) + " ".repeat(30_000);

/** A clone that lacks its large files. The branch adds a twin of a small card and a twin of a large one. */
function partialClone({ reachesOrigin }) {
  const origin = new Repo();
  origin.git("config", "uploadpack.allowFilter", "true");
  origin.commit({
    ...Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`data/${index}.json`, { index }])),
    "fixture.json": padded({ rows: [] }),
    "large.json": padded(rail({ "/rail": "large" })),
    "small.json": rail(),
  });
  origin.git("checkout", "-qb", "branch");
  origin.commit({ [RAIL]: rail({ "/job": "Other." }), "twin.json": rail({ "/rail": "large", "/job": "Other." }) });
  const folder = join(scratchFolder(), "clone");
  origin.git("clone", "-q", "--bare", "--filter=blob:limit=20k", pathToFileURL(origin.folder).href, folder);
  if (!reachesOrigin) rmSync(join(origin.folder, ".git"), { recursive: true });
  return new GitRepository(folder);
}

const duplicatesIn = (report) => rulesOf(report).filter((rule) => rule === "error card/duplicate");

test("untouched files that cannot be fetched are named as skipped, and the rest are still searched", async () => {
  const repository = partialClone({ reachesOrigin: false });
  const report = await check({ repository, base: "main", head: "branch", now: NOW });
  expect(duplicatesIn(report)).toHaveLength(1);
  expect(report.skipped).toEqual([
    { rule: "card/duplicate", reason: expect.stringContaining("`fixture.json`, `large.json`") },
  ]);
  // An audit answers for every file.
  await expect(audit({ repository, head: "branch" })).rejects.toThrow("lacks the content of `fixture.json`");
});

test("a touched file that cannot be fetched stops the run", async () => {
  const repository = partialClone({ reachesOrigin: false });
  const tree = await repository.snapshot(await repository.resolve("main"));
  const without = { ...tree, files: new Map([...tree.files].filter(([path]) => path !== "large.json")) };
  const [base, snapshot] = [await repository.resolve("main"), repository.snapshot.bind(repository)];
  repository.snapshot = async (commit) => (commit === base ? without : snapshot(commit));
  await expect(check({ repository, base: "main", head: "branch" })).rejects.toThrow(
    "lacks the content of `large.json`",
  );
});
