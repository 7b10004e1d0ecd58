// The REST calls, with the limits that GitHub has. A handler that returns undefined gives a 404.
import { execFile } from "node:child_process";
import { promisify } from "node:util";

export class HttpError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

let lastId = 1000;
export const nextId = () => ++lastId;
export const userOf = (login) => ({ login, type: login.endsWith("[bot]") ? "Bot" : "User" });

const git = ({ folder }, ...args) =>
  promisify(execFile)("git", args, { cwd: folder, maxBuffer: 2 ** 26 }).then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );

/** As on GitHub, an account is known only by its e-mail address. */
async function commitsOf(repository, ...revisions) {
  const log = await git(
    repository,
    "log",
    "--reverse",
    "--topo-order",
    "-z",
    "--format=%H%n%P%n%ae%n%ce%n%B",
    ...revisions,
  );
  const account = (email) => (email.endsWith("@users.noreply.github.com") ? userOf(email.split("@")[0]) : null);
  return log
    ?.split("\0")
    .filter(Boolean)
    .map((record) => {
      const [sha, parents, author, committer, ...message] = record.split("\n");
      return {
        sha,
        parents: parents
          .split(" ")
          .filter(Boolean)
          .map((parent) => ({ sha: parent })),
        author: account(author),
        committer: account(committer),
        commit: { message: message.join("\n"), author: { email: author }, committer: { email: committer } },
      };
    });
}

async function filesBetween(repository, base, head) {
  const lines = (await git(repository, "diff", "--name-status", "--no-renames", `${base}...${head}`))
    .split("\n")
    .filter(Boolean);
  return lines.map((line) => ({
    filename: line.slice(2),
    status: { A: "added", D: "removed" }[line[0]] ?? "modified",
  }));
}

const tooCostly = ({ diffFailsWith }) =>
  new HttpError(diffFailsWith, "Server Error: Sorry, this diff is taking too long to generate.");

const pullOf = ({ pulls }, number) => pulls.find((pull) => pull.number === Number(number));
const shown = (pull) => pull && { ...pull, reviews: undefined, timeline: undefined };

function checkedText({ body }) {
  if (body.length > 65_536) throw new HttpError(422, "Body is too long (maximum is 65536 characters)");
  return body;
}

const newPost = ({ identity, body, server }) => {
  const id = nextId();
  return {
    id,
    user: { login: identity.login, type: identity.type },
    body: checkedText(body),
    html_url: `${server.url}/posts/${id}`,
  };
};

const teamOf = ({ server, identity }, org, team) =>
  identity.readsTeams ? server.teams.get(`${org}/${team}`) : undefined;

