import type { Span } from "../../model/syntax.js";
import type { Binding } from "./facts.js";

// Both languages are lowered into this one small tree, so that nothing after it knows their syntax.

export type Scalar = string | number | boolean | null;

/** An argument, an item of a list, a field of a dictionary or a parameter. */
export interface Item {
  key?: Code;
  value: Code;
  spread?: "list" | "dict";
  /** The name of the class that a parameter's type gives. */
  declared?: Code;
}

type Form =
  | { type: "literal"; value: Scalar }
  | { type: "text"; parts: Code[] }
  /** Finding the file's facts gives each name its `binding`. */
  | { type: "name"; name: string; binding?: Binding }
  | { type: "import"; module: string; path: string[] }
  | { type: "importAll"; module: string }
  /** A module, or a JSON or YAML file, whose name is the value of an expression. */
  | { type: "load"; source: Code; isData?: boolean }
  /** A whole file, as the value of an import. */
  | { type: "module" }
  | { type: "member"; object: Code; key: Code }
  /** `means` is the plainer code for a well-known call, such as `a + b` for `a.concat(b)`. */
  | { type: "call"; callee: Code; items: Item[]; decorates?: boolean; means?: Code }
  | { type: "list"; items: Item[] }
  | { type: "dict"; items: Item[] }
  /** Joins lists, dictionaries or strings. With one part, it is a copy. */
  | { type: "sum"; parts: Code[] }
  /** An `if`, a `switch`, a `try` or `a ? b : c`. At most one arm runs, and gives the value. */
  | { type: "branch"; test: Code; arms: Code[] }
  /** `left or right`. A default, as of a parameter, stands in only for a value that is missing. */
  | { type: "either"; left: Code; right: Code; isDefault?: boolean }
  /** Any one item of a collection, as the variable of a loop is. With `part`, its key, or the pair of key and item. */
  | { type: "each"; of: Code; part?: "key" | "pair" }
  /** What a caller passes for one parameter. */
  | { type: "argument"; index: number; name?: string; spread?: Item["spread"]; isOptional: boolean; declared?: Code }
  /** `target` is a pattern: a name, a member, or a list or dictionary of patterns. */
  | { type: "assign"; target: Code; value: Code; declares: boolean; outlivesBlock?: boolean }
  | { type: "extend"; target: Code; value: Code }
  | { type: "delete"; target: Code }
  /** With `collects` it is a comprehension, whose value is that of its body. */
  | { type: "loop"; target?: Code; over: Code; body: Code; collects?: boolean }
  | { type: "block"; body: Code[]; scoped?: boolean; exports?: boolean }
  /** A `yield` returns a list of one item, and the function goes on. */
  | { type: "return"; value: Code; goesOn?: boolean }
  /** `break` or `continue`, or a raised error. */
  | { type: "jump"; raises?: boolean }
  /** These names belong to an outer scope. */
  | { type: "outer"; names: string[] }
  /** Anything else, as its tokens and the expressions between them. */
  | { type: "other"; parts: (string | Code)[] }
  /** The `value` of each parameter is a pattern. */
  | { type: "function"; name?: string; parameters: Item[]; body: Code; isGetter?: boolean }
  /** `fieldNames` are the attributes that have a type. A dataclass takes its arguments in that order. */
  | { type: "class"; name: string; bases: Code[]; body: Code[]; fieldNames?: string[] };

/** A value of a JSON or YAML file has a pointer in place of a stretch of text. */
export type Code = Form & { at: Span & { pointer?: string } };
export type CodeOf<Type extends Code["type"]> = Extract<Code, { type: Type }>;

/** The names that the two languages give to the same things. */
export const TRY = "try";
export const SELF = "this";
export const CONSTRUCTOR = "__init__";

