import type { Report } from "../model/report.js";

/** Controls that JSON.stringify leaves raw and a terminal or a CI runner would obey, as escapes of the same value. */
const harmless = (json: string): string =>
  json.replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#\[)/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export const toJsonText = (value: unknown): string => `${harmless(JSON.stringify(value, null, 2))}\n`;

export const renderJson = (report: Report): string => toJsonText(report);
