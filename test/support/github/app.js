// A GitHub App on the local GitHub: its key, its installations with their tokens, and check runs.
import { execFile } from "node:child_process";
import { createVerify, generateKeyPairSync, randomBytes } from "node:crypto";
import { promisify } from "node:util";
import { HttpError, nextId } from "./routes.js";

export const APP_ID = 4242;
export const APP_LOGIN = "warden[bot]";
const keys = generateKeyPairSync("rsa", { modulusLength: 2048 });
/** In the form that GitHub hands out. */
export const PRIVATE_KEY = keys.privateKey.export({ type: "pkcs1", format: "pem" });

function assertApp({ token }) {
  const [header, claims, signature = ""] = token.split(".");
  const signed = createVerify("RSA-SHA256")
    .update(`${header}.${claims}`)
    .verify(keys.publicKey, signature, "base64url");
  const { iss, exp } = signed ? JSON.parse(Buffer.from(claims, "base64url")) : {};
  if (Number(iss) !== APP_ID || !(exp * 1000 > Date.now()))
    throw new HttpError(401, "A JSON web token could not be decoded");
}

function writeRun(run, { output, ...fields }) {
  const { annotations = [], summary = "" } = output ?? {};
  const isSound = ({ path, start_line, end_line, message, annotation_level, title = "" }) =>
    path &&
    message &&
    start_line >= 1 &&
    end_line >= start_line &&
    title.length <= 255 &&
    /^(?:notice|warning|failure)$/.test(annotation_level);
  if (
    annotations.length > 50 ||
    !annotations.every(isSound) ||
    (output && !(output.title && summary)) ||
    Buffer.byteLength(summary) > 65_535 ||
    fields.external_id?.length > 255 ||
    (fields.status === "completed") !== Boolean(fields.conclusion)
  )
    throw new HttpError(422, "Validation Failed");
  run.annotations.push(...annotations);
  if (output) run.output = { title: output.title, summary, annotations_count: run.annotations.length };
  return Object.assign(run, fields);
}

const shown = (run) => run && { ...run, annotations: undefined };

export class LocalApp {
  /** The names of each installation's repositories, by its id. */
  installations = new Map();
  /** Every token that was handed out. */
  issued = [];
  /** Of all repositories, oldest first. */
  checkRuns = [];

  constructor(server) {
    this.server = server;
    server.routes.push(...this.#appRoutes(), ...this.#repositoryRoutes());
    server.pages.set("/organizations/acme/settings/apps/new", (...call) => this.#register(...call));
  }

  /** The manifest flow's page, where the user agrees at once. GitHub refuses a manifest with nowhere to send the code. */
  async #register(request, response, url) {
    this.manifest = JSON.parse(new URLSearchParams(Buffer.concat(await request.toArray()).toString()).get("manifest"));
    if (!this.manifest?.redirect_url) return response.writeHead(422).end();
    this.code = randomBytes(20).toString("hex");
    const location = `${this.manifest.redirect_url}?code=${this.code}&state=${url.searchParams.get("state")}`;
    response.writeHead(302, { location }).end();
  }

  #convert(code) {
    if (code !== this.code) return undefined;
    this.code = undefined;
    return { id: APP_ID, pem: PRIVATE_KEY, webhook_secret: "generated", html_url: `${this.server.url}/apps/warden` };
  }

  install(id, ...names) {
    this.installations.set(id, [...(this.installations.get(id) ?? []), ...names]);
  }

  revokeTokens() {
    for (const token of this.issued) this.server.tokens.delete(token);
  }

  runsOn(sha) {
    return this.checkRuns.filter((run) => run.head_sha === sha && run.app.id === APP_ID);
  }

  conclusionOf(sha) {
    return this.runsOn(sha).at(-1)?.conclusion;
  }

  #issueToken(id) {
    const repositories = this.installations.get(id);
    if (!repositories) return undefined;
    const token = `ghs_${randomBytes(24).toString("hex")}`;
    this.issued.push(token);
    this.server.tokens.set(token, { login: APP_LOGIN, type: "Bot", readsTeams: true, repositories });
    return { token, expires_at: new Date(Date.now() + 3_600_000).toISOString() };
  }

  #appRoutes() {
    const asApp = (handler) => (call, id) => (assertApp(call), handler(call, Number(id)));
    return [
      ["POST /app-manifests/(.+)/conversions", (_, code) => this.#convert(code)],
      ["GET /app", asApp(() => ({ id: APP_ID, slug: "warden" }))],
      ["GET /app/installations", asApp(({ page }) => page([...this.installations.keys()].map((id) => ({ id }))))],
      [String.raw`POST /app/installations/(\d+)/access_tokens`, asApp((_, id) => this.#issueToken(id))],
      [
        "GET /installation/repositories",
        ({ identity, page }) => {
          if (!identity) throw new HttpError(401, "Bad credentials");
          return { repositories: page(identity.repositories.map((name) => ({ full_name: name }))) };
        },
      ],
    ];
  }

  #repositoryRoutes() {
    const runsIn = ({ name }) => this.checkRuns.filter((run) => run.repository === name);
    const runOf = (repository, id) => runsIn(repository).find((run) => run.id === Number(id));
    return [
      [
        "POST check-runs",
        ({ repository, body }) => {
          const run = writeRun(
            { id: nextId(), repository: repository.name, app: { id: APP_ID }, annotations: [] },
            body,
          );
          this.checkRuns.push(run);
          return shown(run);
        },
      ],
      [String.raw`PATCH check-runs/(\d+)`, ({ repository, body }, id) => shown(writeRun(runOf(repository, id), body))],
      [String.raw`GET check-runs/(\d+)`, ({ repository }, id) => shown(runOf(repository, id))],
      [
        // The filters are ignored, so the bot must tell its own runs by itself.
        String.raw`GET commits/(\w+)/check-runs`,
        ({ repository, page }, sha) => ({
          check_runs: page(
            runsIn(repository)
              .filter((run) => run.head_sha === sha)
              .reverse(),
          ).map(shown),
        }),
      ],
      [
        "GET git/matching-refs/(.+)",
        async ({ repository }, prefix) => {
          const args = ["for-each-ref", "--format=%(refname) %(objectname)", `refs/${prefix}`];
          const { stdout } = await promisify(execFile)("git", args, { cwd: repository.folder });
          return [...stdout.matchAll(/^(.+) (.+)$/gm)].map(([, ref, sha]) => ({ ref, object: { sha } }));
        },
      ],
    ];
  }
}
