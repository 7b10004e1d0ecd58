import { remember } from "../../model/collections.js";
import type { Binding, Definition, Facts, Flow, Owner, Path, Spot, Test } from "./facts.js";
import type { Modules } from "./modules.js";
import type { Code, CodeOf } from "./tree.js";

export interface Module {
  path: string;
  facts: Facts;
  modules: Modules;
  /** The frame of its top level. */
  frame: Frame;
  /** The calls of each of its functions that have been looked for. */
  callers: Map<Code, Call[]>;
  /** The same for the subclasses of its classes, in any file. */
  subclasses: Map<Code, Term[]>;
}

/** A test, with the frame that says what its names hold. `anyOf` joins routes, as for a tool that two branches add. */
export type Condition = { test: Test; frame: Frame } | { anyOf: readonly (readonly Condition[])[] };

/** A name through which a value is reached. What is done to that name is done to the value. */
export interface Holder {
  binding: Binding;
  frame: Frame;
  path: Path;
  /** The assignment that gave the name this value. */
  flow?: Flow;
  /** The offset at which the name is read. */
  readAt?: number;
}

const innerHolders = new WeakMap<Holder, Map<string | undefined, Holder>>();

/** The names through which a member of a value is reached. Each is made once, so that its uses are looked up once. */
export const holdersAt = ({ holders }: Term, key: string | undefined): Holder[] =>
  holders.map((holder) => {
    const byKey = remember(innerHolders, holder, () => new Map<string | undefined, Holder>());
    return remember(byKey, key, () => ({ ...holder, path: [...holder.path, key] }));
  });

/** The nameless variables that stand for what some calls give: see `Site.made`. */
export const holdersOfResults = (calls: readonly Term[], path: Path): Holder[] =>
  calls.flatMap(({ code, frame }) => {
    const binding = frame.module.facts.sites.get(code)?.made;
    return binding ? { binding, frame, path } : [];
  });

/** An expression, with the frame that says what its names hold. Resolving the term `tools` may give the term `[find]`. */
export interface Term {
  code: Code;
  frame: Frame;
  /** The conditions under which it is the value. */
  when: readonly Condition[];
  holders: readonly Holder[];
  /** It stands for all the items of a collection that cannot be read, as `*load_tools()` does in a list. */
  hidden?: boolean;
  /** The key under which a dictionary held it. With `isPair`, the term stands for both. */
  key?: string;
  isPair?: boolean;
  /** Where it stands in a list or dictionary, as `find` does in `[find]`. A finding points there. */
  written?: Pick<Term, "code" | "frame">;
}

export type Call = Term & { code: CodeOf<"call"> };
export const isCall = (term: Term): term is Call => term.code.type === "call";

const NONE: readonly never[] = [];

interface Memo {
  values: Map<Code, Term[]>;
  /** The items of each collection: with the lists in it flattened, and as they are. */
  flat: Map<Code, Term[]>;
  rows: Map<Code, Term[]>;
  /** The fields that each dictionary has from the start. */
  fields: Map<Code, { named: Map<string, Term[]>; hidden: Term[] }[]>;
  /** The values whose fields are being gathered. This ends the loop in `options = { ...options }`. */
  unfinished: Set<Code>;
}

/**
 * Resolves without looking for a function's callers, and without entering any but the simplest calls. Only an agent's
 * lists are followed further: following every name and argument too would read most of a repository.
 */
export function nearby<T>({ module: { modules } }: Frame, work: () => T): T {
  const { staysNear } = modules;
  modules.staysNear = true;
  try {
    return work();
  } finally {
    modules.staysNear = staysNear;
  }
}

/**
 * Says what the names of one function or class stand for. `make(a)` and `make(b)` each get a frame, in which the parameter
 * holds only their own argument. Each expression is resolved once in a frame.
 */
export class Frame {
  private readonly memos: Memo[] = [];
  /** The item of a loop, in a frame that stands for one round of it. */
  readonly rounds = new Map<Code, Term[]>();
  readonly prints = new Map<Code | Test, string[]>();
  private readonly conditions = new Map<Test, Condition>();
  private readonly inner = new Map<Owner, Frame>();
  private readonly entered = new Map<Code, Frame[]>();

  constructor(
    readonly module: Module,
    readonly owner?: Owner,
    /** The frame of the code around the owner. */
    readonly parent?: Frame,
    /** The call of a function, or the instance of a class. Without one, the frame stands for every call. */
    readonly origin?: Term,
  ) {}

  get memo(): Memo {
    const index = Number(this.module.modules.staysNear);
    return (this.memos[index] ??= {
      values: new Map(),
      flat: new Map(),
      rows: new Map(),
      fields: new Map(),
      unfinished: new Set(),
    });
  }

