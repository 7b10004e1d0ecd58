import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { closeSync, openSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import manifestText from "../../examples/app-manifest.json?text";
import { Api } from "../github/api.js";
import { CardwardenError, messageOf } from "../model/errors.js";
import { oneLine, quote } from "../text/words.js";
import { WEBHOOK_PATH } from "./server.js";
import { addresses } from "./settings.js";

export interface RegisterFlags {
  /** Where GitHub will reach the bot. */
  url?: string;
  org?: string;
  /** The code of a manifest flow that was started elsewhere. */
  code?: string;
  output: string;
}

interface Registered {
  id: number;
  pem: string;
  webhook_secret: string | null;
  html_url: string;
}

const say = (text: string): void => void process.stdout.write(`${text}\n`);
const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const page = (body: string): string =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Register cardwarden</title><body>${body}</body></html>`;

function manifestFor(url: string, org: string | undefined, redirect: string): string {
  const template = JSON.parse(manifestText) as { name: string };
  // An App's name is unique on GitHub, and at most 34 characters long. GitHub's page lets the user change it.
  const name = [template.name, org].filter(Boolean).join("-").slice(0, 34);
  return JSON.stringify({
    ...template,
    name,
    url,
    hook_attributes: { url: url + WEBHOOK_PATH },
    redirect_url: redirect,
  });
}

/** Serves a form on loopback that posts the manifest to GitHub, and waits for GitHub to send the browser back. */
async function codeFromBrowser({ url, org }: RegisterFlags, serverUrl: string): Promise<string> {
  if (!url || !/^https?:\/\/[^@?#]+$/.test(url) || !URL.canParse(url))
    throw new CardwardenError(
      "Give `--url`, the address at which GitHub will reach the bot, such as https://bot.example.com.",
    );
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const own = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  // Only this run's form knows the state, so no other page can hand it the code of another App.
  const state = randomBytes(16).toString("hex");
  const action = `${serverUrl}${org ? `/organizations/${encodeURIComponent(org)}` : ""}/settings/apps/new?state=${state}`;
  const manifest = manifestFor(url.replace(/\/+$/, "").replace(WEBHOOK_PATH, ""), org, `${own}/registered`);
  const form = `<form method="post" action="${escapeHtml(action)}"><input type="hidden" name="manifest" value="${escapeHtml(manifest)}"><p>GitHub will show the App before it creates it.</p><button>Register on GitHub</button></form>`;
  say(`Open this address in a browser on this machine:\n${own}/?state=${state}`);

  return new Promise((resolve) => {
    server.on("request", (request, response) => {
      const query = new URLSearchParams(request.url?.split("?")[1]);
      const code = query.get("code");
      if (query.get("state") !== state) return void response.writeHead(404).end();
      response.writeHead(200, { "content-type": "text/html", connection: "close" });
      if (!code) return void response.end(page(form));
      response.end(page("<p>GitHub has created the App. The terminal shows what comes next.</p>"), () => {
        server.close().closeAllConnections();
        resolve(code);
      });
    });
  });
}

/** Fails before the App exists, since GitHub hands out its secrets only once. */
function assertWritable(path: string): void {
  try {
    closeSync(openSync(path, "wx", 0o600));
    rmSync(path);
  } catch (error) {
    throw new CardwardenError(
      `Cannot create ${quote(path, 200)} (${messageOf(error)}). Name a new file with \`--output\`.`,
    );
  }
}

/** Registers a GitHub App through the manifest flow, and saves the settings with which the bot starts. */
export async function run(flags: RegisterFlags): Promise<number> {
  const { apiUrl, serverUrl } = addresses(process.env);
  assertWritable(flags.output);
  const code = flags.code ?? (await codeFromBrowser(flags, serverUrl));
  const app = await new Api(apiUrl, "", "")
    .write<Registered>("POST", `/app-manifests/${encodeURIComponent(code)}/conversions`, { needs: "none" })
    .catch((error: unknown) => {
      const reason = messageOf(error).replace(/ The token needs.*/, "");
      throw new CardwardenError(
        `${reason} A code works once, within an hour. To try it again, run \`cardwarden bot register --code ${oneLine(code)}\`.`,
      );
    });
  const settings = {
    APP_ID: app.id,
    PRIVATE_KEY: Buffer.from(app.pem).toString("base64"),
    WEBHOOK_SECRET: app.webhook_secret ?? "",
    GITHUB_API_URL: apiUrl,
    GITHUB_SERVER_URL: serverUrl,
  };
  const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
  try {
    writeFileSync(flags.output, lines.join(""), { flag: "wx", mode: 0o600 });
  } catch (error) {
    throw new CardwardenError(
      `The App exists, but its settings could not be saved (${messageOf(error)}). Make a new private key and webhook secret on its settings page: ${oneLine(app.html_url)}`,
    );
  }
  say(`Saved the App's settings in ${quote(flags.output, 200)}. It holds secrets: keep it out of git.`);
  say("Start `cardwarden bot` with those variables in its environment, and then install the App:");
  say(`${oneLine(app.html_url)}/installations/new`);
  return 0;
}
