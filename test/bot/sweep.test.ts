import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { POLICY, RAIL } from "../support/cards.js";
import { promoted, reworded, unbumped, World } from "./world.js";

const queuedBy = (bot) => bot.lines("sweep done")[0].queued;

test("after kill -9, the sweep finishes what was running, waiting or never delivered", async () => {
  const world = await World.withBot();
  const { repo, app } = world;
  const other = world.addRepository("other/agents", 2);
  const pulls = [repo.openPull(unbumped), repo.openPull(promoted), other.openPull(reworded())];
  const group = world.enqueue(pulls[1]);
  const held = world.hold(/POST .*check-runs/);
  await world.announce(pulls[0]);
  await world.announce(pulls[1]);
  await held.reached;
  await world.restart({ QUEUE_SIZE: "1" });

  expect(pulls.map((pull) => world.conclusionOf(pull))).toEqual(["failure", "action_required", "success"]);
  expect(app.conclusionOf(group.head_sha)).toBe("failure");
  expect([...repo.state.comments, ...other.state.comments].map(({ number }) => number)).toEqual([1, 2, 1]);
  expect(readdirSync(world.cacheFolder)).toHaveLength(1);
  expect(queuedBy(await world.restart())).toBe(0);
});

test("the sweep finds each way in which a result goes out of date, and leaves the rest alone", async () => {
  const world = await World.create();
  const { repo, app } = world;
  repo.git("branch", "release");
  const [reviewed, retargeted, unfinished, forged, untouched] = [
    promoted,
    ...["A.", "B.", "C.", "D."].map(reworded),
  ].map((files) => repo.openPull(files));
  const cardless = repo.openPull({ "a.txt": "a" });
  await world.start();

  repo.commit({ "README.md": "No card.\n" });
  repo.review(reviewed);
  retargeted.base = { ref: "release" };
  Object.assign(app.runsOn(unfinished.head.sha)[0], { status: "in_progress", conclusion: undefined });
  app.runsOn(forged.head.sha)[0].app = { id: 1 };
  world.server.requests.length = 0;
  expect(queuedBy(await world.restart())).toBe(4);
  for (const pull of [reviewed, unfinished, forged]) expect(world.conclusionOf(pull)).toBe("success");
  expect(world.server.requests).not.toContain(`GET /repos/acme/agents/pulls/${untouched.number}`);

  repo.commit(reworded("Theirs."));
  await world.restart();
  expect(world.server.requests).not.toContain(`GET /repos/acme/agents/issues/${cardless.number}/comments`);
  expect([world.conclusionOf(untouched), world.conclusionOf(retargeted)]).toEqual(["failure", "success"]);
  expect(app.runsOn(retargeted.head.sha)).toHaveLength(1);
  world.server.requests.length = 0;
  await world.restart();
  expect(world.server.requests.filter((request) => request.endsWith("/comments"))).toEqual([]);
});

test("the timer's sweep reads every page, and adds a comment that could not be written", async () => {
  const world = await World.create();
  for (let id = 2; id <= 101; id++) world.app.install(id);
  const repo = world.addRepository("other/agents", 102);
  world.server.intercept = (line) => (/POST .*comments/.test(line) ? "long rate limit" : undefined);
  const pull = repo.openPull(unbumped);
  await world.start();
  expect([world.conclusionOf(pull), repo.state.comments]).toEqual(["failure", []]);

  await world.bot.stop("SIGKILL");
  world.server.intercept = () => undefined;
  await world.start({ SWEEP_SECONDS: "1" });
  expect([repo.state.comments.length, world.app.checkRuns.length]).toEqual([1, 1]);
  repo.push(pull, reworded());
  expect(await world.bot.until(() => world.conclusionOf(pull))).toBe("success");
});

test("a result that rests on a waiver holds for its day only", async () => {
  const world = await World.create();
  const waiver = { rule: "version/not-bumped", files: RAIL, reason: "Pilot", expires: "2999-01-01" };
  world.repo.commit({ [POLICY]: { waivers: [waiver] } });
  world.repo.openPull(unbumped);
  await world.start();
  const [run] = world.app.checkRuns;
  expect(run.conclusion).toBe("success");
  run.external_id = run.external_id.replace(/\d{4}-\d\d-\d\d/, "2020-01-01");
  expect(queuedBy(await world.restart())).toBe(1);
});

test("a newly installed repository's open pull requests are judged at once", async () => {
  const world = await World.withBot();
  const pull = world.addRepository("acme/other").openPull(unbumped);
  await world.deliver("installation_repositories", { action: "added" });
  expect(await world.bot.until(() => world.conclusionOf(pull))).toBe("failure");
});

test("a sweep leaves the end of the rate limit to deliveries, and the next one goes on from there", async () => {
  const world = await World.create();
  const pulls = [world.repo, world.addRepository("acme/other")].map((repo) => repo.openPull(reworded(repo.name)));
  world.server.headers = { "x-ratelimit-remaining": "100" };
  await world.start();
  expect(pulls.map((pull) => world.conclusionOf(pull))).toEqual(["success", undefined]);
  await world.deliver("installation", { action: "unsuspend" });
  expect(await world.bot.until(() => world.conclusionOf(pulls[1]))).toBe("success");
});
