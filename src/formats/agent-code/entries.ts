import { undecorated } from "../../syntaxes/code/access.js";
import { digestOf } from "../../syntaxes/code/describe.js";
import type { Entry, Reading } from "../../syntaxes/code/reading.js";
import { importOf, nameOf, textOf, type Call, type Slot, type Value } from "../../syntaxes/code/values.js";
import { frameworkOf } from "./frameworks.js";
import type { Item, ListName } from "./items.js";

export const snakeCase = (name: string): string => name.replace(/(?<=[a-z\d])[A-Z]/g, "_$&").toLowerCase();

/** The arguments of a call by their names in snake_case, with those of a settings object among them. */
export class Arguments {
  readonly named = new Map<string, Slot>();
  readonly positional: Slot[] = [];
  readonly hidden: Slot[] = [];

  constructor(
    private readonly reading: Reading,
    call?: Call,
  ) {
    for (const slot of call?.positional ?? []) if (!this.include(slot)) this.positional.push(slot);
    if (call) this.include({ value: call.named });
  }

  /** Adds the fields of a dictionary. False if the value is none. */
  include(slot: Slot): boolean {
    const value = this.reading.settle(slot.value);
    if (value.kind !== "dict" || (value.instanceOf && value !== slot.value)) return false;
    for (const [key, field] of value.fields) this.named.set(snakeCase(key), { ...field, at: field.at ?? slot.at });
    this.hidden.push(...value.hidden);
    return true;
  }

  /** Takes out the first of these arguments that is given, so that it no longer counts among the rest. */
  take(...names: string[]): Slot | undefined {
    const name = names.find((one) => this.named.has(one)) ?? "";
    const slot = this.named.get(name);
    this.named.delete(name);
    return slot;
  }

  takeText(...names: string[]): string | undefined {
    const name = names.find((one) => this.textAt(one) !== undefined);
    const text = name && this.textAt(name);
    if (name) this.named.delete(name);
    return text;
  }

  textAt(name: string): string | undefined {
    const slot = this.named.get(name);
    return slot && textOf(this.reading.settle(slot.value));
  }

  /** The fingerprints of all that has not been taken. */
  rest(): string[] {
    const print = ({ value }: Slot): string => this.reading.describer.fingerprintOf(value);
    return [
      ...[...this.positional, ...this.hidden].map(print),
      ...[...this.named].map(([key, slot]) => `${key} ${print(slot)}`).sort(),
    ];
  }
}

/** What an entry of a list is, once the calls around it have been taken apart. */
export interface Unwrapped {
  /** The innermost value: a function, an import, a call that cannot be followed, or a built agent. */
  core: Value;
  /** The arguments of the framework's own wrappers, and of the core if it is a call. */
  given: Arguments;
  /** Fingerprints of the other calls on the way, any of which may be a restriction. */
  trail: string[];
  /** It is another agent, offered as a tool. */
  isAgent?: boolean;
}

/** These only turn a function or an agent into a tool, a guard or a hand-off. */
const WRAPPERS =
  /^(?:(?:LongRunning)?FunctionTool|function_tool|tool(?:_plain)?|Tool|from_function|add_(?:tool|function)|(?:Dynamic)?(?:Structured)?Tool|(?:tool_)?(?:in|out)put_guardrail|(?:In|Out)putGuardrail)$/;
const AGENT_WRAPPERS = /^(?:AgentTool|as_tool|asTool|(?:realtime_)?handoff)$/;
const MOST_LAYERS = 12;

