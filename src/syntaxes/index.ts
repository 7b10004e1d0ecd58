import type { Syntax } from "../model/syntax.js";
import { json } from "./json/index.js";
import { jsonc } from "./jsonc/index.js";
import { markdown } from "./markdown/index.js";
import { toml } from "./toml/index.js";
import { yaml } from "./yaml/index.js";

export const SYNTAXES: readonly Syntax[] = [json, jsonc, toml, yaml, markdown];

/** A file with an ending that no syntax knows, such as standard input, is JSON if it opens like JSON. */
export const syntaxOf = (path: string, text: string): Syntax =>
  SYNTAXES.find(({ paths }) => paths?.test(path)) ?? (text.trimStart().startsWith("{") ? json : yaml);
