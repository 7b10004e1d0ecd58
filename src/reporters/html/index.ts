import { createHash } from "node:crypto";
import { unique } from "../../model/collections.js";
import type { Report } from "../../model/report.js";
import { VERSION } from "../../model/version.js";
import { reveal } from "../../text/hidden.js";
import { redact } from "../../text/secrets.js";
import { oneLine, plural } from "../../text/words.js";
import { tallyOf } from "../summary.js";
import body from "./body.html?text";
import script from "./client.js?text";
import { inventoryOf } from "./inventory.js";
import style from "./page.css?text";

const VERDICTS = { pass: "Passed", fail: "Failed", "needs-approval": "Needs approval" } as const;

const escapeHtml = (text: string): string => oneLine(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** A browser turns CRLF into LF before it hashes an inline script or style. */
const hashOf = (text: string): string =>
  `'sha256-${createHash("sha256").update(text.replaceAll("\r\n", "\n")).digest("base64")}'`;

/** JSON that can neither end its script element nor, in a log, command GitHub's runner. */
const embed = (data: unknown): string =>
  JSON.stringify(data, (_key, value: unknown) => (typeof value === "string" ? reveal(redact(value)) : value))
    .replaceAll("<", "\\u003c")
    .replaceAll("##[", "#\\u0023[");

function subjectOf({ repository, cards, findings }: Report): string | undefined {
  const names = unique([...cards, ...findings].flatMap((item) => item.repository ?? []));
  return names.length > 1 ? plural(names.length, "repository", "repositories") : (repository ?? names[0]);
}

/** The inventory: one page that needs no network. Card text reaches it only as data, and is drawn as text. */
export function renderHtml(report: Report): string {
  const subject = subjectOf(report);
  const title = escapeHtml(subject === undefined ? "Agent cards" : `Agent cards in ${subject}`);
  const summary = `${plural(report.cards.length, "card")}, ${tallyOf(report)}`;
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="cardwarden ${VERSION}">
<title>${title}</title>
<style>${style}</style>
</head>
<body>
<header>
<h1>${title}</h1>
<p><strong class="badge ${report.verdict}">${VERDICTS[report.verdict]}</strong> ${summary}</p>
</header>
${body}
<footer>Made by cardwarden ${VERSION}. It shows what the cards declare, not what the agents do.</footer>
<script type="application/json" id="inventory">${embed(inventoryOf(report))}</script>
<script type="module">${script}</script>
</body>
</html>
`;
}
