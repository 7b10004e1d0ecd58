import { remember } from "../../model/collections.js";
import { isTry, testsOf, unless } from "./facts.js";
import type { Action, Use, Binding, Definition, Facts, Flow, Owner, Path, Site, Spot, Test } from "./facts.js";
import { effectOf, meaningOf } from "./idioms.js";
import { childrenOf, lastName, literal, member, onlyIf, SELF, stringIn, type Code, type CodeOf } from "./tree.js";

interface Scope {
  names: Map<string, Binding>;
  parent?: Scope;
  isBlock?: boolean;
  /** Python's `global` and `nonlocal` names. */
  outer?: string[];
}

/** Where the walk stands. `members` is set directly inside a class. */
interface Context extends Omit<Spot, "offset">, Pick<Site, "label" | "round"> {
  scope: Scope;
  members?: Scope;
  exports?: boolean;
  /** Those of `when` that only say that the function has not returned or raised by now. */
  passed?: readonly Test[];
}

/** A `return`, `break` or raised error that leaves a block, with the tests inside the block that lead to it. */
interface Exit {
  tests: Test[];
  leavesFunction?: boolean;
  raises?: boolean;
}

// Contexts, flows, uses and sites are made for almost every expression, so their fields are spelled out: a spread is
// several times slower.

function within(outer: Context, change: Partial<Context>): Context {
  const { scope, members, exports, passed, owner, when, loopStart, label, round } = outer;
  return Object.assign({ scope, members, exports, passed, owner, when, loopStart, label, round }, change);
}

const flowAt = ({ owner, when, loopStart }: Context, offset: number, value: Code): Flow => ({
  owner,
  when,
  loopStart,
  offset,
  value,
});

const useAt = ({ owner, when, loopStart, offset }: Spot, path: Path, action: Action): Use =>
  Object.assign({ owner, when, loopStart, offset, path }, action);

const keyIn = (key: Code): string | undefined => (key.type === "literal" ? String(key.value) : undefined);
const newBinding = (name: string, owner?: Owner): Binding => ({ name, owner, flows: [], uses: [], mentions: 0 });

/** Walks a file once. A name may be used above its declaration, so names are linked and flows noted after the walk. */
class Finder {
  readonly facts: Omit<Facts, "code"> = {
    bindings: [],
    exports: new Map(),
    wildcards: [],
    definitions: new Map(),
    sites: new Map(),
  };
  readonly top: Scope = { names: new Map() };
  private readonly names: [CodeOf<"name">, Scope][] = [];
  private readonly notes: (() => void)[] = [];

  finish(): void {
    for (const [code, scope] of this.names) {
      for (let at: Scope | undefined = scope; at && !code.binding; at = at.parent)
        code.binding = at.names.get(code.name);
      code.binding ??= Object.assign(this.declare(code.name, this.top, undefined), { isFree: true });
      code.binding.mentions++;
    }
    for (const note of this.notes) note();
    for (const site of this.facts.sites.values())
      if (site.code.type === "call") site.calls = lastName(site.code.callee);
  }

  private declare(name: string, scope: Scope, owner: Owner | undefined): Binding {
    return remember(
      scope.names,
      name,
      () => this.facts.bindings[this.facts.bindings.push(newBinding(name, owner)) - 1] as Binding,
    );
  }

  visit(code: Code, context: Context): Exit[] {
    const { scope, members, owner } = context;
    if (code.type === "name") this.names.push([code, members?.names.has(code.name) ? members : scope]);
    else if (code.type === "block") return this.visitBlock(code, context);
    else if (code.type === "branch") {
      this.visit(code.test, context);
      return testsOf(code).flatMap((test, index) => {
        const arm = code.arms[index];
        const exits = arm ? this.visit(arm, within(context, { when: [...context.when, test] })) : [];
        return exits.map((exit) => ({ ...exit, tests: [test, ...exit.tests] }));
      });
    } else if (code.type === "loop") return this.visitLoop(code, context);
    else if (code.type === "jump") return [{ tests: [], leavesFunction: code.raises, raises: code.raises }];
    else if (code.type === "return") {
      this.visit(code.value, context);
      const flow = flowAt(context, code.at.end, code.value);
      const result = owner && this.facts.definitions.get(owner)?.inner;
      if (result?.flows.push(flow)) this.notes.push(() => this.alias(code.value, flow, result, []));
      return code.goesOn ? [] : [{ tests: [], leavesFunction: true }];
    } else if (code.type === "assign") {
      const label =
        code.target.type === "name" ? code.target.name : code.target.type === "member" && stringIn(code.target.key);
      this.visit(code.value, within(context, { label: label || context.label, exports: false }));
      let home = members ?? scope;
      while (code.outlivesBlock && home.isBlock && home.parent) home = home.parent;
      this.bind(code.target, code.value, context, code.value.at.end, code.declares ? home : undefined);
    } else if (code.type === "function" || code.type === "class") this.define(code, context);
    else if (code.type === "importAll") this.facts.wildcards.push(code.module);
    else if (code.type === "outer") (scope.outer ??= []).push(...code.names);
    else if (code.type === "dict") {
      this.addSite(code, context);
      for (const { key, value } of code.items) {
        if (key) this.visit(key, context);
        this.visit(value, within(context, { label: stringIn(key) ?? context.label }));
      }
    } else if (code.type !== "literal") {
      for (const child of childrenOf(code)) this.visit(child, context);
      if (code.type === "call") this.addSite(code, context);
      if (code.type === "call" || code.type === "extend" || code.type === "delete")
        this.notes.push(() => this.note(code, context));
    }
    return [];
  }

