import type { Syntax } from "../../model/syntax.js";

export const toml: Syntax = {
  name: "toml",
  paths: /\.toml$/i,
  // An empty file is sound TOML, and the parser itself refuses fences and conflict markers.
  freeText: true,
  load: async () => (await import("./parser.js")).parser,
};
