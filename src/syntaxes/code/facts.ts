import { TRY, type Code, type CodeOf, type Item } from "./tree.js";

// The facts of a file follow from its text alone. They say what may flow into each name and what is done with it, and
// leave out the order of events. `resolve.ts` joins the facts of several files by name.

/** The function or class in which code stands. The top level of a file has none. */
export type Owner = CodeOf<"function" | "class">;

/**
 * Something that must hold for code to run. Inside `if a:` it is arm 0 of the test `a`. After `if a: if b: return` it is
 * `unless` both of those hold.
 */
export type Test = { code: Code; arm: number; opposite?: Test } | { unless: readonly Test[]; raises?: boolean };

/** A place in a file, with the function around it and the tests that lead there. */
export interface Spot {
  owner: Owner | undefined;
  when: readonly Test[];
  /** The offset in the file at which it is done. */
  offset: number;
  /** The start of the outermost loop around it. In a loop, a line above it also sees what it did, one round later. */
  loopStart?: number;
}

/** A value that is assigned to a name, or returned. */
export interface Flow extends Spot {
  value: Code;
}

/** The keys that lead into a value: `["desk", "tools"]` for `x.desk.tools`. Undefined is a key known only at run time. */
export type Path = readonly (string | undefined)[];

export type Action =
  | { kind: "set"; key: Code; value: Code }
  | { kind: "extend"; value: Code }
  | { kind: "delete"; key: Code }
  | { kind: "method"; name: string; call: CodeOf<"call"> }
  /** Another name now holds the same object, so what is done to that name counts too. */
  | { kind: "alias"; to: Binding; toPath: Path; flow?: Flow }
  | { kind: "passed"; call: CodeOf<"call">; item: Item };

/** Something that is done to the value of a name, or to the member of it at `path`. */
export type Use = Spot & { path: Path } & Action;

/** The methods that change a list or a dictionary. */
export const ADDS = /^(?:append|add|push|unshift|insert|splice)$/;
export const JOINS = /^(?:extend|update)$/;
export const TAKES = /^(?:remove|pop|popitem|clear|discard|splice|shift|delete)$/;
export const CHANGING_METHODS = `(?:${[ADDS, JOINS, TAKES].map(({ source }) => source.slice(1, -1)).join("|")})`;

export interface Binding {
  name: string;
  owner: Owner | undefined;
  flows: Flow[];
  uses: Use[];
  /** The file does not declare it, so it is built in or comes from a wildcard import. */
  isFree?: boolean;
  /** It is the instance inside the methods of this class. */
  selfOf?: CodeOf<"class">;
  isExported?: boolean;
  mentions: number;
}

/** A call, a dictionary or a class: something that may be an agent or a tool. */
export interface Site extends Spot {
  code: CodeOf<"call" | "dict" | "class">;
  /** The `lastName` of what it calls. */
  calls?: string;
  /** The variable or key that holds it, or else the function around it. */
  label?: string;
  /** A nameless variable for the value that it makes. In `desk = Agent()`, one of its `uses` is the alias `desk`. */
  made: Binding;
  /** The item of the innermost loop around it. */
  round?: CodeOf<"each">;
}

export interface Definition {
  parent: Owner | undefined;
  /** The variable into which a function's results flow, or a class's `this`. */
  inner: Binding;
  /** A nameless variable for a function as a value. In `build = lambda: …`, one of its `uses` is the alias `build`. */
  made: Binding;
  /** A function's parameters, or a class's attributes and methods. */
  members: Binding[];
}

export interface Facts {
  code: Code;
  bindings: Binding[];
  /** The key `=` holds what CommonJS exports as a whole. */
  exports: Map<string, Code[]>;
  /** The modules whose every name is imported or exported again. */
  wildcards: string[];
  definitions: Map<Owner, Definition>;
  sites: Map<Code, Site>;
  /** Where the first syntax error is. */
  errorAt?: number;
}

export function unless(tests: readonly Test[]): Test {
  const [only] = tests;
  return (tests.length === 1 && only && "code" in only && only.opposite) || { unless: tests };
}

/** The tests of the arms of a branch. */
export function testsOf({ test, arms }: CodeOf<"branch">): Test[] {
  if (arms.length > 2) return arms.map((_, arm) => ({ code: test, arm }));
  const holds: Test = { code: test, arm: 0 };
  holds.opposite = { code: test, arm: 1, opposite: holds };
  return [holds, holds.opposite];
}

/** Whether a test only says that code stands in the body of a `try`. */
export const isTry = (test: Test): boolean =>
  "code" in test && test.arm === 0 && test.code.type === "other" && test.code.parts[0] === TRY;

/** The conditions of a spot, without those that only say that no error has been raised. */
export const choicesAt = (spot: Spot): Spot => ({
  ...spot,
  when: spot.when.filter((test) => ("code" in test ? !isTry(test) : !test.raises)),
});

/** Whether two spots lie in different arms of one branch. */
export const excludeEachOther = (a: Spot, b: Spot): boolean =>
  a.when.some(
    (one) =>
      "code" in one && b.when.some((other) => "code" in other && other.code === one.code && other.arm !== one.arm),
  );

/** Whether `later` is certain to replace the value of `flow`. */
export const replaces = (later: Flow, flow: Flow): boolean =>
  later.owner === flow.owner && later.offset > flow.offset && later.when.every((test) => flow.when.includes(test));

/** Whether what a site makes only goes into variables that their file never reads. */
export const isNeverMentioned = ({ made: { uses } }: Site): boolean =>
  uses.length > 0 && uses.every((use) => use.kind === "alias" && use.flow && use.to.mentions === 1);