  /** What follows `if a: return` runs only where `a` does not hold. */
  private visitBlock({ body, scoped, exports }: CodeOf<"block">, outer: Context): Exit[] {
    let context = scoped ? within(outer, { scope: { names: new Map(), parent: outer.scope, isBlock: true } }) : outer;
    if (exports) context = within(context, { exports });
    return body.flatMap((statement) => {
      const exits = this.visit(statement, context);
      const stays = exits.map(({ tests, raises }) => (raises ? { unless: tests, raises } : unless(tests)));
      if (stays.length === 0) return exits;
      // An error that is raised inside a `try` may be caught in the same function.
      const mayCatch = context.when.some(isTry);
      const passed = stays.filter((_, index) => exits[index]?.leavesFunction && !(mayCatch && exits[index].raises));
      context = within(context, { when: [...context.when, ...stays], passed: passed.concat(context.passed ?? []) });
      return exits;
    });
  }

  private visitLoop({ target, over, body, collects, at }: CodeOf<"loop">, outer: Context): Exit[] {
    this.visit(over, outer);
    const scope = collects ? { names: new Map(), parent: outer.scope, isBlock: true } : outer.scope;
    const round: CodeOf<"each"> = { type: "each", of: over, at: over.at };
    const context = within(outer, { scope, members: undefined, round: target ? round : outer.round });
    if (target) this.bind(target, round, context, at.start, scope);
    return this.visit(body, within(context, { loopStart: outer.loopStart ?? at.start })).filter(
      (exit) => exit.leavesFunction,
    );
  }

  private define(code: Owner, outer: Context): void {
    const scope: Scope = { names: new Map(), parent: outer.scope };
    const [inner, made] = [newBinding(code.name ?? "", code), newBinding("", outer.owner)];
    const definition: Definition = { parent: outer.owner, inner, made, members: [] };
    this.facts.definitions.set(code, definition);
    const context: Context = { scope, owner: code, when: [], label: code.name ?? outer.label };
    if (code.type === "class") {
      this.addSite(code, outer);
      for (const base of code.bases) this.visit(base, outer);
      definition.inner = Object.assign(this.declare(SELF, scope, code), { selfOf: code });
      this.declare("super", scope, code).flows.push(...code.bases.map((value) => flowAt(outer, 0, value)));
      const members: Scope = { names: new Map(), parent: scope };
      for (const statement of code.body) this.visit(statement, within(context, { members }));
      definition.members = [...members.names.values()];
      return;
    }
    for (const [index, { value: pattern, spread, declared }] of code.parameters.entries()) {
      const { at } = pattern;
      const name = lastName(pattern.type === "either" ? pattern.left : pattern);
      const isOptional = pattern.type === "either";
      if (declared) this.visit(declared, outer);
      this.bind(pattern, { type: "argument", index, name, spread, isOptional, declared, at }, context, 0, scope);
    }
    definition.members = [...scope.names.values()];
    this.visit(code.body, context);
  }

  private addSite(code: Site["code"], context: Context): void {
    const { owner, when, loopStart, label, round } = context;
    const [offset, made] = [code.at.end, newBinding("", owner)];
    this.facts.sites.set(code, { owner, when, loopStart, offset, code, calls: undefined, label, round, made });
  }

  /** Gives each name in a pattern its part of a value. With a `home`, the names are declared there. */
  private bind(target: Code, value: Code, context: Context, offset: number, home?: Scope): void {
    const { at } = target;
    if (target.type === "either") {
      this.visit(target.right, context);
      this.bind(target.left, { ...target, left: value, isDefault: true }, context, offset, home);
    } else if (target.type === "list" || target.type === "dict")
      for (const [index, { key, value: inner, spread }] of target.items.entries()) {
        // In `{ wipe, ...rest }`, each name that is taken out is a filter on the rest.
        const taken = spread ? target.items.filter((item) => !item.spread) : [];
        const rest = taken.reduce(
          (whole, item, place) => onlyIf(literal(stringIn(item.key) ?? place, at), whole),
          value,
        );
        this.bind(inner, spread ? rest : member(value, stringIn(key) ?? index, at), context, offset, home);
      }
    else {
      if (target.type === "name" && home && !home.outer?.includes(target.name))
        this.declare(target.name, home, context.owner).isExported ||= context.exports;
      this.visit(target, context);
      this.notes.push(() => {
        const [flow, { passed }] = [flowAt(context, offset, value), context];
        // Whatever reads a local variable later has passed the same early returns, so they are no conditions of its value.
        if (passed && target.type === "name" && target.binding?.owner === context.owner)
          flow.when = flow.when.filter((test) => !passed.includes(test));
        this.noteAssignment(target, flow);
      });
    }
  }

