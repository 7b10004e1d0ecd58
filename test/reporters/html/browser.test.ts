import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { renderHtml } from "../../../src/reporters/html/index.js";
import { mergeReports } from "../../../src/reporters/merge.js";
import { BROWSER, NO_BROWSER } from "../../support/browser.js";
import { scratchFolder } from "../../support/process.js";
import { finding, sampleReport } from "./sample-report.js";

describe.skipIf(NO_BROWSER)("the inventory (needs chromium or CHROMIUM_PATH)", () => {
  let browser;
  beforeAll(async () => {
    if (!BROWSER.executablePath) throw new Error("CI must have `chromium` on its PATH, or set CHROMIUM_PATH.");
    browser = await chromium.launch(BROWSER);
  });
  afterAll(() => browser?.close());

  /** Opens a report offline. The test fails on a script error, a breach of the CSP, a dialog or a request. */
  async function open(report = sampleReport(), { hash = "", ...options } = {}) {
    const file = join(scratchFolder(), "inventory.html");
    writeFileSync(file, renderHtml(report));
    const page = await browser.newPage({ offline: true, ...options });
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => trouble.push(message.text()));
    page.on("dialog", (dialog) => (trouble.push("dialog"), dialog.dismiss()));
    page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(pathToFileURL(file).href + hash);
    return page;
  }
  const namesOn = (page) => page.locator(".name").allTextContents();
  const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

  test("lists every card, the worst first, and what belongs to no card", async () => {
    const page = await open();
    expect(await namesOn(page)).toHaveLength(8);
    expect(await page.locator(".card").first().locator("td").allTextContents()).toEqual([
      ...["rail", "1.2", "Support operations", "L4", "high"],
      ...["Executes: issue_refund · Reads: get_order, get_return", "2026-12-09", "1 error"],
    ]);
    expect(await page.locator("#loose").innerText()).toContain("This file is empty.");
    expect(await page.locator("#approvals tbody tr").allInnerTexts()).toEqual([
      expect.stringContaining("not approved"),
      expect.stringMatching(/#41\s+requester\s+reviewer/),
    ]);
    expect(await page.locator("#skipped").innerText()).toContain("treeship/signature");
  });

  test("a cell of the grid filters by the highest level, and a second press undoes that", async () => {
    const page = await open();
    await press(page, "1 rail of medium risk at L4");
    expect(await namesOn(page)).toEqual(["campaign-pauser"]);
    expect(await page.getByRole("status").innerText()).toBe("1 of 8");
    await press(page, "1 rail of medium risk at L4");
    expect(await namesOn(page)).toHaveLength(8);
  });

  test("filters combine, outlive a reload and can be cleared", async () => {
    const page = await open();
    await page.getByRole("searchbox").fill("GROWTH lead");
    await page.getByRole("combobox", { name: "Show" }).selectOption("No findings");
    await page.reload();
    expect(await namesOn(page)).toEqual(["segment-drafter"]);
    await page.getByRole("searchbox").fill("nothing like it");
    expect(await page.locator("#empty").innerText()).toBe("No card matches.");
    await press(page, "Clear");
    expect(await namesOn(page)).toHaveLength(8);
  });

  test("an address with unknown values shows everything", async () => {
    expect(await namesOn(await open(undefined, { hash: "#show=constructor&format=x&sort=y" }))).toHaveLength(8);
  });

  test("sorts versions as numbers and risks by rank, with blanks last", async () => {
    const page = await open();
    const column = (index) => page.locator(`.card > :nth-child(${index})`).allTextContents();
    await press(page, "Version");
    expect(await column(3)).toEqual(["1.0", "1.2", "1.3", "1.4", "1.9.0", "1.10.0", "2.1", "3.0"]);
    await press(page, "Risk");
    expect([...new Set(await column(6))]).toEqual(["high", "medium", "low", "–"]);
    await press(page, "Risk");
    expect([...new Set(await column(6))]).toEqual(["low", "medium", "high", "–"]);
  });

  test("the keyboard alone finds a card and opens its findings and history", async () => {
    const page = await open();
    await page.keyboard.type("/issue_refund");
    for (let i = 0; i < 30 && (await page.locator(".name:focus").count()) === 0; i++) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    expect(await page.locator(".details .findings").innerText()).toContain("acts alone at L4");
    expect(await page.locator(".history strong").allTextContents()).toEqual(["1.2", "1.1", "1.0"]);
    expect(await page.locator(".history .gain").count()).toBe(2);
    await page.keyboard.press("Space");
    expect(await page.locator(".details").count()).toBe(0);
  });

  test("follows the system's colours", async () => {
    const background = async (colorScheme) =>
      (await open(undefined, { colorScheme })).evaluate("getComputedStyle(document.body).backgroundColor");
    expect([await background("light"), await background("dark")]).toEqual(["rgb(245, 246, 248)", "rgb(15, 18, 24)"]);
  });

  test("a narrow screen does not scroll sideways", async () => {
    const page = await open(undefined, { viewport: { width: 360, height: 700 } });
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  });

  test("markup in any text stays text", async () => {
    const markup = `</script></title><!--<script>alert(1)</script><img src=x onerror=alert(1)>"'&amp;`;
    const fixed = ["verdict", "status", "needs", "severity", "state"];
    const report = JSON.parse(JSON.stringify(sampleReport()), (key, value) =>
      typeof value === "string" && !fixed.includes(key) ? value + markup : value,
    );
    const page = await open(report);
    await page.locator(".name").first().click();
    expect(await page.title()).toContain(markup);
    expect(await namesOn(page)).toContain(`refund-issuer${markup}`);
    expect(await page.locator(".details").innerText()).toContain(markup);
    expect([await page.locator("script").count(), await page.locator("img").count()]).toEqual([2, 0]);
  });

  test("10,000 cards are drawn a page at a time, and all of them are searched", async () => {
    const [model] = sampleReport().cards;
    const cards = Array.from({ length: 10_000 }, (_, i) => ({ ...model, id: `agent-${i}-x` }));
    const page = await open(sampleReport({ cards, findings: Array(10_000).fill(finding()) }));
    expect([await page.locator(".card").count(), await page.locator("#loose li").count()]).toEqual([100, 100]);
    await page.locator(".more").first().click();
    expect(await page.locator(".name:focus").innerText()).toBe("agent-100-x");
    await page.getByRole("searchbox").fill("agent-9999-");
    expect(await namesOn(page)).toEqual(["agent-9999-x"]);
  });

  test("a merged report filters by repository", async () => {
    const small = sampleReport({ cards: sampleReport().cards.slice(0, 1) });
    const page = await open(
      mergeReports([
        ["one", sampleReport()],
        ["two", small],
      ]),
    );
    await page.getByRole("combobox", { name: "Repository" }).selectOption("two");
    expect([await page.title(), await namesOn(page)]).toEqual(["Agent cards in 2 repositories", ["docs-search"]]);
  });

  test("a report of nothing says so", async () => {
    const page = await open(sampleReport({ cards: [], findings: [], approvals: [], skipped: [] }));
    expect(await page.locator("main").innerText()).toMatch(/No card was found\.[^]*None in the audited period\./);
  });
});
