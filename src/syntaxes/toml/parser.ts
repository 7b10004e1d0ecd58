import { ParseError, parseTOML, type AST } from "toml-eslint-parser";
import { remember } from "../../model/collections.js";
import type { Json } from "../../model/json.js";
import { LIMITS } from "../../model/limits.js";
import type { Parser, Place, Span } from "../../model/syntax.js";
import { FileFault } from "../file-fault.js";
import { tooDeep } from "../measure.js";

/** A value and its place. A table's parts may be spread over the file, so its place is where it is first named. */
interface Tree {
  key?: Span;
  value: Span;
  scalar?: Json;
  isList?: boolean;
  children: Map<string, Tree>;
}

const spanOf = ({ range: [start, end] }: AST.TOMLNode): Span => ({ start, end });
const nameOf = (key: AST.TOMLBare | AST.TOMLQuoted): string => (key.type === "TOMLBare" ? key.name : key.value);

/** JSON has no dates and no infinite numbers, so those are kept as they are written. */
function scalarOf(node: AST.TOMLValue): Json {
  if ("datetime" in node) return node.datetime;
  return "number" in node && !Number.isFinite(node.value) ? node.number : node.value;
}

function childOf(parent: Tree, name: string, key: Span | undefined, value: Span, depth: number): Tree {
  if (depth > LIMITS.depth) throw tooDeep(value.start);
  return remember(parent.children, name, () => ({ key, value, children: new Map() }));
}

function fill(tree: Tree, node: AST.TOMLContentNode, depth: number): void {
  tree.value = spanOf(node);
  if (node.type === "TOMLValue") tree.scalar = scalarOf(node);
  else if (node.type === "TOMLInlineTable") for (const pair of node.body) addPair(tree, pair, depth);
  else {
    tree.isList = true;
    for (const [index, item] of node.elements.entries())
      fill(childOf(tree, `${index}`, undefined, spanOf(item), depth + 1), item, depth + 1);
  }
}

function addPair(table: Tree, { key, value }: AST.TOMLKeyValue, depth: number): void {
  let tree = table;
  for (const part of key.keys) tree = childOf(tree, nameOf(part), spanOf(part), spanOf(key), ++depth);
  fill(tree, value, depth);
}

function addTable(root: Tree, { key, resolvedKey, body }: AST.TOMLTable): void {
  let tree = root;
  for (const [depth, part] of resolvedKey.entries()) {
    if (typeof part === "number") tree.isList = true;
    tree = childOf(tree, `${part}`, spanOf(key), spanOf(key), depth + 1);
  }
  // A table's own header is a better place than that of a sub-table which came first.
  tree.key = tree.value = spanOf(key);
  for (const pair of body) addPair(tree, pair, resolvedKey.length);
}

function programOf(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep();
    if (!(error instanceof ParseError)) throw error;
    // The library's messages quote no text from the file, so they cannot show a secret.
    const what = error.message.charAt(0).toLowerCase() + error.message.slice(1);
    throw new FileFault(
      "file/syntax",
      `This is not valid TOML: ${what}.`,
      'Write each setting once, as `key = "value"` on a line of its own, and close every quote and bracket.',
      error.index,
    );
  }
}

function treeOf(text: string): Tree {
  const root: Tree = { value: { start: 0, end: 0 }, children: new Map() };
  for (const node of programOf(text).body[0].body)
    if (node.type === "TOMLTable") addTable(root, node);
    else addPair(root, node, 0);
  return root;
}

const dataOf = ({ scalar, isList, children }: Tree): Json =>
  scalar ??
  (isList
    ? [...children.values()].map(dataOf)
    : Object.fromEntries([...children].map(([name, child]) => [name, dataOf(child)])));

export const parser: Parser = {
  parse: (text) => [dataOf(treeOf(text))],

  locator(text) {
    const root = treeOf(text);
    return (_document, keys): Place => {
      let tree = root;
      const exact = keys.every((key) => {
        const next = tree.children.get(key);
        if (next) tree = next;
        return next !== undefined;
      });
      return { key: tree.key, value: tree.value, exact, scalar: tree.scalar !== undefined };
    };
  },
};