  private noteAssignment(target: Code, flow: Flow): void {
    const { value } = flow;
    if (target.type === "name" && target.binding) {
      target.binding.flows.push(flow);
      return this.alias(value, flow, target.binding, [], flow);
    }
    const whole = target.type === "member" ? this.referenceOf(target.object) : undefined;
    if (!whole || target.type !== "member") return;
    const [{ binding, path }, key] = [whole, stringIn(target.key)];
    binding.uses.push(useAt(flow, path, { kind: "set", key: target.key, value }));
    this.alias(value, flow, binding, [...path, key]);
    const exported = /^(?:module\.)?exports(?:\.([^.]+))?$/.exec(
      binding.isFree ? [binding.name, ...path, key].join(".") : "",
    );
    if (exported) remember(this.facts.exports, exported[1] ?? "=", () => []).push(value);
  }

  private note(code: CodeOf<"call" | "extend" | "delete">, context: Context): void {
    const spot = flowAt(context, code.at.end, code);
    if (code.type !== "call") {
      const inside = code.type === "delete" && code.target.type === "member" ? code.target : undefined;
      const { binding, path = [] } = this.referenceOf(inside?.object ?? code.target) ?? {};
      if (code.type === "extend") binding?.uses.push(useAt(spot, path, { kind: "extend", value: code.value }));
      else if (inside) binding?.uses.push(useAt(spot, path, { kind: "delete", key: inside.key }));
      return;
    }
    code.means = meaningOf(code);
    const effect = effectOf(code);
    if (effect?.type === "assign") this.noteAssignment(effect.target, flowAt(context, spot.offset, effect.value));
    if (effect?.type === "call") this.addSite(effect, context);
    // `@agent.tool(retries=2)` is one use of the agent.
    const callee = code.decorates && code.callee.type === "call" ? code.callee.callee : code.callee;
    const { binding, path = [] } = (callee.type === "member" && this.referenceOf(callee.object)) || {};
    binding?.uses.push(useAt(spot, path, { kind: "method", name: lastName(callee) ?? "", call: code }));
    for (const item of code.means || (effect && effect.type !== "call") ? [] : code.items) {
      const passed = item.spread ? undefined : this.referenceOf(item.value);
      passed?.binding.uses.push(useAt(spot, passed.path, { kind: "passed", call: code, item }));
    }
    if (effect?.type === "extend") this.note(effect, context);
  }

  /** The name, and the keys below it, at which an expression points. */
  private referenceOf(code: Code): { binding: Binding; path: Path } | undefined {
    if (code.type === "name") {
      // Python's `self` is the same object in every method.
      const source = code.binding?.flows[0]?.value;
      const binding = source?.type === "name" && source.binding?.selfOf ? source.binding : code.binding;
      return binding && { binding, path: [] };
    }
    if (code.type === "either") return this.referenceOf(code.left);
    if (code.type === "member" || code.type === "each") {
      const whole = this.referenceOf(code.type === "each" ? code.of : code.object);
      return (
        whole && {
          binding: whole.binding,
          path: [...whole.path, code.type === "each" ? undefined : keyIn(code.key)],
        }
      );
    }
    const made = (code.type === "function" ? this.facts.definitions.get(code) : this.facts.sites.get(code))?.made;
    return (
      (code.type === "call" && code.means && this.referenceOf(code.means)) || (made && { binding: made, path: [] })
    );
  }

  /** Notes that the objects in a value can now be reached through another name. */
  private alias(value: Code, spot: Spot, to: Binding, toPath: Path, flow?: Flow): void {
    const source = this.referenceOf(value);
    source?.binding.uses.push(useAt(spot, source.path, { kind: "alias", to, toPath, flow }));
    if (value.type === "either") this.alias(value.right, spot, to, toPath, flow);
    if (value.type === "each" && value.of.type === "list")
      for (const item of value.of.items) this.alias(item.value, spot, to, toPath, flow);
    if (value.type === "branch") for (const arm of value.arms) this.alias(arm, spot, to, toPath, flow);
    if (value.type === "list" || value.type === "dict")
      for (const item of value.items)
        if (!item.spread) this.alias(item.value, spot, to, [...toPath, stringIn(item.key)], flow);
  }
}

/** In Python, other files can import every name of the top level. */
export function findFacts(code: Code, exportsAll: boolean): Facts {
  const finder = new Finder();
  finder.visit(code, { scope: finder.top, owner: undefined, when: [] });
  finder.finish();
  const atEnd = { start: Infinity, end: Infinity };
  for (const binding of finder.facts.bindings) {
    const { name, owner, isFree, flows } = binding;
    binding.isExported ||= exportsAll && finder.top.names.get(name) === binding && !(isFree && flows.length === 0);
    if (binding.isExported && !owner) finder.facts.exports.set(name, [{ type: "name", name, binding, at: atEnd }]);
  }
  return { ...finder.facts, code };
}
