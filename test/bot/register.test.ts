import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { GitHubApp } from "../../src/bot/github-app.js";
import { readSettings } from "../../src/bot/settings.js";
import { BROWSER, NO_BROWSER } from "../support/browser.js";
import { APP_LOGIN, LocalApp } from "../support/github/app.js";
import { startGitHub } from "../support/github/hosted.js";
import { CLEAN_ENV, CLI, runCli, scratchFolder } from "../support/process.js";

async function setUp() {
  const [server, cwd] = [await startGitHub(), scratchFolder()];
  const env = { ...CLEAN_ENV, GITHUB_API_URL: server.apiUrl, GITHUB_SERVER_URL: server.url };
  return { server, app: new LocalApp(server), options: { cwd, env }, file: join(cwd, "cardwarden-bot.env") };
}

test.skipIf(NO_BROWSER)("one click registers an App with whose settings the bot can log in", async () => {
  const { app, options, file } = await setUp();
  const args = [CLI, "bot", "register", "--org", "acme", "--url", "https://bot.example/"];
  const child = spawn(process.execPath, args, options);
  onTestFinished(() => void child.kill());
  const ended = once(child, "close");
  const [address] = /http\S+/.exec(String(await once(child.stdout, "data")));
  expect((await fetch(new URL("/registered?code=planted&state=guessed", address))).status).toBe(404);

  const browser = await chromium.launch(BROWSER);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(address);
  await page.getByRole("button").click();
  await page.getByText("GitHub has created the App").waitFor();
  expect((await ended)[0]).toBe(0);

  expect(app.manifest.hook_attributes.url).toBe("https://bot.example/api/github/webhooks");
  const lines = [...readFileSync(file, "utf8").matchAll(/^(\w+)=(.*)$/gm)];
  const settings = readSettings(Object.fromEntries(lines.map(([, name, value]) => [name, value])));
  expect([await new GitHubApp(settings).login(), settings.webhookSecret]).toEqual([APP_LOGIN, "generated"]);
  if (process.platform !== "win32") expect(statSync(file).mode & 0o077).toBe(0);
});

test("a code is not spent if its settings could not be saved, and a spent one is explained", async () => {
  const { server, options, file } = await setUp();
  const register = () => runCli(["bot", "register", "--code", "old"], options);
  expect(await register()).toMatchObject({ status: 2, stderr: expect.stringContaining("A code works once") });
  writeFileSync(file, "kept");
  expect(await register()).toMatchObject({ status: 2, stderr: expect.stringContaining("--output") });
  expect([readFileSync(file, "utf8"), server.requests.length]).toEqual(["kept", 1]);
});
