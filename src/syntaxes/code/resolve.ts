import { remember } from "../../model/collections.js";
import { instancesOf } from "./callers.js";
import { resultsOf, returnedBy, valuesOfArgument } from "./calls.js";
import { entriesOf, fieldsOf, isChanged } from "./contents.js";
import { dataFilesOf, modulesLike } from "./loaded-files.js";
import { excludeEachOther, replaces, testsOf, unless, type Binding, type Flow, type Test } from "./facts.js";
import { holdersAt, isNothing, merged, nearby, once, through, type Frame, type Module, type Term } from "./terms.js";
import { childrenOf, codeIn, lastName, literal, member, stringIn, type Code, type CodeOf } from "./tree.js";

// A name holds the union of all that flows into it. Nothing is run, and no condition is decided.

const WHOLE_MODULE: Code = { type: "module", at: { start: 0, end: 0 } };
const branchTests = new WeakMap<object, Test[]>();
export const testsFor = (key: object, test: Code, arms: Code[] = []): Test[] =>
  remember(branchTests, key, () => testsOf({ type: "branch", test, arms, at: test.at }));

/** All the values that a term may have. Each is a literal, a collection, a definition, or something that is not known. */
export function resolve(term: Term): Term[] {
  const { code, frame, hidden, key, isPair, written } = term;
  if (hidden || isPair) return [term];
  const values = frame.rounds.get(code) ?? once(frame.memo.values, code, () => merged(valuesOf(frame.term(code))));
  if (key === undefined && !written) return values.map((value) => through(value, term));
  // An export that `Object.values(kit)` lists has a key already, and a finding should point at its definition.
  const placeOf = (value: Term) => value.written ?? (value.key === undefined ? written : undefined);
  return values.map((value) => through({ ...value, written: placeOf(value), key: key ?? value.key }, term));
}

export const resolveNearby = (term: Term): Term[] => nearby(term.frame, () => resolve(term));

/** The value of a term, if it can have only one. */
export function settled(term: Term | undefined): Term | undefined {
  const values = term ? resolveNearby(term) : [];
  return values.length === 1 ? values[0] : undefined;
}

/** The text of a term with `unknown` for each part that is not constant. Without that, such a text is undefined. */
export function textOf(term: Term | undefined, unknown?: (part: Term) => string, depth = 0): string | undefined {
  const value = settled(term);
  const code = value && depth < 12 && !isChanged(value) ? value.code : undefined;
  if (code?.type === "literal" && (typeof code.value === "string" || depth > 0)) return String(code.value);
  if (!value || (code?.type !== "text" && code?.type !== "sum")) return term && unknown?.(term);
  const parts = code.parts.map((part) =>
    textOf(value.frame.term(part), unknown, depth + (code.parts.length > 1 ? 3 : 1)),
  );
  return parts.includes(undefined) ? undefined : parts.join("");
}

function valuesOf(term: Term): Term[] {
  const { code, frame } = term;
  const inner = (part: Code, tests?: Test[]): Term[] => resolve(frame.term(part, tests));
  if (code.type === "name") {
    if (code.binding?.selfOf) return instancesOf(frame.of(code.binding.selfOf));
    const flows = flowsInto(code, frame);
    return flows.length > 0
      ? flows.flatMap(resolve)
      : [{ ...term, holders: code.binding ? [{ binding: code.binding, frame, path: [] }] : [] }];
  }
  if (code.type === "import") {
    const values = importsOf(code, frame.module).flatMap(resolve);
    return values.length > 0 ? values : [term];
  }
  if (code.type === "member") return inner(code.object).flatMap((object) => membersOf(object, code, frame));
  if (code.type === "call") return resultsOf({ ...term, code });
  if (code.type === "argument") return valuesOfArgument({ ...term, code });
  if (code.type === "branch")
    return code.arms.flatMap((arm, index) => inner(arm, testsFor(code, code.test, code.arms).slice(index, index + 1)));
  if (code.type === "either") {
    const left = inner(code.left);
    const present = left.filter(
      (value) => !isNothing(value) || (code.isDefault && value.code.type === "literal" && value.code.value === false),
    );
    const isSure = ({ code: value }: Term): boolean =>
      "items" in value && value.type !== "call"
        ? code.isDefault === true || value.items.length > 0
        : /^(?:literal|function|class)$/.test(value.type) ||
          (code.isDefault === true && /^(?:call|sum|import|text)$/.test(value.type));
    const mayMiss = code.left.type === "member" && code.left.key.type !== "literal";
    return !mayMiss && left.length > 0 && present.length === left.length && present.every(isSure)
      ? left
      : [...present, ...inner(code.right)];
  }
  if (code.type === "each")
    return entriesOf(frame.term(code.of), "rows").map((entry) => {
      if (entry.hidden || entry.key === undefined || !code.part) return entry;
      return code.part === "pair"
        ? { ...entry, isPair: true }
        : { ...entry, code: literal(entry.key, entry.code.at), key: undefined };
    });
  if (code.type === "load") return loaded({ ...term, code });
  if (code.type === "assign") return inner(code.value);
  return code.type === "loop" && code.collects ? inner(code.body) : [term];
}