export function unwrap(reading: Reading, value: Value): Unwrapped {
  const { evaluator, describer } = reading;
  const found: Unwrapped = { core: evaluator.resolve(value), given: new Arguments(reading), trail: [] };
  for (let layer = 0; found.core.kind === "call" && !found.core.builds && layer < MOST_LAYERS; layer++) {
    const call = found.core;
    const callee = evaluator.resolve(call.callee);
    const name = nameOf(callee) ?? "";
    const own = new Arguments(reading, call);
    const result = reading.settle(call);
    const isOwnCode = callee.kind === "function" || callee.kind === "class";
    const wraps = !isOwnCode && (WRAPPERS.test(name) || AGENT_WRAPPERS.test(name));
    let inner: Value | undefined;
    if (wraps) {
      found.isAgent ||= AGENT_WRAPPERS.test(name);
      const isMethod = /^as_?tool$/i.test(name) && callee.kind === "member";
      inner = isMethod ? callee.object : (call.decorates ?? takeSubject(reading, own));
      if (call.decorates) own.positional.shift();
    } else if (call.decorates) {
      inner = call.decorates;
      own.positional.shift();
    } else if (call.result && (evaluator.builtOf(result) || ["call", "function"].includes(result.kind)))
      inner = call.result;

    if (inner && !wraps) {
      // An agent has a card of its own, which says what became of the arguments of its factory.
      if (!evaluator.builtOf(result)) found.trail.push(describer.originOf(callee), ...own.rest());
    } else {
      for (const [key, slot] of own.named)
        if (found.given.named.has(key)) found.trail.push(describer.fingerprintOf(slot.value));
        else found.given.named.set(key, slot);
      found.given.positional.push(...own.positional);
      found.given.hidden.push(...own.hidden);
    }
    if (!inner) break;
    found.core = evaluator.resolve(inner);
  }
  found.core = evaluator.builtOf(found.core) ?? found.core;
  return found;
}

/** The function or the agent that a wrapper is given. */
function takeSubject(reading: Reading, own: Arguments): Value | undefined {
  const named = own.take("func", "function", "agent", "guardrail_function", "coroutine");
  if (named) return named.value;
  const [first] = own.positional;
  return first && textOf(reading.settle(first.value)) === undefined ? own.positional.shift()?.value : undefined;
}

/** What the source calls the core of an entry. Undefined if it could be anything, as a parameter could. */
export function coreName(reading: Reading, core: Value): string | undefined {
  if (core.kind === "scalar") return String(core.value);
  if (core.kind === "call")
    return core.builds
      ? agentName(reading, core)
      : coreName(reading, undecorated(reading.evaluator.resolve(core.callee)));
  if (core.kind === "dict") return textOf(core.fields.get("name")?.value ?? core.fields.get("type")?.value);
  return core.kind === "member" && core.object.kind === "unknown" && !core.object.name ? undefined : nameOf(core);
}

export function agentName(reading: Reading, agent: Call): string {
  const first = frameworkOf(agent.builds ?? "")?.positions?.[0] === "name" ? agent.positional[0] : undefined;
  const name = agent.named.fields.get("name") ?? first;
  return textOf(name && reading.settle(name.value)) || (agent.label ?? "agent");
}

/** Where the core of an entry comes from, so that another thing under the same name is noticed. */
export function coreOrigin(reading: Reading, core: Value): string {
  const { evaluator, describer } = reading;
  if (core.kind === "call" && core.builds) return describer.placeOf(core.home);
  if (core.kind === "call") {
    const uses = core.uses.map((use) => describer.fingerprintOf(use));
    return [coreOrigin(reading, undecorated(evaluator.resolve(core.callee))), ...uses].join();
  }
  if (core.kind === "member" && !importOf(core)) return describer.fingerprintOf(core.object);
  return core.kind === "dict" || core.kind === "choice" ? describer.fingerprintOf(core) : describer.originOf(core);
}

export function conditionOf({ describer }: Reading, { when }: Pick<Entry, "when">): string | undefined {
  return when.length === 0 ? undefined : digestOf([...new Set(when.map((one) => describer.fingerprintOf(one)))].sort());
}

/** Stands for an entry, or a part of a list, that cannot be read. */
export const hiddenItem = (reading: Reading, list: ListName, entry: Slot & Partial<Entry>, scope?: string): Item => ({
  list,
  name: reading.describer.textOf(entry.value).text,
  scope,
  hidden: true,
  definition: reading.describer.fingerprintOfHidden(entry.value),
  condition: conditionOf(reading, { when: entry.when ?? [] }),
  at: entry.at,
});
