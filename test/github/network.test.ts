import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Api } from "../../src/github/api.js";
import { proxyFor } from "../../src/github/proxy.js";
import { PROMOTION, RAIL, rail } from "../support/cards.js";
import { Hosted } from "../support/github/hosted.js";
import { startProxy } from "../support/github/proxy.js";
import { settle } from "../support/github/settle.js";

const base = { [RAIL]: rail() };
const promoted = { [RAIL]: rail(PROMOTION) };

function setEnv(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

describe("a proxy", () => {
  test.each([
    ["https://api.ghe.example", "", true],
    ["https://api.ghe.example", "*", false],
    ["https://api.ghe.example", "other.example, GHE.example", false],
    ["https://api.ghe.example", ".ghe.example", false],
    ["https://ghe.example", "*.ghe.example", false],
    ["https://notghe.example", "ghe.example", true],
    ["https://ghe.example", "ghe.example:443", false],
    ["https://ghe.example:8443", "ghe.example:443", true],
    ["https://10.1.2.3", "10.0.0.0/8", false],
    ["https://10.1.2.3", "2.3,10.0.0.0/99,::/0", true],
    ["https://[::1]", "::1", false],
  ])("for %s with NO_PROXY=%j: %s", (address, NO_PROXY, used) =>
    expect(proxyFor(address, { HTTPS_PROXY: "proxy:8080", NO_PROXY })).toBe(used ? "http://proxy:8080" : undefined),
  );

  test("carries the API calls and git alike, unless NO_PROXY says otherwise", async () => {
    const repo = await Hosted.create(base);
    const [pull, proxy] = [repo.openPull(promoted), await startProxy(repo.server)];
    setEnv({ http_proxy: "", HTTP_PROXY: proxy.url, no_proxy: new URL(repo.server.url).host });
    expect([(await settle(repo, pull)).status, proxy.seen]).toEqual(["pending", []]);

    setEnv({ no_proxy: "", NO_PROXY: "" });
    repo.server.requests.length = 0;
    expect((await settle(repo, pull)).report.verdict).toBe("needs-approval");
    expect(proxy.seen.filter(({ url }) => url.includes("/api/"))).toHaveLength(repo.server.requests.length);
    expect(proxy.seen.some(({ url }) => url.endsWith("git-upload-pack"))).toBe(true);
  });

  test("is asked for a tunnel to an HTTPS address, and a refusal names it without its password", async () => {
    const proxy = await startProxy();
    setEnv({ https_proxy: proxy.url, no_proxy: "", NO_PROXY: "" });
    const api = new Api("https://127.0.0.1:8443", "token", "acme/agents", { retryMs: 0 });
    const { message } = await api.get("pulls", "none").catch((error) => error);
    expect(proxy.seen[0]).toEqual({ method: "CONNECT", url: "127.0.0.1:8443", login: `Basic ${btoa("user:secret")}` });
    expect(message).toMatch(/proxy 127\.0\.0\.1:\d+ .*403/);
    expect(message).not.toContain("secret");
  });
});

test.each([
  ["sha1", "sha256"],
  ["sha256", "sha1"],
])("a %s repository is fetched by a git that makes %s ones and refuses bare ones", async (theirs, ours) => {
  const repo = await Hosted.create(base, theirs);
  const pull = repo.openPull(promoted);
  repo.state.diffFailsWith = 422;
  setEnv({
    GIT_DEFAULT_HASH: ours,
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "safe.bareRepository",
    GIT_CONFIG_VALUE_0: "explicit",
  });
  expect((await settle(repo, pull)).status).toBe("pending");
});

test.each([422, 502])("when GitHub answers %i to a comparison, git tells the same", async (status) => {
  const repo = await Hosted.create(base);
  const pull = repo.openPull();
  repo.push(pull, promoted, { author: "second" });
  repo.review(pull, "second");
  repo.push(pull, { "a.md": "a" });
  repo.commit({ "other.yaml": rail({ "/rail": "other" }) });
  const byApi = await settle(repo, pull);
  repo.state.diffFailsWith = status;
  expect(await settle(repo, pull)).toMatchObject({ status: "pending", report: byApi.report });
  repo.review(pull);
  expect((await settle(repo, pull)).status).toBe("success");
});
