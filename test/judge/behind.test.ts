import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { POLICY, PROMOTION, RAIL, rail } from "../support/cards.js";
import { Hosted } from "../support/github/hosted.js";
import { settle } from "../support/github/settle.js";
import { judge, rulesOf } from "../support/judge.js";
import { CLEAN_ENV } from "../support/process.js";

const DRAFT = "drafts/a.yaml";
const BEHIND = ["error card/behind"];
const excluded = { [POLICY]: { exclude: ["drafts"] } };
const strict = { [POLICY]: { approval: { rules: [{ when: { files: "rails" }, required: 2 }] } } };
const reworded = rail({ "/version": "1.1", "/job": "Prepare a refund." });

test.each([
  ["moves it under the same rules", {}, { [DRAFT]: null, [RAIL]: rail() }, BEHIND],
  ["moves it under other rules", strict, { [DRAFT]: null, [RAIL]: rail() }, BEHIND],
  ["moves it out of an excluded folder", excluded, { [DRAFT]: null, [RAIL]: rail() }, BEHIND],
  ["moves it out and edits it", excluded, { [DRAFT]: null, "rails/a.yaml": reworded }, BEHIND],
  ["adds a card and leaves it excluded", excluded, { "rails/a.yaml": rail() }, []],
])("a branch edits a file while the base %s", async (_, policy, meanwhile, rules) => {
  const branch = { base: { ...policy, [DRAFT]: rail() }, head: { [DRAFT]: rail(PROMOTION) }, meanwhile };
  expect(rulesOf(await judge(branch))).toEqual(rules);
});

test("a branch edits a file that the base has since made a card", async () => {
  const branch = { base: { [DRAFT]: "a: 1\n" }, head: { [DRAFT]: "a: 2\n" }, meanwhile: { [DRAFT]: rail() } };
  expect(rulesOf(await judge(branch))).toEqual(BEHIND);
});

const agent = (tools, instruction = "Help.") => ({
  "app/agent.py": `from google.adk.agents import Agent\nfrom .kit import TOOLS, find\n\nroot = Agent(name="a", instruction="${instruction}", tools=${tools})\n`,
});
const kit = (tools) => ({ "app/kit.py": `def find(): ...\ndef wipe(): ...\nTOOLS = ${tools}\n` });

test.each([
  ["takes its tools from a list that the base extends", "[find]", agent("TOOLS"), kit("[find, wipe]"), BEHIND],
  ["extends a list that the base starts to use", "[find]", kit("[find, wipe]"), agent("TOOLS"), BEHIND],
  ["is reworded while the base gives it a tool", "TOOLS", agent("TOOLS", "Assist."), kit("[find, wipe]"), []],
  ["is left alone while the base gives it a tool", "TOOLS", { "other.py": "A = [1]\n" }, kit("[find, wipe]"), []],
  ["takes its tools from a list that the base empties", "[find]", agent("TOOLS"), kit("[]"), []],
])("an agent's branch %s", async (_, tools, head, meanwhile, rules) => {
  expect(rulesOf(await judge({ base: { ...agent(tools), ...kit("[find]") }, head, meanwhile }))).toEqual(rules);
});

const lowered = { [RAIL]: rail({ "/version": "1.2" }) };

test("a second merge base cannot hide that a branch undoes an edit", async () => {
  const repo = await Hosted.create({ [RAIL]: rail(PROMOTION) });
  const side = repo.openPull();
  repo.commit(lowered);
  // Of several merge bases, git names the newest.
  const env = { ...CLEAN_ENV, GIT_COMMITTER_DATE: "2020-01-01T00:00:00Z" };
  execFileSync("git", ["commit", "-q", "--amend", "--no-edit"], { cwd: repo.folder, env });
  const brake = repo.git("rev-parse", "HEAD");
  const aside = repo.push(side, { "a.md": "a" });
  const pull = repo.openPull(undefined, { head: { sha: aside } });
  repo.merge(side);
  repo.onHeadOf(pull, () => repo.git("merge", "-q", "-s", "ours", "-m", "Merge", brake));
  expect(repo.git("merge-base", "main", pull.head.sha)).toBe(aside);

  expect(rulesOf(await repo.report("check", "--head", pull.head.sha))).toEqual(BEHIND);
  expect(rulesOf((await settle(repo, pull)).report)).toEqual(BEHIND);
});

test("a branch that has merged its base before is not held up by the base's edits", async () => {
  const repo = await Hosted.create({ [RAIL]: rail(PROMOTION) });
  const pull = repo.openPull({ "a.md": "a" });
  repo.commit(lowered);
  repo.onHeadOf(pull, () => repo.mergeCommit("main"));
  repo.commit({ [RAIL]: rail({ "/version": "1.3" }) });
  expect((await settle(repo, pull)).status).toBe("success");
});
