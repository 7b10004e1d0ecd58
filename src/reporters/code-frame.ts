import { codeFrameColumns } from "@babel/code-frame";
import type { Finding } from "../model/report.js";
import { reveal } from "../text/hidden.js";
import { maskSecrets } from "../text/secrets.js";

const WIDTH = 110;

/** A file's lines, with credentials masked. */
export const frameLines = (text: string): string[] => maskSecrets(text).split(/\r\n?|\n/);

/** The finding's line between its neighbours. Of a long line only the part around the place is shown. */
export function codeFrame(lines: readonly string[], { line, column, endColumn }: Finding): string {
  const from = column > WIDTH - 20 ? column - 40 : 0;
  const clip = (text: string, end = from + WIDTH): string =>
    (from > 0 ? "…" : "") + reveal(text.slice(from, end).toWellFormed()).replaceAll("##[", "## [");
  const shown = lines
    .slice(Math.max(0, line - 2), line + 1)
    .map((text) => clip(text) + (text.length > from + WIDTH ? "…" : ""));
  const columnAt = (at: number): number => clip(lines[line - 1] ?? "", Math.min(at - 1, from + WIDTH)).length + 1;
  const place = {
    start: { line, column: columnAt(column) },
    end: { line, column: Math.max(columnAt(endColumn ?? column), columnAt(column) + 1) },
  };
  return codeFrameColumns("\n".repeat(Math.max(0, line - 2)) + shown.join("\n"), place, {
    linesAbove: 1,
    linesBelow: 1,
  });
}