/**
 * What may have been assigned to a name by the time it is read. After `tools = all` and `if guest: tools = []`, `all` is
 * among the values, under the condition that `guest` does not hold.
 */
export function flowsInto({ binding, name, at }: CodeOf<"name">, frame: Frame): Term[] {
  if (!binding) return [];
  if (binding.flows.length === 0 && binding.isFree) return fromWildcards(frame.module, name, at, new Set());
  const isHere = (flow: Flow): boolean => flow.owner === frame.owner;
  const isEarlier = (flow: Flow): boolean => isHere(flow) && flow.offset <= at.start;
  const seen = binding.flows.filter((flow) => !isHere(flow) || (flow.loopStart ?? flow.offset) <= at.start);
  const flows = seen.length > 0 ? seen : binding.flows;
  return flows
    .filter((flow) => !flows.some((later) => isEarlier(later) && replaces(later, flow)))
    .map((flow, _, all) => {
      const mayReplace = (other: Flow): boolean =>
        (other.owner === flow.owner ? other.offset > flow.offset : other.owner !== binding.owner) &&
        !excludeEachOther(flow, other);
      const unreplaced = all
        .filter(mayReplace)
        .flatMap((other) =>
          frame.of(other.owner).conditionsOf([unless(other.when.filter((test) => !flow.when.includes(test)))]),
        );
      return through(frame.termAt(flow.value, flow), {
        when: unreplaced,
        holders: [{ binding, frame, path: [], flow, readAt: at.start }],
      });
    });
}

function fromWildcards(module: Module, name: string, at: Code["at"], seen: Set<Module>): Term[] {
  const foreign: Term[] = [];
  for (const specifier of module.facts.wildcards.toReversed()) {
    const path = module.modules.pathOf(specifier, module.path);
    const other = path === undefined ? undefined : module.modules.open(path);
    const found = other && !seen.has(other) ? exportOf(other, name, seen) : [];
    if (found.some(({ code }) => code.type !== "import")) return found;
    foreign.push(
      ...(path === undefined ? [module.frame.term({ type: "import", module: specifier, path: [name], at })] : found),
    );
  }
  return foreign;
}

function exportOf(module: Module, name: string, seen = new Set<Module>()): Term[] {
  const { exports } = module.facts;
  const whole = exports.get("=")?.map((code) => (name === "default" ? code : member(code, name, code.at)));
  const codes = exports.get(name) ?? whole;
  return (
    codes?.map((code) => module.frame.term(code)) ?? fromWildcards(module, name, WHOLE_MODULE.at, seen.add(module))
  );
}

/** Every name that a module exports, those of its `export *` included. */
export function exportsOf(module: Module, seen = new Set<Module>()): Map<string, Term[]> {
  const others = seen.has(module) ? [] : module.facts.wildcards;
  seen.add(module);
  const passedOn = others.flatMap((specifier) => {
    const path = module.modules.pathOf(specifier, module.path);
    const other = path === undefined ? undefined : module.modules.open(path);
    return other ? [...exportsOf(other, seen)] : [];
  });
  return new Map([
    ...passedOn,
    ...[...module.facts.exports.keys()].map((name) => [name, exportOf(module, name)] as const),
  ]);
}

/** What an import stands for in the repository. It is empty for a library's. */
export function importsOf(code: CodeOf<"import">, from: Module): Term[] {
  const { modules } = from;
  const [name, ...rest] = code.path;
  const path = modules.pathOf(code.module, from.path);
  const inner = name === undefined ? undefined : modules.language.submodule?.(code.module, name);
  // A package's `from . import tools` names its module of that name, and not itself.
  const module = path === undefined || (path === from.path && inner) ? undefined : modules.open(path);
  if (name === undefined)
    return module ? (module.facts.exports.get("=") ?? [WHOLE_MODULE]).map((whole) => module.frame.term(whole)) : [];
  const own = module ? exportOf(module, name) : [];
  if (own.length === 0) return inner === undefined ? [] : importsOf({ ...code, module: inner, path: rest }, from);
  return own.map(({ code: whole, frame }) =>
    frame.term(rest.reduce((object, key) => member(object, key, whole.at), whole)),
  );
}

function loaded(term: Term & { code: CodeOf<"load"> }): Term[] {
  const { code, frame } = term;
  const { modules } = frame.module;
  if (!code.isData)
    return resolve(frame.term(code.source)).flatMap((source) => {
      const module = textOf(source);
      if (module !== undefined)
        return resolve({ ...source, frame, holders: [], code: { type: "import", module, path: [], at: code.at } });
      return [term, ...modulesLike(source).flatMap((path) => modules.open(path)?.frame.term(WHOLE_MODULE) ?? [])];
    });
  const data = dataFilesOf(frame.term(code.source)).flatMap((path) => modules.open(path) ?? []);
  return data.length > 0 ? data.flatMap((module) => exportOf(module, "default").flatMap(resolve)) : [term];
}

