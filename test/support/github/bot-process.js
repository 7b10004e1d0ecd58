// The built bot as a process, and signed deliveries to it. Plain JavaScript, so that the benchmark can use it too.
import { spawn } from "node:child_process";
import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { APP_ID, PRIVATE_KEY } from "./app.js";

export const WEBHOOK_SECRET = "a secret for tests";
export const sign = (body, secret = WEBHOOK_SECRET) =>
  `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;

export class BotProcess {
  /** The parsed lines of its log. */
  log = [];
  stderr = "";

  constructor(cli, server, env) {
    this.child = spawn(process.execPath, [cli, "bot"], {
      env: {
        APP_ID,
        PRIVATE_KEY,
        WEBHOOK_SECRET,
        HOST: "127.0.0.1",
        PORT: "0",
        ...env,
        GITHUB_API_URL: server.apiUrl,
        GITHUB_SERVER_URL: server.url,
      },
      stdio: ["ignore", "pipe", "pipe"],
    });
    createInterface(this.child.stdout).on("line", (line) => this.log.push(JSON.parse(line)));
    this.child.stderr.on("data", (chunk) => (this.stderr += chunk));
    this.exit = once(this.child, "close").then(([status, signal]) => (this.ended = { status, signal }));
  }

  async until(holds) {
    for (let value; ; await sleep(20)) {
      if ((value = await holds())) return value;
      if (this.ended) throw new Error(`The bot ended: ${this.stderr}`);
    }
  }

  lines(message) {
    return this.log.filter(({ msg }) => msg === message);
  }

  async listening() {
    this.url = `http://127.0.0.1:${(await this.until(() => this.lines("listening")[0])).port}`;
    return this;
  }

  /** Waits until the first sweep is over and no job is left. */
  async idle() {
    await this.until(() => this.lines("sweep done").length > 0);
    await this.until(async () => {
      const { waiting, running } = await (await fetch(`${this.url}/healthz`)).json();
      return waiting + running === 0;
    });
    return this;
  }

  async post(body, headers) {
    const response = await fetch(`${this.url}/api/github/webhooks`, { method: "POST", body, headers, duplex: "half" });
    await response.arrayBuffer();
    return response.status;
  }

  deliver(event, payload) {
    const body = JSON.stringify(payload);
    return this.post(body, {
      "content-type": "application/json",
      "x-github-event": event,
      "x-github-delivery": randomUUID(),
      "x-hub-signature-256": sign(body),
    });
  }

  stop(signal) {
    this.child.kill(signal);
    return this.exit;
  }
}
