import { remember, unique } from "../../model/collections.js";
import { calleesOf, constructorOf, lineageOf } from "./calls.js";
import { ADDS, excludeEachOther, JOINS, TAKES, unless, type Test, type Use } from "./facts.js";
import { exportsOf, flowsInto, resolve, resolveNearby, testsFor, textOf } from "./resolve.js";
import {
  holdersAt,
  isCall,
  isNothing,
  merged,
  once,
  through,
  type Call,
  type Condition,
  type Frame,
  type Holder,
  type Term,
} from "./terms.js";
import { dottedName, lastName, listOf, literal, stringIn, type Code, type CodeOf, type Item } from "./tree.js";
import { alters, changesOf, type Mutation } from "./uses.js";

const isMethod = (use: Use, names: RegExp): boolean => use.kind === "method" && names.test(use.name);

export const isChanged = (term: Term): boolean => changesOf(term, false).some(alters);

/** The items that a change adds, as a list or a dictionary would hold them. */
function addedBy({ use }: Mutation): Item[] {
  if (use.kind === "set") return [{ key: use.key, value: use.value }];
  if (use.kind === "extend") return [{ value: use.value, spread: "list" }];
  if (use.kind !== "method") return [];
  if (JOINS.test(use.name)) return use.call.items.map((item) => (item.key ? item : { ...item, spread: "list" }));
  return ADDS.test(use.name) ? use.call.items.slice({ insert: 1, splice: 2 }[use.name] ?? 0) : [];
}

const undoings = new WeakMap<Use, Map<string, Test>>();

/** The condition under which an item survives a change such as `tools.remove(x)`. Editing that change edits the condition. */
export function sparedBy({ use, frame, when, isLate }: Mutation): readonly Condition[] {
  const timing = isLate ? "late" : when.some((one) => "anyOf" in one && one.anyOf.length === 0) ? "uncalled" : "early";
  const given = "call" in use ? use.call.items.map(({ value }) => value) : "key" in use ? [use.key] : [];
  const parts = [timing, "call" in use ? (lastName(use.call) ?? "") : use.kind, ...given];
  const code: Code = { type: "other", parts, at: { start: use.offset, end: use.offset } };
  const byTiming = remember(undoings, use, () => new Map<string, Test>());
  return frame.conditionsOf([remember(byTiming, timing, () => unless([...use.when, { code, arm: 0 }]))]);
}

/** `pop()` and `del tools[0]` take an item by its place, so the order of the list decides which. */
const takesByPlace = ({ use }: Mutation): boolean => use.kind !== "method" || /^(?:pop|shift|splice)$/.test(use.name);

/** `if extra: tools += extra` adds all of `extra`, so that test is no condition of its items. */
function isAboutItself(condition: Condition, { holders }: Term): boolean {
  if (!("test" in condition && "code" in condition.test) || condition.test.arm !== 0) return false;
  const { code } = condition.test;
  const [subject, ...rest] = code.type === "other" ? code.parts : [code];
  const isPresence = rest.every((part) =>
    typeof part === "string" ? /^(?:is|not|is not|!==?)$/.test(part) : part.type === "literal" && part.value === null,
  );
  return (
    isPresence &&
    typeof subject === "object" &&
    subject.type === "name" &&
    holders.some(({ binding, path }) => binding === subject.binding && path.length === 0)
  );
}

function itemsIn(items: readonly Item[], frame: Frame, when: readonly Condition[], shape: Shape): Term[] {
  return items.flatMap(({ key, value, spread }, index) => {
    const term = through(frame.term(value), { when });
    // In `{ ...all, wipe: undefined }`, the later key takes a tool out again.
    const replacing = (entry: Term) =>
      items
        .slice(index)
        .flatMap((later) =>
          later.key && stringIn(later.key) === entry.key ? holdsAsWritten(frame.term(later.value)) : [],
        );
    if (spread)
      return entriesOf(term, shape).map((entry) => (entry.key ? through(entry, { when: replacing(entry) }) : entry));
    const values = resolve({ ...term, key: key && textOf(frame.term(key)), written: frame.term(key ?? value) });
    return values.flatMap((one) => {
      const entry = { ...one, when: one.when.filter((condition) => !isAboutItself(condition, one)) };
      return isNothing(one)
        ? []
        : shape === "flat" && !key && /^(?:list|sum)$/.test(one.code.type) && textOf(one) === undefined
          ? entriesOf(entry)
          : entry;
    });
  });
}

/** With "flat", a list in a list gives its own items, as a framework takes it. */
type Shape = "flat" | "rows";

/** A condition that is nothing but some code, so that any edit of that code counts as an edit of a condition. */
const holdsAsWritten = ({ code, frame }: Term): readonly Condition[] =>
  frame.conditionsOf(testsFor(code.at, code).slice(0, 1));

