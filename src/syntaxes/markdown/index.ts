import type { Syntax } from "../../model/syntax.js";

export const markdown: Syntax = {
  name: "markdown",
  paths: /\.(?:md|mdx|mdc|markdown)$/i,
  editStyle: "yaml",
  freeText: true,
  load: async () => (await import("./parser.js")).parser,
};
