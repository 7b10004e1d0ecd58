import { expect, test } from "vitest";
import { World } from "../bot/world.js";
import { POLICY, PROMOTION, RAIL, rail } from "../support/cards.js";
import { Hosted } from "../support/github/hosted.js";
import { settle } from "../support/github/settle.js";

const LABEL = "needs review/agents";
const promoted = { [RAIL]: rail(PROMOTION) };
const policy = (...lists) => ({ [POLICY]: { approval: { rules: lists.map((from) => ({ from })) } } });
const asked = ({ timeline }) => timeline.map((item) => item.requested_reviewer?.login ?? item.requested_team.slug);

test("only those whose approval is missing are asked, once each, even if an answer is lost", async () => {
  const repo = await Hosted.create({
    [RAIL]: rail(),
    ...policy(["@reviewer"], ["@acme/risk", "@second", "@requester"]),
  });
  repo.server.teams.set("acme/risk", []);
  repo.server.tokens.set("teams", { login: "github-actions[bot]", type: "Bot", readsTeams: true });
  repo.server.intercept = (line) => (line.endsWith("requested_reviewers") ? "lost answer" : undefined);
  const pull = repo.openPull(promoted);
  repo.review(pull);
  await settle(repo, pull, { token: "teams" });
  expect([asked(pull), pull.labels]).toEqual([[], undefined]);
  for (const _run of [1, 2])
    expect(await settle(repo, pull, { token: "teams", requestReviewers: true })).toMatchObject({ unposted: [] });
  expect(asked(pull)).toEqual(["risk", "second"]);
});

test("the Action labels while a gain waits; a name that GitHub refuses costs neither the others nor the job", async () => {
  const repo = await Hosted.create({ [RAIL]: rail(), ...policy(["@departed", "@reviewer"]) });
  const pull = repo.openPull(promoted, { labels: [{ name: "bug" }] });
  const options = { inputs: { "request-reviewers": "true", label: LABEL } };
  const run = await repo.actionOn(pull, options);
  expect([run.status, asked(pull), pull.labels]).toEqual([0, ["reviewer"], [{ name: "bug" }, { name: LABEL }]]);
  expect(run.stdout).toMatch(/::warning::Could not post the request for review.*@departed/);
  expect(run.stdout).toMatch(/^::warning title=Gains authority,.*issue_refund/m);

  repo.review(pull);
  await repo.actionOn(pull, options);
  expect([repo.statusOf(pull.head.sha), pull.labels]).toEqual(["success", [{ name: "bug" }]]);
});

test("the label stays when the run cannot judge", async () => {
  const repo = await Hosted.create({ [RAIL]: rail() });
  const pull = repo.openPull(promoted, { labels: [{ name: LABEL }] });
  repo.server.intercept = (line) => (line.endsWith("/reviews") ? 500 : undefined);
  expect([(await settle(repo, pull, { label: LABEL })).status, pull.labels]).toEqual(["error", [{ name: LABEL }]]);
});

test("the bot asks, labels and annotates too", async () => {
  const world = await World.withBot({ REQUEST_REVIEWERS: "true", LABEL });
  world.repo.commit(policy(["@reviewer"]));
  const pull = world.repo.openPull(promoted);
  await world.judge(pull);
  expect([asked(pull), pull.labels]).toEqual([["reviewer"], [{ name: LABEL }]]);
  expect(world.app.checkRuns[0].annotations.filter(({ title }) => title === "Gains authority")).toHaveLength(2);
  world.repo.review(pull);
  expect([await world.judge(pull), pull.labels]).toEqual(["success", []]);
});
