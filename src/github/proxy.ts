import { BlockList, isIP } from "node:net";
import type { Dispatcher } from "undici";
import { remember } from "../model/collections.js";
import { CardwardenError } from "../model/errors.js";

type Env = NodeJS.ProcessEnv;

/** The lower-case variable wins, as it does for git and for GitHub's runner. */
const variable = (env: Env, name: string): string => (env[name] || env[name.toUpperCase()] || "").trim();

function isInRange(host: string, range: string): boolean {
  const [, network = "", bits] = /^(.+)\/(\d+)$/.exec(range) ?? [];
  const version = isIP(host);
  if (version === 0 || isIP(network) !== version || Number(bits) > (version === 4 ? 32 : 128)) return false;
  const [list, family] = [new BlockList(), version === 4 ? "ipv4" : "ipv6"] as const;
  list.addSubnet(network, Number(bits), family);
  return list.check(host, family);
}

/** A name in `no_proxy` covers its subdomains too. Undici's own reading leaves those out, and so differs from git's. */
function isExempt({ hostname, port, protocol }: URL, env: Env): boolean {
  const host = hostname.replace(/^\[|\]$/g, "");
  const withPort = `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
  const entries = variable(env, "no_proxy")
    .toLowerCase()
    .split(/[,\s]+/)
    .filter(Boolean);
  return entries.some((entry) => {
    const name = entry.replace(/^\*?\./, "");
    const covers = (own: string) => own === name || (!isIP(host) && own.endsWith(`.${name}`));
    return entry === "*" || [host, hostname, withPort].some(covers) || isInRange(host, entry);
  });
}

/** The proxy that the environment names for an address. */
export function proxyFor(address: string, env: Env = process.env): string | undefined {
  const url = new URL(address);
  const proxy = variable(env, url.protocol === "https:" ? "https_proxy" : "http_proxy");
  if (!proxy || isExempt(url, env)) return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}

/** Makes git take the same route as the API calls. By itself it ignores `HTTP_PROXY`, and ports in `no_proxy`. */
export function gitProxyEnv(address: string): Env {
  const proxy = proxyFor(address);
  if (proxy) return { http_proxy: proxy, https_proxy: proxy };
  return isExempt(new URL(address), process.env) ? { no_proxy: "*", NO_PROXY: "*" } : {};
}

const agents = new Map<string, Dispatcher>();

/** `fetch` through the environment's proxy, which Node's own ignores. */
export async function fetchByProxy(address: string, options?: RequestInit): Promise<Response> {
  const proxy = proxyFor(address);
  if (!proxy) return fetch(address, options);
  // The value is not shown, since it may hold a password.
  if (!/^https?:/i.test(proxy) || !URL.canParse(proxy))
    throw new CardwardenError("HTTPS_PROXY or HTTP_PROXY is not an address such as http://proxy.example:8080.");
  const { default: undici } = await import("undici");
  // Many proxies open tunnels only to port 443, so plain HTTP is forwarded instead.
  const dispatcher = remember(agents, proxy, () => new undici.ProxyAgent({ uri: proxy, proxyTunnel: false }));
  try {
    return await undici.fetch(address, { ...(options as object), dispatcher });
  } catch (error) {
    let reason = error as Error;
    while (reason.cause instanceof Error) reason = reason.cause;
    throw new CardwardenError(`the proxy ${new URL(proxy).host} did not pass it on (${reason.message})`);
  }
}
