// A GitHub on loopback: the REST API that cardwarden uses, and git over HTTP, backed by real repositories.
// Plain JavaScript, so that the benchmarks can use it too.
import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { HttpError, ROUTES } from "./routes.js";

const FAULTS = {
  500: (response) => response.writeHead(500).end('{"message":"Server Error"}'),
  403: (response) =>
    response
      .writeHead(403, { "content-type": "application/json" })
      .end('{"message":"Resource not accessible by integration"}'),
  "rate limit": (response) =>
    response
      .writeHead(403, { "content-type": "application/json", "retry-after": "0" })
      .end('{"message":"You have exceeded a secondary rate limit"}'),
  "long rate limit": (response) =>
    response
      .writeHead(403, {
        "x-ratelimit-remaining": "0",
        "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + 3600),
      })
      .end(),
  dropped: (response) => response.destroy(),
  "cut short": (response) => response.writeHead(200, { "content-type": "application/json" }).end('[{"id":'),
  silence: () => {},
};

export class GitHubServer {
  /** By `owner/name`. */
  repositories = new Map();
  /** Who each token is, and what it may do: `{ login, type, readOnly, readsTeams, repositories }`. */
  tokens = new Map([["test-token", { login: "github-actions[bot]", type: "Bot" }]]);
  /** Members by `org/team`. */
  teams = new Map();
  /** Every API request, as "METHOD /path". */
  requests = [];
  routes = [...ROUTES];
  /** Handlers for the pages of the web site, by path. */
  pages = new Map();
  /** Gets each request and its index. May change the world, and may return a key of FAULTS, or "lost answer" to drop the connection after the work is done. */
  intercept = () => undefined;
  /** How many requests the hour has left. */
  remaining = Infinity;
  /** Sent with every answer of the API. */
  headers = {};
  #server = createServer((request, response) =>
    this.#handle(request, response).catch((error) => response.writeHead(500).end(String(error.stack))),
  );

  async start() {
    await new Promise((resolve) => this.#server.listen(0, "127.0.0.1", resolve));
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    this.apiUrl = `${this.url}/api/v3`;
    return this;
  }

  stop() {
    this.#server.closeAllConnections();
    return new Promise((resolve) => this.#server.close(resolve));
  }

  /**
   * `folder` is a git repository with a work tree; its branches are the remote's. Set `diffFailsWith` to the status
   * with which GitHub gives up on a huge diff, and `activity` to the pushes that it has recorded, oldest first.
   */
  addRepository(name, folder) {
    const repository = { name, folder, pulls: [], comments: [], issues: [], statuses: [], permissions: {} };
    this.repositories.set(name, repository);
    return repository;
  }

  #visible(name, identity) {
    return identity && (identity.repositories?.includes(name) ?? true) ? this.repositories.get(name) : undefined;
  }

  async #handle(request, response) {
    const url = new URL(request.url, this.url);
    const [scheme, credential = ""] = (request.headers.authorization ?? "").split(" ");
    const token = /^basic$/i.test(scheme) ? atob(credential).split(":")[1] : credential;
    const identity = this.tokens.get(token);
    if (this.pages.has(url.pathname)) return this.pages.get(url.pathname)(request, response, url);
    if (!url.pathname.startsWith("/api/v3/")) return this.#serveGit(request, response, url, identity);

    const path = url.pathname.slice("/api/v3".length);
    const chunks = await request.toArray();
    const line = `${request.method} ${path}`;
    const fault = await this.intercept(line, this.requests.push(line) - 1);
    if (this.remaining === 0) return FAULTS["long rate limit"](response);
    this.remaining--;
    if (FAULTS[fault]) return FAULTS[fault](response);
    const body = chunks.length > 0 ? JSON.parse(Buffer.concat(chunks)) : undefined;
    const [status, answer, headers] = await this.#answer(request.method, path, { url, body, identity, token });
    if (fault === "lost answer") return response.destroy();
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(answer));
  }

  async #answer(method, path, call) {
    const { url, identity } = call;
    const [, name, rest = ""] = /^\/repos\/([^/]+\/[^/]+)\/?(.*)/.exec(path) ?? [];
    const repository = this.#visible(name, identity);
    const headers = { ...this.headers };
    if (Number.isFinite(this.remaining)) headers["x-ratelimit-remaining"] = this.remaining;
    const page = (items) => {
      const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
      const number = Number(url.searchParams.get("page") ?? 1);
      const next = new URL(url);
      next.searchParams.set("page", number + 1);
      if (items.length > number * size) headers.link = `<${next}>; rel="next"`;
      return items.slice((number - 1) * size, number * size);
    };
    try {
      if (name && !identity) throw new HttpError(401, "Bad credentials");
      if (name && !repository) throw new HttpError(404, "Not Found");
      if (method !== "GET" && identity?.readOnly) throw new HttpError(403, "Resource not accessible by integration");
      for (const [pattern, handler] of this.routes) {
        const match = new RegExp(`^${pattern}$`).exec(`${method} ${name ? rest : path}`);
        if (!match) continue;
        const answer = await handler(
          { ...call, server: this, repository, page, query: url.searchParams },
          ...match.slice(1).map(decodeURIComponent),
        );
        if (answer === undefined) break;
        return [method === "POST" ? 201 : 200, answer, headers];
      }
      throw new HttpError(404, "Not Found");
    } catch (error) {
      if (error instanceof HttpError) return [error.status, { message: error.message }];
      throw error;
    }
  }

  #serveGit(request, response, url, identity) {
    const [, name, rest] = /^\/([^/]+\/[^/]+)\.git(\/.*)/.exec(url.pathname) ?? [];
    const repository = this.#visible(name, identity);
    if (!repository || this.gitIsDown) return response.writeHead(this.gitIsDown ? 500 : identity ? 404 : 401).end();
    const backend = spawn("git", ["-c", "uploadpack.allowFilter=true", "http-backend"], {
      env: {
        PATH: process.env.PATH,
        GIT_PROJECT_ROOT: repository.folder,
        GIT_HTTP_EXPORT_ALL: "1",
        PATH_INFO: `/.git${rest}`,
        QUERY_STRING: url.search.slice(1),
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers["content-type"] ?? "",
        HTTP_CONTENT_ENCODING: request.headers["content-encoding"] ?? "",
        GIT_PROTOCOL: this.oldGitProtocol ? "" : (request.headers["git-protocol"] ?? ""),
      },
      stdio: ["pipe", "pipe", "ignore"],
    });
    request.pipe(backend.stdin.on("error", () => {}));
    return backend.stdout.toArray().then((chunks) => {
      const output = Buffer.concat(chunks);
      const end = output.indexOf("\r\n\r\n");
      const headers = Object.fromEntries(
        output
          .toString("latin1", 0, end)
          .split("\r\n")
          .map((header) => header.split(": ")),
      );
      response.writeHead(parseInt(headers.Status ?? "200"), headers).end(output.subarray(end + 4));
    });
  }
}
