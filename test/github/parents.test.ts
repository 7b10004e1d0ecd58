import { expect, test } from "vitest";
import { World } from "../bot/world.js";
import { POLICY, PROMOTION, RAIL, rail } from "../support/cards.js";
import { Hosted } from "../support/github/hosted.js";
import { settle } from "../support/github/settle.js";
import { runCli } from "../support/process.js";

const promoted = { [RAIL]: rail(PROMOTION) };
const NO_REFUNDS = { deny: [{ capability: "tool", name: "issue_*", reason: "People issue refunds." }] };

/** A repository whose policy extends a private one, which only `policy-reader` may read. */
async function withPrivateParent() {
  const repo = await Hosted.create({ [RAIL]: rail(), [POLICY]: { extends: "acme/policies/a b.yml@release/1" } });
  const parent = new Hosted(repo.server, { "a b.yml": NO_REFUNDS }, "acme/policies");
  parent.git("branch", "release/1");
  parent.commit({ "a b.yml": "" });
  repo.server.tokens.get("test-token").repositories = [repo.name];
  repo.server.tokens.set("policy-reader", { login: "reader", type: "User", repositories: [parent.name] });
  return { repo, parent };
}

test("the Action reads a private parent at its ref with `policy-token`, and names that input without it", async () => {
  const { repo } = await withPrivateParent();
  const pull = repo.openPull(promoted);
  const blind = await repo.actionOn(pull);
  expect([blind.outputs.verdict, repo.statusOf(pull.head.sha)]).toEqual(["error", "error"]);
  expect(blind.stdout).toMatch(/cardwarden\.yml:1:10 .*private.*policy-token/);

  await repo.actionOn(pull, { inputs: { "policy-token": "policy-reader" } });
  expect(repo.statusOf(pull.head.sha)).toBe("failure");
  expect(repo.state.comments[0].body).toContain("People issue refunds.");
});

test("the command line reads a parent with GITHUB_TOKEN, and never passes without it", async () => {
  const { repo, parent } = await withPrivateParent();
  repo.write(promoted);
  const checkWith = (token) =>
    runCli(["check", "--base", "main"], {
      cwd: repo.folder,
      env: { GITHUB_API_URL: repo.server.apiUrl, GITHUB_TOKEN: token },
    });
  const stopped = (says) => ({ status: 2, stderr: expect.stringMatching(says) });
  expect(await checkWith("policy-reader")).toMatchObject({ status: 1, stdout: expect.stringContaining("denied") });
  expect(await checkWith("test-token")).toMatchObject(stopped(/private.*GITHUB_TOKEN/));
  expect(await checkWith("expired")).toMatchObject(stopped(/cardwarden\.yml:1:10 .*401.*GITHUB_TOKEN/));

  parent.git("checkout", "-q", "release/1");
  parent.commit({ "a b.yml": `# ${"x".repeat(2 ** 20)}` });
  expect(await checkWith("policy-reader")).toMatchObject(stopped(/at most 1 MB/));
  parent.commit({ "a b.yml": null });
  expect(await checkWith("policy-reader")).toMatchObject(stopped(/no such file at `release\/1`/));
});

test("the bot applies the owner's policy unasked, and guards it where it lives", async () => {
  const world = await World.create();
  const home = world.addRepository("acme/.github");
  home.commit({ "cardwarden.yml": NO_REFUNDS });
  await world.start();
  expect(await world.judge(world.repo.openPull(promoted))).toBe("failure");
  expect(world.repo.state.comments[0].body).toContain("People issue refunds.");
  expect(await world.judge(home.openPull({ "cardwarden.yml": "" }), home)).toBe("action_required");
});

test("a gain waits for a member of the team that owns the file", async () => {
  const policy = { approval: { rules: [{ from: "CODEOWNERS" }] } };
  const repo = await Hosted.create({ [RAIL]: rail(), [POLICY]: policy, CODEOWNERS: "* @acme/all\n*.yaml @Acme/Rails" });
  repo.server.tokens.get("test-token").readsTeams = true;
  repo.server.teams.set("acme/all", ["reviewer"]).set("acme/rails", ["second"]);
  const pull = repo.openPull(promoted);
  repo.review(pull);
  expect((await settle(repo, pull)).status).toBe("pending");
  repo.review(pull, "second");
  expect((await settle(repo, pull)).status).toBe("success");
});