export const literal = (value: Scalar, at: Span): Code => ({ type: "literal", value, at });
export const nameAt = (name: string, at: Span): Code => ({ type: "name", name, at });
export const block = (body: Code[], at: Span, scoped?: boolean): Code => ({ type: "block", body, scoped, at });
export const words = (text: string, at: Span): Code => ({ type: "other", parts: [text], at });
export const listOf = (items: Item[], at: Span): Code => ({ type: "list", items, at });
export const onlyIf = (test: Code, value: Code): Code => ({ type: "branch", test, arms: [value], at: value.at });
export const member = (object: Code, key: string | number, at: Span): Code => ({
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

export const stringIn = (code: Code | undefined): string | undefined =>
  code?.type === "literal" && typeof code.value === "string" ? code.value : undefined;

function codesOf(items: Item[], codes: Code[] = []): Code[] {
  for (const { key, value } of items)
    if (key) codes.push(key, value);
    else codes.push(value);
  return codes;
}

/** The arguments of a call, with the fields of a settings object in its place. */
export const withOptions = (items: Item[]): Item[] =>
  items.flatMap((item) => (item.value.type === "dict" && !item.key ? item.value.items : item));

export function childrenOf(code: Code): Code[] {
  if (code.type === "name" || code.type === "literal") return [];
  if ("items" in code) return codesOf(code.items, code.type === "call" ? [code.callee] : []);
  if ("parts" in code) return (code.parts as (string | Code)[]).filter((part) => typeof part !== "string");
  if (code.type === "member") return [code.object, code.key];
  if (code.type === "branch") return [code.test, ...code.arms];
  if (code.type === "either") return [code.left, code.right];
  if (code.type === "each") return [code.of];
  if (code.type === "load") return [code.source];
  if (code.type === "assign" || code.type === "extend") return [code.target, code.value];
  if (code.type === "delete") return [code.target];
  if (code.type === "loop") return [...(code.target ? [code.target] : []), code.over, code.body];
  if (code.type === "block") return code.body;
  if (code.type === "return") return [code.value];
  if (code.type === "function") return [...codesOf(code.parameters), code.body];
  return code.type === "class" ? [...code.bases, ...code.body] : [];
}

/** All the code inside these roots, each piece once. `next` says where to go on from a piece. */
export function codeIn(roots: readonly Code[], next = childrenOf): Set<Code> {
  const found = new Set(roots);
  for (const code of found) for (const child of next(code)) found.add(child);
  return found;
}

/** The import that a name, or a member of one, stands for, as far as its own file shows. */
export function importOf(code: Code): CodeOf<"import"> | undefined {
  if (code.type === "name") {
    const value = code.binding?.flows[0]?.value;
    const isImported = value?.type === "import" || (value?.type === "member" && value.object.type === "import");
    return isImported ? importOf(value) : undefined;
  }
  if (code.type !== "member") return code.type === "import" ? code : undefined;
  const [whole, key] = [importOf(code.object), stringIn(code.key)];
  return whole && key !== undefined ? { ...whole, path: [...whole.path, key] } : undefined;
}

export const dottedName = ({ module, path }: CodeOf<"import">): string =>
  [module.replace(/^(?:node|npm):/, ""), ...path.filter((key) => key !== "default")].join(".");

/** The full name of something that is imported or built in, such as `subprocess.run` or `Object.values`. */
export function libraryName(code: Code): string | undefined {
  const imported = importOf(code);
  if (imported) return dottedName(imported);
  if (code.type === "name") return code.binding?.isFree ? code.name : undefined;
  const whole = code.type === "member" ? libraryName(code.object) : undefined;
  return whole && code.type === "member" ? `${whole}.${stringIn(code.key)}` : undefined;
}

/** The last word by which code is called: `c` for `a.b.c`, for `c(1)`, and for `c` imported under another name. */
export function lastName(code: Code): string | undefined {
  if (code.type === "member") return stringIn(code.key) ?? lastName(code.object);
  if (code.type === "call") return lastName(code.callee);
  const imported = importOf(code)?.path.at(-1);
  return imported && imported !== "default" ? imported : "name" in code ? code.name : undefined;
}
