import type { Syntax } from "../../model/syntax.js";
import { measure } from "../measure.js";
import { parsePlainYaml } from "./plain.js";

export const yaml: Syntax = {
  name: "yaml",
  paths: /\.ya?ml$/i,
  editStyle: "yaml",
  parseQuickly(text) {
    try {
      const documents = parsePlainYaml(text);
      if (documents) measure(documents);
      return documents;
    } catch {
      return undefined;
    }
  },
  load: async () => (await import("./parser.js")).parser,
};