  term<Kind extends Code>(code: Kind, tests: readonly Test[] = NONE): Term & { code: Kind } {
    this.module.modules.countStep();
    return { code, frame: this, when: this.conditionsOf(tests), holders: NONE };
  }

  conditionsOf(tests: readonly Test[]): readonly Condition[] {
    if (tests.length === 0) return NONE;
    return tests.map((test) => remember(this.conditions, test, () => ({ test, frame: this })));
  }

  /** As `term`, for code that stands at a spot of the same file. */
  termAt<Kind extends Code>(code: Kind, { owner, when }: Spot): Term & { code: Kind } {
    return this.of(owner).term(code, when);
  }

  definitionOf(owner: Owner): Definition {
    return this.module.facts.definitions.get(owner) as Definition;
  }

  /** The frame of another function or class of the same file, as seen from this one. */
  of(owner: Owner | undefined): Frame {
    const around = this.around(owner);
    if (around || !owner) return around ?? this.module.frame;
    const parent = this.of(this.definitionOf(owner).parent);
    return remember(parent.inner, owner, () => new Frame(this.module, owner, parent));
  }

  private around(owner: Owner | undefined): Frame | undefined {
    return this.owner === owner ? this : this.parent?.around(owner);
  }

  /** The frame for one call of a function, or one instance of a class, that is defined in this frame. */
  enter(owner: Owner, origin: Term): Frame {
    const frames = remember(origin.frame.entered, origin.code, (): Frame[] => []);
    const known = frames.find((frame) => frame.owner === owner && frame.parent === this);
    if (known) return known;
    return frames[frames.push(new Frame(this.module, owner, this, origin)) - 1] as Frame;
  }
}

export function union<T>(a: readonly T[], b: readonly T[]): readonly T[] {
  if (a.length === 0 || a === b) return b;
  const more = b.length === 0 ? b : b.filter((one) => !a.includes(one));
  return more.length === 0 ? a : a.concat(more);
}

/** A copy of a term. Its fields are spelled out, since terms are copied at every step and a spread is far slower. */
function withRoute(term: Term, when: Term["when"], holders: Term["holders"]): Term {
  const { code, frame, hidden, key, isPair, written } = term;
  return { code, frame, when, holders, hidden, key, isPair, written };
}

/** Adds the conditions and names of a route to the value at its end, as `if admin: tools = extra` does to `extra`. */
export const through = (value: Term, { when, holders = NONE }: Pick<Term, "when"> & Partial<Term>): Term =>
  when.length + holders.length === 0 ? value : withRoute(value, union(when, value.when), union(value.holders, holders));

const areOpposite = (a: Condition | undefined, b: Condition | undefined): boolean =>
  a !== undefined && b !== undefined && "test" in a && "test" in b && "code" in a.test && a.test.opposite === b.test;

/** The conditions of a value that two routes lead to. If both arms of one `if` add it, that test drops out. */
function eitherOf(a: readonly Condition[], b: readonly Condition[]): readonly Condition[] {
  const common = a.filter((one) => b.includes(one));
  if (common.length === a.length || common.length === b.length) return common;
  const anyOf = [a, b].map((side) => side.filter((one) => !common.includes(one)));
  const [first, second, ...more] = anyOf.flat();
  return more.length === 0 && areOpposite(first, second) ? common : [...common, { anyOf }];
}

/** Keeps one of each value, however many routes lead to it. This is what keeps the work from doubling at each branch. */
export function merged(terms: Term[]): Term[] {
  if (terms.length < 2) return terms;
  const places = new Map<Code, number[]>();
  const kept: Term[] = [];
  for (const term of terms) {
    const alike = remember(places, term.code, (): number[] => []);
    const index = alike.find(
      (at) => kept[at]?.frame === term.frame && kept[at].key === term.key && kept[at].hidden === term.hidden,
    );
    const known = kept[index ?? -1];
    if (!known) alike.push(kept.push(term) - 1);
    else kept[index ?? -1] = withRoute(known, eitherOf(known.when, term.when), union(known.holders, term.holders));
  }
  return kept;
}

/** Works something out once. Whatever needs it in the meantime, as `a = b; b = a` does, gets nothing. */
export function once<Key, Value>(known: Map<Key, Value[]>, key: Key, work: () => Value[]): Value[] {
  if (!known.has(key)) known.set(key, []).set(key, work());
  return known.get(key) as Value[];
}

export const isNothing = ({ code }: Term): boolean =>
  code.type === "literal" && (code.value === null || code.value === false);
