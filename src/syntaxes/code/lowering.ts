import type { Node } from "web-tree-sitter";
import type { Span } from "../../model/syntax.js";
import type { Code, Scalar } from "./tree.js";

export type Lower = (node: Node | null | undefined) => Code;
/** For each type of a grammar's nodes, how it is lowered. Undefined keeps the node as its tokens. */
export type Lowerings = Record<string, (node: Node, at: Span) => Code | undefined>;

export const spanOf = (node: Node): Span => ({ start: node.startIndex, end: node.endIndex });
export const partsOf = (node: Node | null | undefined): Node[] =>
  node?.namedChildren.filter(({ type }) => type !== "comment" && type !== "line_continuation") ?? [];
export const field = (node: Node | null | undefined, name: string): Node | undefined =>
  node?.childForFieldName(name) ?? undefined;

export const literal = (value: Scalar, at: Span): Code => ({ type: "literal", value, at });
export const nameAt = (name: string, at: Span): Code => ({ type: "name", name, at });
export const block = (body: Code[], at: Span, scoped?: boolean): Code => ({ type: "block", body, scoped, at });
export const words = (text: string, at: Span): Code => ({ type: "other", parts: [text], at });
export const jump = (_: Node, at: Span): Code => ({ type: "jump", at });
export const member = (object: Code, key: string, at: Span): Code => ({
  type: "member",
  object,
  key: literal(key, at),
  at,
});
export const assign = (target: Code, value: Code, declares = true): Code => ({
  type: "assign",
  target,
  value,
  declares,
  at: value.at,
});

export function numberAt(node: Node, at: Span): Code | undefined {
  const value = Number(node.text.replaceAll("_", ""));
  return Number.isFinite(value) ? literal(value, at) : undefined;
}

const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  "`": "`",
};

/** The escapes that both languages share. Any other is left as it is written. */
export const unescaped = (text: string): string =>
  text
    .replaceAll("\r\n", "\n")
    .replace(/\\(?:x([\da-f]{2})|u([\da-f]{4})|([^]))/gi, (all, byte?: string, unit?: string, letter?: string) =>
      letter === undefined ? String.fromCharCode(parseInt(byte ?? unit ?? "", 16)) : (ESCAPES[letter] ?? all),
    );

/** A list of arguments or items with a syntax error in it may hold anything, so it gets a spread of its own text. */
export const damageIn = (node: Node | undefined): Code | undefined =>
  node?.hasError && node.children.some((child) => child.isError || child.isMissing)
    ? words(node.text.replace(/\s+/g, " "), spanOf(node))
    : undefined;

export function lowerer(lowerings: Lowerings): Lower {
  const lower: Lower = (node) => {
    if (!node) return literal(null, { start: 0, end: 0 });
    const at = spanOf(node);
    const lowered = Object.hasOwn(lowerings, node.type) ? lowerings[node.type]?.(node, at) : undefined;
    if (lowered) return lowered;
    const children = node.children.filter(({ type }) => type !== "comment" && type !== ";");
    const parts = children.map((child) => (child.isNamed ? lower(child) : child.text));
    return children.length === 0 ? words(node.text, at) : { type: "other", parts, at };
  };
  return lower;
}
