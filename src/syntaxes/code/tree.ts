import type { Span } from "../../model/syntax.js";

// Both languages are lowered into this one small tree, which is all that the evaluator knows of them.

export type Scalar = string | number | boolean | null;

/** An argument, an item of a list, a field of a dictionary or a parameter. */
export interface Item {
  key?: Code;
  value: Code;
  spread?: "list" | "dict";
}

export interface FunctionCode {
  type: "function";
  name?: string;
  /** Each `value` is a pattern. */
  parameters: Item[];
  body: Code;
  /** Its text has one of the `AGENT_WORDS`. */
  aboutAgents: boolean;
  isGetter?: boolean;
  /** It is a generator, whose results are not worked out. */
  yields: boolean;
}

export interface ClassCode {
  type: "class";
  name: string;
  bases: Code[];
  body: Code[];
  aboutAgents: boolean;
}

type Form =
  | { type: "literal"; value: Scalar }
  | { type: "text"; parts: Code[] }
  | { type: "name"; name: string }
  | { type: "import"; module: string; path: string[] }
  | { type: "importAll"; module: string }
  | { type: "member"; object: Code; key: Code }
  | { type: "call"; callee: Code; items: Item[]; decorates?: boolean }
  | { type: "list"; items: Item[] }
  | { type: "dict"; items: Item[] }
  | { type: "sum"; left: Code; right: Code }
  /** One of the arms runs. Its value is that of the arm, where it is an expression. */
  | { type: "branch"; test: Code; arms: Code[] }
  /** `left or right`. In a pattern, `right` is the default. */
  | { type: "either"; left: Code; right: Code }
  /** `target` is a pattern: a name, a member, or a list or dictionary of patterns. */
  | { type: "assign"; target: Code; value: Code; declares: boolean; outlivesBlock?: boolean }
  | { type: "extend"; target: Code; value: Code }
  | { type: "delete"; target: Code }
  /** With `collects` it is a comprehension, whose value is the list of its body's values. */
  | { type: "loop"; target?: Code; over: Code; body: Code; collects?: boolean }
  | { type: "block"; body: Code[]; scoped?: boolean }
  | { type: "return"; value: Code }
  /** `break` or `continue`. */
  | { type: "jump" }
  /** These names belong to an outer scope. */
  | { type: "outer"; names: string[] }
  /** Anything else, as its tokens and the expressions between them. */
  | { type: "other"; parts: (string | Code)[] }
  | FunctionCode
  | ClassCode;

export type Code = Form & { at: Span };
export type CodeOf<Type extends Code["type"]> = Extract<Code, { type: Type }>;

export interface ModuleCode {
  body: Code[];
  /** Where the first syntax error is. */
  errorAt?: number;
}

/** The names that the two languages give to the same things. */
export const SELF = "this";
export const CONSTRUCTOR = "__init__";

function childrenOf(code: Code): Code[] {
  return Object.values(code)
    .flat()
    .flatMap((part: unknown) => {
      if (typeof part !== "object" || part === null) return [];
      const { key, value } = part as Partial<Item>;
      return "type" in part ? [part as Code] : [key ?? [], value ?? []].flat();
    });
}

/** A piece of code and all the code inside it. */
export function* codeIn(root: Code): Generator<Code> {
  const queue = [root];
  for (let code = queue.pop(); code; code = queue.pop()) {
    yield code;
    for (const child of childrenOf(code)) queue.push(child);
  }
}
