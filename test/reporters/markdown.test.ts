import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { renderMarkdown, renderText } from "../../src/index.js";
import { renderWorkflowCommands } from "../../src/reporters/annotations.js";
import { renderJson } from "../../src/reporters/json.js";
import { POLICY, PROMOTION, RAIL, rail } from "../support/cards.js";
import { judge } from "../support/judge.js";

const links = { head: "https://git.test/head", base: "https://git.test/base" };
const toHtml = (markdown) => new MarkdownIt({ html: true }).render(markdown);

test("it leads with the verdict and the next step, puts authority first, and shows a prose edit word by word", async () => {
  const head = { [RAIL]: rail({ ...PROMOTION, "/limits": "Up to 50,000 EUR a refund and 40 refunds a day." }) };
  const markdown = renderMarkdown(await judge({ base: { [RAIL]: rail() }, head, reviews: [{ login: "requester" }] }), {
    links,
  });
  expect(markdown).toMatch(/^## ⏳ cardwarden: waiting for 1 independent approval\n\n\*\*Next:\*\* ask for/);
  expect(markdown).toMatch(
    /`requester` does not count: they asked for this change[^]*Widens authority[^]*May widen authority/,
  );
  expect(markdown).toContain("Up to <del>200</del> <ins>50,000</ins> EUR");
});

test("a removed card links to the base", async () => {
  expect(renderMarkdown(await judge({ base: { [RAIL]: rail() }, head: { [RAIL]: null } }), { links })).toContain(
    `(${links.base}/${RAIL}#L1)`,
  );
});

test("it never passes its size, and keeps the errors longest", async () => {
  const cards = Array.from({ length: 60 }, (_, i) => [
    `${i}.json`,
    rail({ "/rail": `r${i}`, "/job": "é".repeat(900), ...(i % 30 === 0 && { "/risk": `wrong${i}` }) }),
  ]);
  const report = await judge({ head: Object.fromEntries(cards) });
  for (const maxBytes of [2500, 10_000, 60_000]) {
    const markdown = renderMarkdown(report, { links, maxBytes });
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
    expect(markdown).toMatch(/wrong0[^]*wrong30[^]*Left out/);
  }
});

const PIECES = [
  "`",
  "``",
  "\\",
  "\n",
  "\r",
  "\n\n",
  "::stop::",
  "##[group]",
  "@team",
  "#12",
  "<img src=x>",
  "</details>",
  "<!--",
  "[a](//evil)",
  "![a](b)",
  "https://evil",
  "www.evil",
  "**",
  "_",
  "|",
  "~~",
  "# ",
  "&lt;",
  "\u001b[2J",
  "\u009b",
  "\u202e",
  " ",
  "a",
  ")",
  "%0A",
];
const hostile = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(""));
const OUR_TAGS =
  /^<\/?(?:h[23]|p|ul|li|br|code|strong|em|sub|span|ins|del|blockquote|details(?: open)?|summary|table|thead|tbody|tr|th|td|a)>$|^<a href="https:\/\/git\.test\/[^"<>]*">$/;

test("no text of a card, a path or a review becomes markup, a mention, a workflow command or a terminal control", async () => {
  await fc.assert(
    fc.asyncProperty(hostile, hostile, async (a, b) => {
      const sources = new Map();
      const card = rail({
        "/rail": a,
        "/version": b,
        "/risk": a,
        "/owner": b,
        "/limits": `${a} one two three ${b}`,
        [`/x${a.replace(/[~/]/g, "")}`]: b,
      });
      const report = await judge({
        base: {
          [RAIL]: rail(),
          [POLICY]: { waivers: [{ rule: "card/hidden-text", reason: `x${a}`, expires: "2099-01-01" }] },
        },
        head: { [RAIL]: card, [`${a}.yaml`]: { ...card, rail: b }, [`${b}.rail.json`]: `${a}\n${b}` },
        reviews: [{ login: a, permission: "read" }],
        onSource: (path, text) => sources.set(path, text),
      });

      for (const subject of ["branch", "inventory"]) {
        const cards =
          subject === "branch" ? report.cards : report.cards.map((entry) => ({ ...entry, status: "unchanged" }));
        const html = toHtml(renderMarkdown({ ...report, cards }, { links, subject }));
        expect(html.match(/<[^>]*>/g).filter((tag) => !OUR_TAGS.test(tag))).toEqual([]);
        expect(html.replace(/<code>.*?<\/code>|<a href[^>]*>/g, "")).not.toMatch(/@\w|#\d|:\/\/|www\./);
      }
      const commands = renderWorkflowCommands(report);
      expect(commands.match(/^\s*::/gm)).toHaveLength(report.findings.length);
      for (const output of [
        await renderText(report, { sources }),
        renderJson(report),
        commands.replace(/^::(?:error|warning|notice) /gm, ""),
      ])
        expect(output).not.toMatch(/^\s*::|##\[|\u202e|[^\P{Cc}\n\t]/mu);
    }),
    { seed: 3, numRuns: 300 },
  );
});