function membersOf(object: Term, code: CodeOf<"member">, frame: Frame): Term[] {
  const keys = resolve(frame.term(code.key));
  const keyOf = (key: Term) => (key.code.type === "literal" ? String(key.code.value) : textOf(key));
  // `Agent[Context]` only says which types an agent works with.
  const isGeneric =
    (object.code.type === "class" || object.code.type === "import") &&
    stringIn(code.key) === undefined &&
    /^[A-Z]\w*[a-z]/.test(lastName(object.code) ?? "");
  if (isGeneric) return [object];
  return keys.flatMap((key) => {
    const name = keyOf(key);
    const found = name === undefined ? undefined : memberOf(object, name);
    if (found) return found.map((value) => through(value, { when: key.when }));
    const holders = holdersAt(object, name);
    const unknown = { ...frame.term(code), when: object.when, holders };
    // The `copy` in `tools.copy()` is a method of the list, and none of its items.
    const isMethod = /^(?:list|sum)$/.test(object.code.type) && code.key.at === code.at && /^[a-z]/.test(name ?? "");
    const mayBeItem = object.code.type === "module" ? name === undefined : /^(?:list|dict|sum)$/.test(object.code.type);
    if (!mayBeItem || object.hidden || isMethod) return unknown;
    // `lists[role]` may be any of the lists. An edit of `role`, or of the key of a list, changes who gets it, so both are
    // conditions.
    return entriesOf(object, "rows").map((entry) => {
      const tests = [...testsFor(code, code.key).slice(0, 1), { code: literal(entry.key ?? null, code.at), arm: 0 }];
      return entry.hidden ? unknown : through(entry, { when: frame.conditionsOf(tests), holders });
    });
  });
}

const memberCodes = new WeakMap<Code, Map<string, Code>>();

/** The code `whole.key`. It is the same object each time, or `resolve` would not see that two parts lead to each other. */
function memberCodeOf(whole: Code, key: string): Code {
  const byKey = remember(memberCodes, whole, () => new Map<string, Code>());
  return remember(byKey, key, () => member(whole, key, whole.at));
}

/** The values under one key of a value. Undefined if they cannot be known. */
export function memberOf(object: Term, key: string): Term[] | undefined {
  const { code, frame, when } = object;
  const holders = holdersAt(object, key);
  const reached = (term: Term): Term[] => resolve(through(term, { when, holders }));
  if (object.hidden) return undefined;
  if (object.isPair)
    return [
      key === "0"
        ? { ...object, isPair: false, code: literal(object.key ?? "", code.at) }
        : { ...object, isPair: false },
    ];
  // The member of an enum is read as its text, so `Names.PAY.value` is that text too.
  if (key === "value" && stringIn(code) !== undefined) return [object];
  if (code.type === "import") return reached(frame.term({ ...code, path: [...code.path, key] }));
  if (code.type === "module") {
    const own = exportOf(frame.module, key);
    const inner = frame.module.path.endsWith("__init__.py")
      ? importsOf({ type: "import", module: `.${key}`, path: [], at: code.at }, frame.module)
      : [];
    return own.length + inner.length > 0 ? (own.length > 0 ? own : inner).flatMap(reached) : undefined;
  }
  if (code.type === "list") {
    const item = code.items.some(({ spread }) => spread) || isChanged(object) ? undefined : code.items[Number(key)];
    return item && reached(frame.term(item.value));
  }
  const { named, hidden } = fieldsOf(object, key);
  const values = named.get(key)?.flatMap((field) => resolve(through(field, { when }))) ?? [];
  if (values.length === 0 && code.type !== "dict" && (hidden.length !== 1 || hidden[0]?.code === code))
    return undefined;
  const isGetter = (value: Term): boolean => value.code.type === "function" && value.code.isGetter === true;
  return [
    ...values.flatMap((value) => (isGetter(value) ? returnedBy(value) : value)),
    ...hidden.flatMap((part) =>
      part.code === code ? { ...part, hidden: true } : reached(part.frame.term(memberCodeOf(part.code, key))),
    ),
  ];
}

function sourcesOf({ flows, uses }: Binding): Code[] {
  const sources: Code[] = [];
  for (const source of [...flows, ...uses]) {
    if ("value" in source) sources.push(source.value);
    else if (source.kind === "method") for (const { value } of source.call.items) sources.push(value);
    for (const test of source.when) if ("code" in test) sources.push(test.code);
  }
  return sources;
}

/**
 * The code of one file from which some expressions may take their values, found by following each name to what is
 * assigned to it. The body of a named function is left out, apart from what `results` picks from it.
 */
export function feeding(roots: readonly Code[], results?: (code: CodeOf<"function">) => Code[]): Set<Code> {
  // A name may be mentioned a thousand times, and its sources are the same each time.
  const followed = new Set<Binding>();
  return codeIn(roots, (code) => {
    if (code.type === "function" && code.name) return results?.(code) ?? [];
    if (code.type !== "name") return code.type === "class" ? [] : childrenOf(code);
    const { binding } = code;
    if (!binding || binding.selfOf || followed.has(binding)) return [];
    followed.add(binding);
    return sourcesOf(binding);
  });
}
