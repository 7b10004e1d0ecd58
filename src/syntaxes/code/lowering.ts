import type { Span } from "../../model/syntax.js";
import { literal, nameAt, words, type Code } from "./tree.js";

/** A node of a grammar's tree. */
export interface Node extends Span {
  type: string;
  /** The name under which its parent holds it. */
  field: string | null;
  isNamed: boolean;
  /** The parser made it up, or could make nothing of it. */
  isDamaged: boolean;
  text: string;
  parent?: Node;
  children: Node[];
}

export type Lower = (node: Node | undefined) => Code;
/** For each type of a grammar's nodes, how it is lowered. Undefined keeps the node as its tokens. */
export type Lowerings = Record<string, (node: Node, at: Span) => Code | undefined>;

export const spanOf = ({ start, end }: Node): Span => ({ start, end });
const isType = ({ type }: Node): boolean => type === "type" || type === "type_annotation";
export const partsOf = (node: Node | undefined): Node[] =>
  node?.children.filter((child) => child.isNamed && !isType(child)) ?? [];
export const fields = (node: Node, name: string): Node[] => node.children.filter((child) => child.field === name);
export const field = (node: Node | undefined, name: string): Node | undefined =>
  node?.children.find((child) => child.field === name);

/** The class that a parameter is declared as: `Desk` in `Desk | None`, `Optional["Desk"]` or `Annotated[Desk, …]`. */
export function declaredIn(parameter: Node): Code | undefined {
  const type = field(parameter, "type");
  const name = type && /^[:\s]*(?:(?:Optional|Annotated)\[)?["']?([A-Z]\w*)/.exec(type.text)?.[1];
  return name ? nameAt(name, spanOf(type)) : undefined;
}

export const jump = (_: Node, at: Span): Code => ({ type: "jump", at });
export const raise = (_: Node, at: Span): Code => ({ type: "jump", raises: true, at });

export function numberAt(node: Node, at: Span): Code | undefined {
  const value = Number(node.text.replaceAll("_", ""));
  return Number.isFinite(value) ? literal(value, at) : undefined;
}

export function textAt(parts: Code[], at: Span): Code {
  const known = parts.flatMap((part) => (part.type === "literal" ? String(part.value) : []));
  return known.length === parts.length ? literal(known.join(""), at) : { type: "text", parts, at };
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "" };

/** The escapes that both languages share. Any other is left as it is written. */
export const unescaped = (text: string): string =>
  text
    .replaceAll("\r\n", "\n")
    .replace(
      /\\(?:x([\da-f]{2})|u([\da-f]{4})|([ntr\n\\'"`]))/gi,
      (_, byte?: string, unit?: string, letter?: string) =>
        letter === undefined ? String.fromCharCode(parseInt(byte ?? unit ?? "", 16)) : (ESCAPES[letter] ?? letter),
    );

/** A list of arguments or items with a syntax error in it may hold anything, so it gets a spread of its own text. */
export const damageIn = (node: Node | undefined): Code | undefined =>
  node?.children.some(({ isDamaged }) => isDamaged) ? words(node.text.replace(/\s+/g, " "), spanOf(node)) : undefined;

export function lowerer(lowerings: Lowerings): Lower {
  const byType = new Map(Object.entries(lowerings));
  const lower: Lower = (node) => {
    if (!node) return literal(null, { start: 0, end: 0 });
    const at = spanOf(node);
    const lowered = byType.get(node.type)?.(node, at);
    if (lowered) return lowered;
    const parts = node.children.flatMap((child) =>
      child.type === ";" || isType(child) ? [] : child.isNamed ? lower(child) : child.type,
    );
    return parts.length === 0 ? words(node.text, at) : { type: "other", parts, at };
  };
  return lower;
}
