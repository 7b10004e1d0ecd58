import type { Span } from "../../model/syntax.js";
import type { Heap } from "./heap.js";
import { choiceOf, fullNameOf, importOf, nameOf, scalar, textOf, unknown } from "./values.js";
import type { Call, Dict, ListItem, Slot, Value } from "./values.js";

/** What the built-in functions need of the evaluator. */
export interface Machine {
  heap: Heap;
  /** A value with its imports and calls followed as far as they can be. */
  settle(value: Value): Value;
  /** Follows imports and calls as `settle` does, for a value that is about to be changed. */
  settleToChange(value: Value): Value;
  memberOf(object: Value, key: Value): Value;
  setMember(object: Value, key: Value, slot: Slot): void;
  merge(into: Dict, slot: Slot): void;
  apply(callee: Value, values: readonly ListItem[], at: Span | undefined): Value;
}

const ADDS_ITEMS = /^(?:append|add|push|unshift|insert)$/;
const DROPS_ITEMS = /^(?:remove|discard|pop|clear|shift|splice|fill|copyWithin|__(?:iadd|setitem|delitem)__)$/;
const CHANGES_FIELDS = /^(?:update|setdefault|set)$/;
const COPIES = /^(?:list|tuple|set|frozenset|sorted|reversed|Array\.from|structuredClone|(?:copy\.)?(?:deep)?copy)$/;
const PASSES_ON = /^(?:Object\.freeze|Promise\.resolve|(?:typing\.)?cast|(?:textwrap\.)?dedent)$/;

const spreadOf = (item: Slot): ListItem => ({ ...item, spread: true });

/** The items of a list that is known in full. */
export const plainItemsOf = (value: Value): ListItem[] | undefined =>
  value.kind === "list" && value.items.length <= 200 && !value.items.some(({ spread }) => spread)
    ? [...value.items]
    : undefined;

/** The items that a spread of this value puts into a list. Those of a list are copied, as the language would. */
export const itemsFrom = (item: Slot): ListItem[] =>
  item.value.kind === "list"
    ? item.value.items.map((inner) => ({ ...inner, at: inner.at ?? item.at }))
    : [spreadOf(item)];

/** Runs a change on each value that a target may be. */
export function forEachOption(machine: Machine, target: Value, change: (value: Value) => void): void {
  const options = new Set([machine.settleToChange(target)]);
  for (const value of options) {
    machine.heap.spend();
    if (value.kind === "choice") for (const option of value.options) options.add(machine.settleToChange(option));
    else if (value.kind !== "scalar") change(value);
  }
}

function change(machine: Machine, target: Value, method: string, call: Call): void {
  const { positional, named, at } = call;
  const [first, second] = positional;
  if (target.kind === "dict") {
    if (method === "update") for (const slot of [...positional, { value: named, at }]) machine.merge(target, slot);
    else if (first && second && method !== "pop") {
      const old = method === "set" ? undefined : target.fields.get(textOf(first.value) ?? "");
      const value = old ? choiceOf([old.value, second.value], first.value) : second.value;
      machine.setMember(target, first.value, { ...second, value });
    } else if (DROPS_ITEMS.test(method)) machine.setMember(target, first?.value ?? call, { value: scalar(null), at });
    return;
  }
  const values = positional.map(({ value }) => value);
  if (DROPS_ITEMS.test(method))
    machine.heap.append(target, [spreadOf({ value: unknown(`.${method}(`, ...values, ")"), at })]);
  if (method === "extend" || method === "update") machine.heap.append(target, positional.flatMap(itemsFrom));
  else if (method === "splice") machine.heap.append(target, positional.slice(2));
  else if (ADDS_ITEMS.test(method)) machine.heap.append(target, positional.slice(method === "insert" ? 1 : 0));
}

function copyOf(machine: Machine, item: Slot): Value {
  // A copy of what a framework built is taken for the thing itself, so that a change of it is seen.
  if (item.value.kind === "call" && item.value.builds) return item.value;
  if (item.value.kind !== "dict") return machine.heap.list(itemsFrom(item));
  const copy = machine.heap.dict();
  machine.merge(copy, item);
  return copy;
}

