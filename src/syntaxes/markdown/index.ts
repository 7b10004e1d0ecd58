import type { Syntax } from "../../model/syntax.js";

export const markdown: Syntax = {
  name: "markdown",
  paths: /\.(?:md|mdx|mdc|markdown)$/i,
  editStyle: "yaml",
  freeText: true,
  load: async () => (await import("./parser.js")).parser,
};

/** Markdown as coding agents read it. What they tolerate is no fault, and what they may misread is marked: see `DOUBT`. */
export const forgivingMarkdown: Syntax = {
  name: "markdown",
  freeText: true,
  load: async () => (await import("./parser.js")).forgivingParser,
};
