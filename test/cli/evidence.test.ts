import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { audit, renderText } from "../../src/index.js";
import { renderCsv } from "../../src/reporters/csv.js";
import { POLICY, PROMOTION, RAIL, rail } from "../support/cards.js";
import { Hosted } from "../support/github/hosted.js";
import { memoryRepository, NOW } from "../support/judge.js";
import { runCli } from "../support/process.js";

const rowsOf = (text) => parse(text, { columns: true });
const limit = (version, amount, more) => ({
  [RAIL]: rail({ "/version": version, "/limits": `Up to ${amount} EUR a refund.`, ...more }),
});

function land(repo, files, ...approvers) {
  const pull = repo.openPull(files);
  for (const login of approvers) repo.review(pull, login);
  repo.merge(pull);
  return pull;
}

function auditOf(repo, token, ...args) {
  const { apiUrl, url } = repo.server;
  const env = { GITHUB_TOKEN: token, GITHUB_REPOSITORY: repo.name, GITHUB_API_URL: apiUrl, GITHUB_SERVER_URL: url };
  return runCli(["audit", "--since", "2020-01-01", ...args], { cwd: repo.folder, env });
}

test("the evidence says for each gain who approved, when, and whether that sufficed", async () => {
  const repo = await Hosted.create({ ...limit("1.0", 200), [POLICY]: { approval: { required: 2 } } });
  const both = land(repo, limit("1.1", 300), "reviewer", "second");
  land(repo, limit("1.2", 400), "reviewer", "requester");
  land(repo, limit("1.3", 500), "reviewer", "passer-by");
  land(repo, limit("1.4", 50));
  repo.commit(limit("1.5", 600));

  const { status, stdout, stderr } = await auditOf(repo, "test-token", "--format", "csv");
  const rows = rowsOf(stdout).sort((a, b) => a.to - b.to);
  const seconds = (time) => time.replace(/\.\d+/, "");
  expect(rows).toMatchObject([
    {
      ...{ repository: "acme/agents", card: "refund-drafter", effect: "gain", kind: "limit", from: "200", to: "300" },
      ...{ commit: both.merge_commit_sha, pull_request: "1", requester: "requester", required: "2 approvals" },
      ...{ time: seconds(both.merged_at), approvers: "reviewer second", sufficed: "yes" },
      approval_times: both.reviews.map(({ submitted_at }) => seconds(submitted_at)).join(" "),
    },
    { to: "400", approvers: "reviewer", sufficed: "no", notes: expect.stringContaining("requester does not count") },
    { to: "500", sufficed: "unknown", notes: expect.stringMatching(/passer-by may not count.*cannot tell/) },
    { to: "600", pull_request: "", approvers: "", sufficed: "no", notes: expect.stringContaining("Pushed directly") },
  ]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot confirm.*pull request 3[^]*2 errors/)]);

  const text = (await auditOf(repo, "test-token")).stdout;
  expect(text.match(/\[approved by.*/g)).toEqual(["[approved by `reviewer` and `second`]"]);
  expect(text).toContain("[not approved: needed 2 approvals, had `reviewer`;");
  expect(text).toContain("[cannot tell: needed 2 approvals");
});

test("each gain answers to its own rule, and a team that cannot be read is neither a pass nor a bypass", async () => {
  const rules = [
    { when: { capability: "limit" }, from: ["@acme/risk"] },
    { when: { capability: "tool" }, from: ["@second"] },
  ];
  const repo = await Hosted.create({ ...limit("1.0", 200), [POLICY]: { approval: { rules } } });
  repo.server.tokens.set("teams", { login: "auditor", type: "User", readsTeams: true });
  land(repo, limit("1.1", 300, PROMOTION), "reviewer");
  const states = async (token, members) => {
    repo.server.teams.set("acme/risk", members);
    const { approvals, findings } = JSON.parse((await auditOf(repo, token, "--format", "json")).stdout);
    expect(findings).toMatchObject([{ message: expect.stringMatching(/needed: The agent gained the tool/) }]);
    return approvals.map(({ capability, state, reviews }) => [capability.kind, state, reviews[0].reason].join(" "));
  };
  expect(await states("teams", ["reviewer"])).toEqual(["autonomy satisfied ", "tool missing ", "limit satisfied "]);
  expect((await states("teams", []))[2]).toMatch(/^limit not-checked they are not in `@acme\/risk` today/);
  expect((await states("test-token", ["reviewer"]))[2]).toMatch(/^limit not-checked the token cannot read/);
});

test("`--until` takes in the whole of its day, and goes by the time of the merge", async () => {
  const repo = await Hosted.create(limit("1.0", 200));
  land(repo, limit("1.1", 300), "reviewer").merged_at = "2999-03-31T23:59:59Z";
  land(repo, limit("1.2", 400)).merged_at = "2999-04-01T00:00:00Z";
  const { status, stdout } = await auditOf(repo, "test-token", "--until", "2999-03-31", "--format", "csv");
  expect([status, rowsOf(stdout).map(({ to }) => to)]).toEqual([0, ["300"]]);
  expect(await repo.cli("audit", "--format", "csv")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("needs `--since"),
  });
  expect((await auditOf(repo, "test-token", "--until", "2019-01-01")).stderr).toContain("before `--since`");
});

const offline = (base, head, evidence) =>
  audit({
    repository: memoryRepository({ base, head }),
    ...{ head: "branch", now: NOW, evidence: { since: new Date(0), ...evidence } },
  });

test("a new card has a row for each thing that it brings, and nothing is claimed without GitHub", async () => {
  const report = await offline({}, { [RAIL]: rail(PROMOTION) });
  const rows = rowsOf(renderCsv(report));
  expect(rows.filter(({ kind }) => kind !== "data").map(({ name }) => name)).toEqual(
    "L3 get_order get_return draft_refund issue_refund".split(" "),
  );
  expect(rows[0]).toMatchObject({ effect: "gain", approvers: "", sufficed: "unknown" });
  expect(await renderText(report)).toContain("[approval not checked: needed 1 approval]");
  expect((await offline({}, { [RAIL]: rail() }, { until: new Date("2026-01-01") })).approvals).toEqual([]);
});

test("a gain that needed no approval is evidence too", async () => {
  const report = await offline({ ...limit("1.0", 200), [POLICY]: { approval: { required: 0 } } }, limit("1.1", 300));
  expect([report.approvals, rowsOf(renderCsv(report))]).toMatchObject([[], [{ to: "300", sufficed: "not required" }]]);
});

test.each(["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r\n=1", '"=1', "a;=1", 'a",=1', "＝1"])(
  "the cell %j stays one cell of text",
  async (text) => {
    const report = await offline(limit("1.0", 200), limit("1.1", 300));
    Object.assign(report.approvals[0], { card: text, requester: text });
    const [row, ...others] = rowsOf(renderCsv(report));
    expect([row.card.replaceAll("'", "").trim(), row.to, others]).toEqual([text.trim(), "300", []]);
    for (const cell of Object.values(row)) expect(cell).not.toMatch(/(?:^|;)[\s"]*[=+\-@＝]/);
  },
);