function valuesOf(machine: Machine, given: Value, withKeys: boolean): Value | undefined {
  const { heap } = machine;
  const dict = machine.settle(given);
  if (dict.kind !== "dict" || dict.instanceOf || dict.hidden.length > 0) return undefined;
  return heap.list(
    [...dict.fields].map(([key, { value, at }]) => ({
      value: withKeys ? heap.list([{ value: scalar(key) }, { value, at }]) : value,
      at,
    })),
  );
}

/** The result of a method that lists and dictionaries have, or undefined for any other. */
function method(machine: Machine, object: Value, name: string, call: Call): Value | undefined {
  const { positional, at } = call;
  const [first, second] = positional;
  if (name === "extend" || [ADDS_ITEMS, DROPS_ITEMS, CHANGES_FIELDS].some((names) => names.test(name))) {
    forEachOption(machine, object, (target) => change(machine, target, name, call));
    return name === "setdefault" && first ? machine.memberOf(object, first.value) : undefined;
  }
  if (name === "concat") return machine.heap.list([{ value: object, at }, ...positional].flatMap(itemsFrom));
  if (name === "filter" && first && nameOf(first.value) === "Boolean") return object;
  const text = textOf(object);
  if ((name === "strip" || name === "trim") && !first && text !== undefined) return scalar(text.trim());
  if ((name === "copy" || name === "slice") && !first && object.kind !== "call")
    return copyOf(machine, { value: object, at });
  if (name === "values" || name === "items") return valuesOf(machine, object, name === "items");
  if (name === "get" && first && object.kind === "dict" && object.hidden.length === 0 && textOf(first.value))
    return (object.fields.get(textOf(first.value) ?? "") ?? second)?.value ?? scalar(null);
  if (name === "get" && first && !second && object.kind === "dict") return machine.memberOf(object, first.value);
  if (name !== "map" && name !== "forEach") return undefined;
  const items = first?.value.kind === "function" ? plainItemsOf(machine.settle(object)) : undefined;
  return (
    first &&
    items &&
    machine.heap.list(items.map((item) => ({ ...item, value: machine.apply(first.value, [item], at) })))
  );
}

function globalNameOf(callee: Value): string {
  const imported = importOf(callee);
  if (imported) return fullNameOf(imported);
  if (callee.kind === "member") return `${globalNameOf(callee.object)}.${nameOf(callee)}`;
  return callee.kind === "unknown" ? (callee.name ?? "") : "";
}

/** Carries out a call of one of the languages' own functions on lists and dictionaries. Undefined if it is none. */
export function builtIn(machine: Machine, call: Call): Value | undefined {
  const { callee, positional, named, at } = call;
  const [first, second, third] = positional;
  const name = globalNameOf(callee);
  if (COPIES.test(name) && !second) return first ? copyOf(machine, first) : machine.heap.list([]);
  if (PASSES_ON.test(name)) return positional.at(-1)?.value;
  if (/^Object\.(?:values|entries)$/.test(name) && first)
    return valuesOf(machine, first.value, name.endsWith("entries"));
  if (name === "getattr" && first && second && !third) return machine.memberOf(first.value, second.value);
  if (name === "setattr" && first && second && third) {
    machine.setMember(first.value, second.value, third);
    return scalar(null);
  }
  if (name === "dict") {
    const dict = machine.heap.dict();
    for (const slot of [...positional, { value: named, at }]) machine.merge(dict, slot);
    return dict;
  }
  if (name === "Object.assign" && first) {
    const given = machine.heap.dict();
    for (const slot of positional.slice(1)) machine.merge(given, slot);
    for (const [key, slot] of given.fields) machine.setMember(first.value, scalar(key), slot);
    for (const slot of given.hidden) machine.setMember(first.value, slot.value, slot);
    return first.value;
  }
  return callee.kind === "member" ? method(machine, callee.object, nameOf(callee) ?? "", call) : undefined;
}
