import { stringify } from "yaml";
import { DETECTORS } from "../../src/formats/index.js";
import { renderWorkflowCommands } from "../../src/reporters/annotations.js";
import { renderHtml } from "../../src/reporters/html/index.js";
import { renderJson } from "../../src/reporters/json.js";
import { renderMarkdown } from "../../src/reporters/markdown/report.js";
import { renderSarif } from "../../src/reporters/sarif.js";
import { renderText } from "../../src/reporters/text.js";
import { judge } from "../support/judge.js";

const cardFormats = await Promise.all(DETECTORS.filter(({ advisory }) => !advisory).map((detector) => detector.load()));

/** A sound card of each format of card file, as JSON and as YAML, with a path whose name does not give it away. */
export const SAMPLES = cardFormats.map(({ name, sample: { path, data, files } }) => {
  const stem = path.replace(/[^/]*$/, "thing");
  return {
    name,
    data,
    files,
    json: { path: `${stem}.json`, text: `${JSON.stringify(data, null, 2)}\n` },
    yaml: { path: `${stem}.yaml`, text: stringify(data, { lineWidth: 0, aliasDuplicateObjects: false }) },
  };
});

export const utf16le = (text) => Buffer.from(text, "utf16le");
export const crlf = (text) => text.replaceAll("\n", "\r\n");

/** Ways to save a text that must not change what it says, nor its lines and columns. */
export const SAVINGS = Object.entries({
  "a byte-order mark": (text) => `\ufeff${text}`,
  CRLF: crlf,
  "no last line end": (text) => text.trimEnd(),
  "UTF-16LE": (text) => utf16le(`\ufeff${crlf(text)}`),
  "UTF-16BE": (text) => utf16le(`\ufeff${text}`).swap16(),
  "UTF-16 with no mark": utf16le,
});

/** Judges a branch and writes its report in every format. */
export async function judgeAndRender(branch) {
  const sources = new Map();
  const report = await judge({ ...branch, onSource: (path, text) => sources.set(path, text) });
  const outputs = {
    text: await renderText(report, { sources }),
    json: renderJson(report),
    markdown: renderMarkdown(report),
    github: renderWorkflowCommands(report),
    sarif: renderSarif(report, []),
    html: renderHtml(report),
  };
  return { report, outputs };
}

/** The pointer of every string in a value. */
export const textPointers = (value, pointer = "") =>
  typeof value === "string"
    ? [pointer]
    : Object.entries(value ?? {}).flatMap(([key, child]) =>
        textPointers(child, `${pointer}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`),
      );
