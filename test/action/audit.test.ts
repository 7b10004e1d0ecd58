import { expect, test } from "vitest";
import { POLICY, PROMOTION, RAIL, rail } from "../support/cards.js";
import { Hosted } from "../support/github/hosted.js";
import { runCli } from "../support/process.js";

const base = { [RAIL]: rail() };
const promoted = { [RAIL]: rail(PROMOTION) };

async function audit(repo, inputs) {
  const run = await repo.action("schedule", {}, { inputs: { "report-file": "report.json", ...inputs } });
  return { ...run, report: run.read("report.json") };
}

function mergeApproved(repo, files) {
  const pull = repo.openPull(files);
  repo.review(pull);
  return { pull, commit: repo.merge(pull) };
}

test("one issue is opened on errors, updated, closed when clean and reopened on a relapse", async () => {
  const repo = await Hosted.create(base);
  const states = async () => (
    await audit(repo),
    repo.state.issues.filter(({ user }) => user.type === "Bot").map(({ state }) => state)
  );
  repo.state.issues.push({
    number: 5,
    state: "open",
    body: "<!-- cardwarden -->",
    user: { login: "stranger", type: "User" },
  });
  expect(await states()).toEqual([]);
  repo.commit({ "a/agent-card.json": "{" });
  expect(await states()).toEqual(["open"]);
  repo.commit({ "b/agent-card.json": "{" });
  expect(await states()).toEqual(["open"]);
  expect(repo.state.issues[1].body).toMatch(/^<!-- cardwarden -->[^]*b\/agent-card\.json/);
  repo.commit({ "a/agent-card.json": null, "b/agent-card.json": null });
  expect(await states()).toEqual(["closed"]);
  repo.commit({ "a/agent-card.json": "{" });
  expect(await states()).toEqual(["open"]);
});

test("the evidence names who asked and who approved, on the command line too", async () => {
  const repo = await Hosted.create(base);
  const { pull, commit } = mergeApproved(repo, promoted);
  const { status, report } = await audit(repo);
  expect(status).toBe(0);
  expect(report.approvals[0]).toMatchObject({
    card: "refund-drafter",
    commit,
    pullRequest: 1,
    requester: "requester",
    approvers: ["reviewer"],
    time: pull.merged_at,
    state: "satisfied",
  });

  const env = {
    GITHUB_TOKEN: "test-token",
    GITHUB_REPOSITORY: repo.name,
    GITHUB_API_URL: repo.server.apiUrl,
    GITHUB_SERVER_URL: repo.server.url,
  };
  const { stdout } = await runCli(["audit", "--since", "2020-01-01", "--format", "json"], { cwd: repo.folder, env });
  expect(JSON.parse(stdout).approvals).toEqual(report.approvals);
});

test("a rebased pull request counts as one change", async () => {
  const repo = await Hosted.create(base);
  const pull = repo.openPull(promoted);
  const later = { [RAIL]: rail({ ...PROMOTION, "/version": "1.2", "/limits": "Up to 300 EUR a refund." }) };
  repo.push(pull, later);
  repo.review(pull);
  const landed = [repo.commit(promoted, { message: "Rebased" }), repo.commit(later)];
  Object.assign(pull, { state: "closed", merged_at: repo.now(), merge_commit_sha: landed[1], landed });
  expect((await audit(repo)).report).toMatchObject({ verdict: "pass", findings: [] });
});

test("a rebased override stays in the issue although its last commit needed no approval", async () => {
  const repo = await Hosted.create(base);
  const pull = repo.openPull(promoted);
  const landed = [repo.commit(promoted), repo.commit({ [RAIL]: rail({ ...PROMOTION, "/version": "1.2" }) })];
  Object.assign(pull, { state: "closed", merged_at: repo.now(), merge_commit_sha: landed[1], landed });
  for (const since of ["30", "2999-01-01"])
    expect((await audit(repo, { since })).report.findings).toMatchObject([{ rule: "approval/bypassed" }]);
});

test("a card that a direct push empties does not vanish unnoticed", async () => {
  const repo = await Hosted.create({ ...base, "other.yaml": rail({ "/rail": "other" }) });
  const commit = repo.commit({ [RAIL]: "{}\n" });
  expect((await audit(repo)).report.findings).toMatchObject([{ rule: "approval/bypassed", path: RAIL, commit }]);
});

test("an override is a bypass, and an approval after the merge does not mend it", async () => {
  const repo = await Hosted.create(base);
  const pull = repo.openPull(promoted);
  repo.merge(pull);
  repo.review(pull);
  expect((await audit(repo)).report.findings).toMatchObject([
    { rule: "approval/bypassed", severity: "error", message: expect.stringContaining("pull request 1") },
  ]);
});

test("a direct push stays in the issue after it has left the window, until it is waived", async () => {
  const repo = await Hosted.create(base);
  const commit = repo.commit(promoted);
  expect((await audit(repo)).report.approvals[0]).toMatchObject({
    commit,
    pullRequest: null,
    requester: "requester",
    approvers: [],
    state: "missing",
  });
  expect((await audit(repo, { since: "2999-01-01" })).report.findings).toMatchObject([
    { rule: "approval/bypassed", commit },
  ]);

  mergeApproved(repo, {
    [POLICY]: `waivers:\n  - { rule: approval/bypassed, commit: "${commit.slice(0, 12)}", reason: Reviewed, expires: 2999-01-01 }\n`,
  });
  expect((await audit(repo)).report.findings).toMatchObject([{ rule: "approval/bypassed", severity: "notice" }]);
  expect(repo.state.issues).toMatchObject([{ state: "closed" }]);
});

test("a push counts from when GitHub received it, whatever dates its commits carry", async () => {
  const repo = await Hosted.create(base);
  const ref = "refs/heads/main";
  const [first, before] = [
    repo.git("rev-parse", "main"),
    repo.commit({ "old.yaml": rail({ ...PROMOTION, "/rail": "old" }) }),
  ];
  const [commit, after] = [repo.commit(promoted), repo.commit({ "a.md": "a" })];
  repo.state.diffFailsWith = 422;
  repo.state.activity = [
    { ref, before: first, after: before, timestamp: "2998-01-01T00:00:00Z" },
    { ref, before, after, timestamp: "2999-01-02T00:00:00Z" },
  ];
  const { report } = await audit(repo, { since: "2999-01-01" });
  expect(report.findings.filter(({ rule }) => rule === "approval/bypassed")).toMatchObject([{ commit }]);
});

test("an issue whose creation went unanswered is not created again", async () => {
  const repo = await Hosted.create({ "agent-card.json": "{" });
  repo.server.intercept = (request) => (/^POST .*issues$/.test(request) ? "lost answer" : undefined);
  await audit(repo);
  expect(repo.state.issues).toHaveLength(1);
});