export const ROUTES = [
  ["GET ", () => ({ default_branch: "main" })],
  [
    "GET /user",
    ({ identity }) => {
      if (identity.type === "Bot") throw new HttpError(403, "Resource not accessible by integration");
      return { login: identity.login };
    },
  ],
  ["GET /orgs/([^/]+)/teams/([^/]+)", (call, org, team) => teamOf(call, org, team) && { slug: team }],
  [
    "GET /orgs/([^/]+)/teams/([^/]+)/memberships/(.+)",
    (call, org, team, login) => (teamOf(call, org, team)?.includes(login) ? { state: "active" } : undefined),
  ],
  [
    "GET collaborators/(.+)/permission",
    ({ repository }, login) => ({ permission: repository.permissions[login] ?? "read" }),
  ],
  [
    "GET contents/(.+)",
    async ({ repository, query }, path) => {
      const text = await git(repository, "cat-file", "blob", `${query.get("ref") ?? "main"}:${path}`);
      if (text === undefined) return undefined;
      return text.length > 2 ** 20
        ? { type: "file", encoding: "none", content: "" }
        : { type: "file", encoding: "base64", content: Buffer.from(text).toString("base64").replace(/.{60}/g, "$&\n") };
    },
  ],
  [
    "GET git/ref/heads/(.+)",
    async ({ repository }, branch) => {
      const sha = await git(repository, "rev-parse", "--verify", `refs/heads/${branch}`);
      return sha && { object: { sha } };
    },
  ],
  [
    String.raw`GET compare/(\w+)\.\.\.(\w+)`,
    async ({ repository, page }, base, head) => {
      if (repository.diffFailsWith) throw tooCostly(repository);
      const [sha, commits] = [
        await git(repository, "merge-base", base, head),
        await commitsOf(repository, `${base}..${head}`),
      ];
      if (commits && !sha) throw new HttpError(404, "No common ancestor");
      return (
        commits && {
          merge_base_commit: { sha },
          total_commits: commits.length,
          commits: page(commits),
          files: (await filesBetween(repository, base, head)).slice(0, 300),
        }
      );
    },
  ],
  [
    String.raw`GET commits/(\w+)`,
    async ({ repository }, sha) => {
      if (repository.diffFailsWith) throw tooCostly(repository);
      return (await commitsOf(repository, "-1", sha))?.[0];
    },
  ],
  [
    "GET commits",
    async ({ repository, page, query }) => page((await commitsOf(repository, query.get("sha"))).reverse()),
  ],
  [
    String.raw`GET commits/(\w+)/status`,
    ({ repository, page }, sha) => {
      const latest = new Map(
        repository.statuses.filter((status) => status.sha === sha).map((status) => [status.context, status]),
      );
      return { statuses: page([...latest.values()]) };
    },
  ],
  [
    "GET activity",
    ({ repository, page, query }) =>
      repository.activity && page(repository.activity.filter(({ ref }) => ref === query.get("ref")).reverse()),
  ],
  [
    String.raw`GET commits/(\w+)/pulls`,
    ({ repository }, sha) =>
      repository.pulls.filter((pull) => (pull.landed ?? [pull.merge_commit_sha]).includes(sha)).map(shown),
  ],
  [
    "GET pulls",
    ({ repository, page, query }) =>
      page(repository.pulls.filter(({ state }) => state === (query.get("state") ?? "open")).map(shown)),
  ],
  [String.raw`GET pulls/(\d+)`, ({ repository }, number) => shown(pullOf(repository, number))],
  [String.raw`GET pulls/(\d+)/reviews`, ({ repository, page }, number) => page(pullOf(repository, number).reviews)],
  [String.raw`GET issues/(\d+)/timeline`, ({ repository, page }, number) => page(pullOf(repository, number).timeline)],
  [
    String.raw`GET issues/(\d+)/comments`,
    ({ repository, page }, number) => page(repository.comments.filter((comment) => comment.number === Number(number))),
  ],
  [
    String.raw`POST issues/(\d+)/comments`,
    (call, number) =>
      call.repository.comments[call.repository.comments.push({ ...newPost(call), number: Number(number) }) - 1],
  ],
  [
    String.raw`PATCH issues/comments/(\d+)`,
    ({ repository, body }, id) => {
      const comment = repository.comments.find((candidate) => candidate.id === Number(id));
      return comment && Object.assign(comment, { body: checkedText(body) });
    },
  ],
  [
    String.raw`DELETE issues/comments/(\d+)`,
    ({ repository }, id) => {
      repository.comments = repository.comments.filter((comment) => comment.id !== Number(id));
      return {};
    },
  ],
  [
    String.raw`POST pulls/(\d+)/requested_reviewers`,
    (call, number) => {
      const { repository, body } = call;
      const { reviewers = [], team_reviewers: teams = [] } = body;
      const pull = pullOf(repository, number);
      if (reviewers.includes(pull.user.login))
        throw new HttpError(422, "Review cannot be requested from pull request author.");
      const isStranger = (login) => !repository.permissions[login];
      if (reviewers.some(isStranger) || teams.some((team) => !teamOf(call, repository.name.split("/")[0], team)))
        throw new HttpError(422, "Reviews may only be requested from collaborators.");
      pull.timeline.push(
        ...reviewers.map((login) => ({ event: "review_requested", requested_reviewer: userOf(login) })),
        ...teams.map((slug) => ({ event: "review_requested", requested_team: { slug } })),
      );
      return shown(pull);
    },
  ],
  [
    String.raw`POST issues/(\d+)/labels`,
    ({ repository, body }, number) => {
      const pull = pullOf(repository, number);
      const names = new Set([...(pull.labels ?? []).map(({ name }) => name), ...body.labels]);
      return (pull.labels = [...names].map((name) => ({ name })));
    },
  ],
  [
    String.raw`DELETE issues/(\d+)/labels/([^/]+)`,
    ({ repository }, number, label) => {
      const pull = pullOf(repository, number);
      if (!pull.labels?.some(({ name }) => name === label)) throw new HttpError(404, "Label does not exist");
      return (pull.labels = pull.labels.filter(({ name }) => name !== label));
    },
  ],
  [
    "GET issues",
    ({ repository, page, query }) =>
      page(
        repository.issues.filter(
          ({ state, user }) =>
            ["all", state].includes(query.get("state") ?? "open") && [null, user.login].includes(query.get("creator")),
        ),
      ),
  ],
  [
    "POST issues",
    (call) =>
      call.repository.issues[
        call.repository.issues.push({ ...newPost(call), number: nextId(), title: call.body.title, state: "open" }) - 1
      ],
  ],
  [
    String.raw`PATCH issues/(\d+)`,
    ({ repository, body }, number) =>
      Object.assign(
        repository.issues.find((issue) => issue.number === Number(number)),
        body,
        { body: checkedText(body) },
      ),
  ],
  [
    String.raw`POST statuses/(\w+)`,
    ({ repository, body }, sha) => {
      if (body.description.length > 140 || /[\u{10000}-\u{10ffff}]/u.test(body.description))
        throw new HttpError(422, "Validation Failed");
      return repository.statuses[repository.statuses.push({ sha, ...body }) - 1];
    },
  ],
];