/** The items that a value is written with, before any `append` or `remove`. */
function ownEntries(value: Term, shape: Shape): Term[] {
  const { code, frame } = value;
  if (value.hidden) return [value];
  if (code.type === "module")
    return [...exportsOf(frame.module)].flatMap(([key, terms]) => terms.flatMap((term) => resolve({ ...term, key })));
  if (code.type !== "list" && code.type !== "dict" && code.type !== "sum")
    return [{ ...value, when: [], hidden: true }];
  const items = code.type === "sum" ? code.parts.map((part): Item => ({ value: part, spread: "list" })) : code.items;
  return once(frame.memo[shape], code, () => merged(itemsIn(items, frame, [], shape)));
}

const adding = new Set<Use>();

/** All that a list or a dictionary may hold. Whatever may take items out of it is a condition of each. */
export function entriesOf(term: Term, shape: Shape = "flat"): Term[] {
  const entries = resolve(term).flatMap((value) => {
    if (isNothing(value) || (value.code.type === "literal" && value.code.value === "")) return [];
    const changes = changesOf(value, value.code.type !== "module").filter(
      ({ path, use }) => path.length === 0 && !adding.has(use),
    );
    const added = changes.flatMap((change) => {
      const { use, frame, when } = change;
      if (use.kind === "passed")
        return mayFill(frame.term(use.call)) ? { ...frame.term(use.call), when, hidden: true } : [];
      // `a.extend(b)` and `b.extend(a)` must not go round for ever.
      adding.add(use);
      try {
        return itemsIn(addedBy(change), frame, when, shape);
      } finally {
        adding.delete(use);
      }
    });
    const takes = ({ use }: Mutation): boolean =>
      use.kind === "delete" ||
      isMethod(use, TAKES) ||
      (use.kind === "set" && value.code.type === "list" && stringIn(use.key) === undefined);
    const when = [
      ...value.when.filter((condition) => !isAboutItself(condition, value)),
      ...changes.filter(takes).flatMap(sparedBy),
      ...(value.code.type === "list" && changes.filter(takes).some(takesByPlace) ? holdsAsWritten(value) : []),
    ];
    return [...ownEntries(value, shape), ...added].map((entry) => through(entry, { when }));
  });
  return merged(entries);
}

/** A function of a library may add to a list that it is given. A framework's only reads it. */
const mayFill = (call: Call): boolean =>
  !/^(?:bind_?tools|clone|override|run\w*|partial|replace)$/i.test(lastName(call.code) ?? "") &&
  calleesOf(call).some(
    ({ code, frame: { module } }) =>
      code.type !== "import" || !module.modules.subject.isFramework(dottedName(code), undefined, module.modules),
  );

/** The fields of a dictionary or an object, or the arguments of a call. They are not resolved yet. */
export class Fields {
  readonly named = new Map<string, Term[]>();
  readonly positional: Term[] = [];
  /** The spreads that cannot be read, which may hold any field. */
  hidden: Term[] = [];

  /** A field that is set again keeps its earlier values too, unless the new one is certain to replace them. */
  set(key: string, terms: Term[], unreplaced?: readonly Condition[]): void {
    const earlier = unreplaced ? (this.named.get(key) ?? []) : [];
    this.named.set(key, merged([...earlier.map((term) => through(term, { when: unreplaced ?? [] })), ...terms]));
  }

  addItems(items: readonly Item[], frame: Frame, when: readonly Condition[], unreplaced?: readonly Condition[]): void {
    for (const { key, value } of items) {
      const term = through({ ...frame.term(value), written: key && frame.term(key) }, { when });
      const name = key && textOf(frame.term(key));
      if (name !== undefined) this.set(name, [term], unreplaced);
      else if (key) this.hidden.push(term);
      else this.spread(term, unreplaced);
    }
  }

  spread(term: Term, unreplaced?: readonly Condition[]): void {
    const values = resolve(term).filter((value) => !isNothing(value));
    for (const value of values) {
      if (!isRecord(value)) this.hidden.push(value);
      const { named, hidden } = fieldsOf(value);
      const isCertain = values.length === 1 && value.when.length === 0;
      for (const [key, terms] of isCall(value) ? [] : named) {
        const tests = value.when.flatMap((one) => ("test" in one && one.frame === term.frame ? one.test : []));
        const spared = isCertain ? unreplaced : (unreplaced ?? term.frame.conditionsOf([unless(tests)]));
        this.set(
          key,
          terms.map((field) => through(field, { when: value.when })),
          values.indexOf(value) > 0 ? [] : spared,
        );
      }
      if (isRecord(value)) this.hidden = merged([...this.hidden, ...hidden]);
    }
  }
}

export const isRecord = ({ code, hidden, frame }: Term): boolean =>
  !hidden &&
  (code.type === "dict" ||
    (code.type === "sum" &&
      code.parts.some((part) => resolveNearby(frame.term(part)).some((one) => one.code.type === "dict"))));

