import type { SourceFile } from "../../model/files.js";
import { capitalise } from "../../text/words.js";

/** A list is named for tools if its name ends in `tools`, or in `tool` and one of these words. */
export const LIST_ENDINGS =
  "registry classes map mapping list names set allowlist denylist blocklist factories functions definitions handlers".split(
    " ",
  );

/** The ways in which a tool is defined: by a decorator, a call, a subclass, or an object with a schema. */
const DEFINITIONS = [
  /@[\w.]{0,60}(?:tool|_function|_for_llm|(?:registry|controller)\.action)/,
  /\b_?(?:(?:define|create|make|build|register|add|dynamic|function|beta|mcp|agent)\w{0,12})?(?:tool|Tool)(?:_plain|Definition|Spec)?[(<]/,
  /(?:Function|Structured|Dynamic)Tool(?:\(|\.from_)|FunctionDeclaration\(|ToolParam\(|(?:add_f|zodF)unction\(|[a-z]Tool\(\s*(?:[{"']|name=)|(?:egistry|[tT]ools?)\.(?:register|define)\(/,
  /class \w{1,60}(?:Tool\b|\([^)]{0,200}Tool)|(?:extends|implements) \w{0,40}Tool/,
  /(?:input|args|params|json)_?[sS]chema\b|\bparameters["']?:[ {]/,
];

/** The ways in which a list that is named for tools is filled, or returned. */
const FOR_TOOLS = `(?:[tT]ools(?:[_A-Z]\\w{1,40})?|TOOLS(?:_\\w{1,40})?|(?:[tT]ool|TOOL)[sS]?_?(?:${LIST_ENDINGS.flatMap((word) => [word, capitalise(word), word.toUpperCase()]).join("|")}))`;
const LISTS = [
  /["']?(?::[^=\n]{1,80})? ?\+?= ?(?:new |frozen|Object\.freeze\()?(?:[[{(]|[sS]et[(<]|Map|[fF]ield\(|Tool\w+\(|dict\(|list\(|\w+ \+|(?:async )?\()/,
  /["']?: ?[[{]/,
  /\.(?:append|extend|push|add|set|update|insert)\(|\[[^\]\n]{1,60}\] = /,
  /\((?:self|cls|$|.{0,200}(?:\)(?::| ->).{0,80}|\) \{)$)/,
];

/** A call of the team's own function that gives a server a group of tools. */
export const REGISTERS =
  /\b(?:register|setup|add|install)\w{0,60}(?:[tT]ools\(|(?<![tT]ool|[rR]outes?|[mM]iddlewares?|[pP]rompts?|[rR]esources?|[hH]ooks?|[pP]lugins?)\((?:mcp|mcp_?[sS]erver|server)[,)])/;
export const REMOVES = /(?:remove|disable)_?[tT]ool\(/;

/** The calls by which a server takes on the tools of another server, or makes one of each operation of an API. */
export const MOUNTS = /\b(?:mount|import_server|as_proxy|create_proxy|from_openapi|from_fastapi|FastApiMCP)\(/;

export const DEFINES_TOOL = new RegExp(DEFINITIONS.map(({ source }) => source).join("|"));
const LISTS_TOOLS = new RegExp(`${FOR_TOOLS}(?:${LISTS.map(({ source }) => source).join("|")})`, "m");

/** A quick test of the text. A file that fails it is not parsed. */
export function mayHold({ path, text }: SourceFile): boolean {
  const isDescribed = text.includes("description");
  if (REMOVES.test(text) || (/tool|mcp/i.test(text) && REGISTERS.test(text))) return true;
  if (/FastMCP|fastmcp|FastApiMCP/.test(text) && MOUNTS.test(text)) return true;
  if (isDescribed && /(?:^|\/)tools\//.test(path) && /^(?:export )?class /m.test(text)) return true;
  if (!/tool/i.test(text)) return (isDescribed || text.includes(".action(")) && DEFINES_TOOL.test(text);
  return LISTS_TOOLS.test(text) || DEFINES_TOOL.test(text) || (isDescribed && /\bschema: /.test(text));
}
