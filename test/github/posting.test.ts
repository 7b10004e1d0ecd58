import { expect, test } from "vitest";
import { POLICY, PROMOTION, RAIL, rail } from "../support/cards.js";
import { Hosted } from "../support/github/hosted.js";
import { userOf } from "../support/github/routes.js";
import { settle } from "../support/github/settle.js";

const base = { [RAIL]: rail() };
const promoted = { [RAIL]: rail(PROMOTION) };
const ours = (repo) => repo.state.comments.filter(({ user }) => user.login === "github-actions[bot]");
const comment = (id, login, body) => ({ id, number: 1, user: userOf(login), body });

test("a report too long for a comment is cut, errors first, and says what is left out", async () => {
  const repo = await Hosted.create();
  const cards = Array.from({ length: 400 }, (_, i) => [
    `rails/${i}.yaml`,
    rail({ "/rail": `rail-${i}`, ...(i === 399 && { "/risk": "hihg" }) }),
  ]);
  const { comment, status } = await settle(repo, repo.openPull(Object.fromEntries(cards)));
  expect([status, comment.length < 65_536]).toEqual(["failure", true]);
  expect(comment).toMatch(/hihg[^]*Too long to show whole.*\d+ cards/);
});

test("the old complaint is replaced when no card is left in the pull request", async () => {
  const repo = await Hosted.create(base);
  const pull = repo.openPull({ [RAIL]: rail({ "/risk": "hihg" }) });
  await settle(repo, pull);
  repo.push(pull, base);
  expect(await settle(repo, pull)).toMatchObject({
    status: "success",
    comment: expect.stringContaining("No card changes"),
  });
  expect(ours(repo)).toHaveLength(1);
});

test("our comment is found on a later page, and a look-alike by someone else is left alone", async () => {
  const repo = await Hosted.create(base);
  const pull = repo.openPull(promoted);
  const others = Array.from({ length: 130 }, (_, id) =>
    comment(id, id % 2 ? "stranger" : "other[bot]", "<!-- cardwarden -->\nAll is well"),
  );
  repo.state.comments.push(...structuredClone(others));
  await settle(repo, pull);
  await settle(repo, pull);
  expect([ours(repo).length, repo.state.comments.slice(0, 130)]).toEqual([1, others]);
});

test("a personal token finds its own comment", async () => {
  const repo = await Hosted.create(base);
  repo.server.tokens.set("personal", userOf("maintainer"));
  const pull = repo.openPull(promoted);
  for (let i = 0; i < 2; i++) await settle(repo, pull, { token: "personal" });
  expect(repo.state.comments).toHaveLength(1);
});

test("a second comment, left by a race, is deleted", async () => {
  const repo = await Hosted.create(base);
  repo.state.comments.push(...[1, 2].map((id) => comment(id, "github-actions[bot]", "<!-- cardwarden -->")));
  await settle(repo, repo.openPull(promoted));
  expect(ours(repo)).toMatchObject([{ id: 1 }]);
});

test("two pull requests with one head get the worse of their verdicts", async () => {
  const repo = await Hosted.create(base);
  repo.git("checkout", "-q", "-b", "lax");
  repo.commit({ [POLICY]: "approval:\n  required: 0\n" });
  repo.git("checkout", "-q", "main");
  const strict = repo.openPull(promoted);
  const lax = repo.openPull(undefined, { base: { ref: "lax" }, head: strict.head });
  expect(await settle(repo, lax)).toMatchObject({ report: { verdict: "pass" }, status: "pending" });
});

test("a card is found among more files than GitHub's diff would list", async () => {
  const repo = await Hosted.create(base);
  const noise = Object.fromEntries(Array.from({ length: 3100 }, (_, i) => [`a/${i}.txt`, "x"]));
  expect((await settle(repo, repo.openPull({ ...noise, ...promoted }))).status).toBe("pending");
});

test("a server that refuses commits by id is asked for refs", async () => {
  const repo = await Hosted.create(base);
  const pull = repo.openPull(promoted);
  repo.commit({ "a.md": "a" });
  repo.server.oldGitProtocol = true;
  expect((await settle(repo, pull)).status).toBe("pending");
});

test.each([
  ["a dismissal", "GET .*comments", (_repo, pull) => (pull.reviews[0].state = "DISMISSED")],
  [
    "a dismissal while the status is in flight",
    "POST .*statuses",
    (_repo, pull) => (pull.reviews[0].state = "DISMISSED"),
  ],
  [
    "a push",
    "GET .*comments",
    (repo, pull) => repo.push(pull, { [RAIL]: rail({ ...PROMOTION, "/limits": "Up to 9,000 EUR." }) }),
  ],
  [
    "a stricter policy while the status is in flight",
    "POST .*statuses",
    (repo) => repo.commit({ [POLICY]: "approval:\n  required: 2\n" }),
  ],
  ["a stricter policy", "GET .*comments", (repo) => repo.commit({ [POLICY]: "approval:\n  required: 2\n" })],
])("a slow run does not leave its verdict standing after %s", async (_, moment, change) => {
  const repo = await Hosted.create(base);
  const pull = repo.openPull(promoted);
  repo.review(pull);
  repo.server.intercept = (request) => {
    if (!new RegExp(moment).test(request)) return;
    repo.server.intercept = () => undefined;
    change(repo, pull);
  };
  expect(await settle(repo, pull)).toMatchObject({
    status: "pending",
    comment: expect.stringContaining("waiting for"),
  });
});