/** The arguments of a call, with the fields of a settings object among the named ones. `positions` names the others. */
export function argumentsOf({ code, frame }: Call, positions: readonly string[] = []): Fields {
  const fields = new Fields();
  const ofDecorator = code.callee.type === "call" ? code.callee.items : [];
  for (const [index, item] of [...code.items, ...ofDecorator].entries()) {
    const [term, name] = [frame.term(item.value), item.key || item.spread ? undefined : positions[index]];
    if (name !== undefined) fields.set(name, [term]);
    else if (item.key || item.spread || resolveNearby(term).some(isRecord)) fields.addItems([item], frame, []);
    else fields.positional.push(term);
  }
  return fields;
}

const selves = new WeakMap<Frame, Holder>();

/** The attributes and methods of a class, and the name under which its methods change the instance. */
function addMembers(fields: Fields, instance: Term, only?: string): Term["holders"] {
  const classes = lineageOf(instance).toReversed();
  const holders = classes.flatMap(({ code, frame: home }) => {
    if (code.type !== "class") return [];
    const frame = instance.code === code ? home.of(code) : home.enter(code, { ...instance, when: [], holders: [] });
    const { members, inner } = home.definitionOf(code);
    for (const binding of members.filter(({ name }) => (only ?? name) === name))
      fields.set(
        binding.name,
        flowsInto({ type: "name", name: binding.name, binding, at: { start: Infinity, end: Infinity } }, frame),
      );
    return remember(selves, frame, () => ({ binding: inner, frame, path: [] }));
  });
  // A class with no constructor, such as a dataclass, takes its fields as arguments.
  if (isCall(instance) && !constructorOf(instance)) {
    const names = unique(classes.flatMap(({ code }) => (code.type === "class" && code.fieldNames) || []));
    const named = instance.code.items.flatMap((item, index): Item | [] => {
      const name = names[index];
      return item.key || item.spread ? item : name ? { key: literal(name, item.value.at), value: item.value } : [];
    });
    fields.addItems(named, instance.frame, []);
  }
  return holders;
}

/** Applies to some fields all that is later done to the value that has them. */
export function withChanges(fields: Fields, value: Term, followsCalls: boolean, only?: string): Fields {
  const mayConcern = ({ path, use }: Mutation): boolean =>
    only === undefined ||
    (path[0] ?? (path.length === 0 && "key" in use ? stringIn(use.key) : undefined) ?? only) === only;
  const changes = changesOf(value, followsCalls).filter((change) => mayConcern(change) && alters(change));
  const setBy = new Map<string | undefined, Use>();
  for (const change of changes) {
    const { use, path, frame, when } = change;
    const [key] = path;
    if (use.kind === "passed") continue;
    if (key !== undefined && !fields.named.has(key))
      fields.set(key, [frame.term(listOf([], frame.module.facts.code.at))]);
    if (path.length > 0) continue;
    const name = stringIn("key" in use ? use.key : "call" in use ? use.call.items[0]?.value : undefined);
    const other = setBy.get(name);
    setBy.set(name, use);
    if (use.kind === "delete" || isMethod(use, TAKES))
      for (const one of [...fields.named.keys()]) if ((name ?? one) === one) fields.set(one, [], sparedBy(change));
    fields.addItems(addedBy(change), frame, when, other && excludeEachOther(use, other) ? [] : sparedBy(change));
  }
  for (const [key, terms] of fields.named) {
    if (key !== (only ?? key)) continue;
    const holders = holdersAt(value, key);
    fields.named.set(
      key,
      terms.map((term) => through(term, { when: [], holders })),
    );
  }
  return fields;
}

function writtenFields(code: CodeOf<"dict" | "sum">, frame: Frame): Fields {
  const fields = new Fields();
  if (code.type === "dict") fields.addItems(code.items, frame, []);
  else for (const part of code.parts) fields.spread(frame.term(part));
  return fields;
}

/** The fields of a value. With `only`, the others may be missing or unfinished, which saves work on a large class. */
export function fieldsOf(value: Term, only?: string): Fields {
  const { code, frame } = value;
  const { unfinished } = frame.memo;
  let fields = new Fields();
  if (unfinished.has(code)) return fields;
  unfinished.add(code);
  try {
    const holders = [...value.holders];
    if (code.type === "dict" || code.type === "sum") {
      const [own] = once(frame.memo.fields, code, () => [writtenFields(code, frame)]);
      for (const [key, terms] of own?.named ?? []) if (key === (only ?? key)) fields.set(key, terms);
      fields.hidden.push(...(own?.hidden ?? []));
    } else if (code.type !== "import" && lineageOf(value).length > 0) holders.push(...addMembers(fields, value, only));
    else if (isCall(value) && /^[A-Z]/.test(lastName(code) ?? "")) fields = argumentsOf(value);
    else fields.hidden.push(value);
    return withChanges(fields, { ...value, holders }, code.type === "dict", only);
  } finally {
    unfinished.delete(code);
  }
}
