import type { Finding, Report } from "../model/report.js";
import { oneLine, shorten } from "../text/words.js";
import { tallyOf } from "./summary.js";

export const annotationText = ({ message, help }: Finding): string => shorten(`${message}\nFix: ${help}`, 4000);

const escapeData = (text: string): string =>
  text.replaceAll("%", "%25").replaceAll("\r", "%0D").replaceAll("\n", "%0A");
const escapeProperty = (text: string): string =>
  oneLine(escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C"));

/** Findings as workflow commands, worst first: GitHub shows only the first ten of each level. */
export function renderWorkflowCommands(report: Report): string {
  const commands = report.findings.map((finding) => {
    const { severity, rule, path, line, column, endColumn, side } = finding;
    const place = side ? {} : { line, endLine: line, col: column, endColumn };
    const properties = Object.entries({ title: rule, file: path, ...place }).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${escapeProperty(String(value))}`,
    );
    return `::${severity} ${properties.join(",")}::${escapeData(annotationText(finding))}\n`;
  });
  return `${commands.join("")}cardwarden: ${report.verdict}, ${tallyOf(report)}.\n`;
}
