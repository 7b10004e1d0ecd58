import type { Span } from "../../model/syntax.js";
import { Access, undecorated, withoutTypeArgument } from "./access.js";
import { builtIn, forEachOption } from "./builtins.js";
import type { Watch } from "./watch.js";
import { changesVariable, keyOf } from "./effects.js";
import { AGENT_WORDS } from "./outline.js";
import { codeIn, CONSTRUCTOR, SELF, type Code, type FunctionCode } from "./tree.js";
import { choiceOf, fullNameOf, importOf, isNothing, nameOf, scalar, unknown } from "./values.js";
import type { Call, Class, Dict, Fn, ListItem, Scope, Slot, Value } from "./values.js";

/** One run of a function. */
export interface Frame {
  code: FunctionCode;
  returned: Value[];
  tests: Value[];
  conditions: readonly Value[];
  done?: boolean;
}

const MOST_DEPTH = 12;
const MOST_RUNS = 300;
const COPYING_METHODS = /^(?:clone|model_copy)$/;

/** The part of the evaluator that calls functions and classes, and notes the calls that a reader watches for. */
export abstract class Calls extends Access {
  /** The watched calls that the file makes or changes. */
  readonly built = new Set<Call>();
  /** Changes of watched members whose owner is not known. */
  readonly strayChanges = new Set<Value>();
  /** How often each function has run. */
  runs = new Map<FunctionCode, number>();
  /** What runs now was started by the file that is being read, and not by an import or by the reader. */
  protected isOwnRun = true;
  /** The place in the file that is being read from which the present call started. */
  protected site: Span | undefined;
  /** The conditions of the `return`, `break` and `continue` statements that the running functions have passed. */
  protected exits: { condition: Value; endsWithLoop?: boolean }[] = [];
  /** The functions during which something watched was built. */
  private readonly builders = new Set<FunctionCode>();
  protected frames: Frame[] = [];
  protected abstract readonly watch: Watch;
  protected abstract readonly entry: string;

  protected abstract evaluate(code: Code, scope: Scope): Value;
  protected abstract bind(target: Code, slot: Slot | undefined, scope: Scope, declares: boolean): void;

  protected changes(call: Call): void {
    if (this.isOwnRun) this.built.add(call);
  }

  protected changesUnknown(key: string | undefined, change: Value): void {
    if (this.isOwnRun && key !== undefined && this.watch.members?.test(key)) this.strayChanges.add(change);
  }

  newCall(callee: Value, positional: ListItem[], named: Dict, at: Span | undefined): Call {
    return { kind: "call", callee, positional, named, uses: [], at: at ?? this.site };
  }

  apply(callee: Value, values: readonly ListItem[], at: Span | undefined): Value {
    return this.perform(this.newCall(callee, [...values], this.heap.dict(), at));
  }

  /** `sharesValues` says that an argument is a variable, which the callee could change for the caller. */
  protected perform(call: Call, sharesValues = true): Value {
    const { callee } = call;
    const chosen = callee.kind === "choice" ? this.calleeAmong(callee.options) : undefined;
    if (chosen) return this.perform({ ...call, callee: chosen });
    if (callee.kind === "call" && /^(?:functools\.)?partial$/.test(this.externalNameOf(callee.callee) ?? ""))
      return this.perform(this.completed(callee, call));
    // `tool(options)(function)` is read as `tool(function, options)`.
    if (call.decorates && callee.kind === "call" && !callee.result && !callee.decorates) {
      const positional = [...call.positional, ...callee.positional];
      return this.perform({ ...call, callee: callee.callee, positional, named: callee.named });
    }
    const result = builtIn(this, call);
    if (result) return result;

    const name = nameOf(withoutTypeArgument(callee)) ?? "";
    if (callee.kind === "member") this.useMethod(call, callee.object, name);
    const [original] = /^(?:dataclasses|copy)\.replace$/.test(this.externalNameOf(callee) ?? "")
      ? call.positional.splice(0)
      : [];
    if (original) this.useMethod(call, original.value, "clone");
    if (call.builds) return call;
    const isNeededNow =
      (callee.kind !== "import" && callee.kind !== "member") ||
      this.watch.likelyNames.test(name) ||
      this.watch.builds(this.externalNameOf(callee) ?? "") ||
      ((sharesValues || AGENT_WORDS.test(name)) &&
        [...call.positional, ...call.named.fields.values()].some(({ value }) => this.mayBeChanged(value)));
    if (isNeededNow) this.follow(call);
    return call.result?.kind === "scalar" || call.result?.kind === "list" ? call.result : call;
  }

  /** An import in a `try` leaves a choice between the real class and nothing, or a stand-in for it. */
  private calleeAmong(options: readonly Value[]): Value | undefined {
    const real = options.filter((one) => !isNothing(one));
    const watched = real.find((one) => this.watch.builds(this.externalNameOf(one) ?? ""));
    return watched ?? (real.length === 1 ? real[0] : undefined);
  }

  /** Whether a piece of code seems to make a watched call. */
  seemsToBuild(body: Code): boolean {
    return [...codeIn(body)].some(
      (code) => code.type === "call" && this.watch.mentioned.test(`${keyOf(code.callee)}(`),
    );
  }

  /** The methods that build something and that a class takes from its bases, where its own overrides may feed them. */
  inheritedBuilders(type: Class, self: Dict): Fn[] {
    const names = this.lineageOf(type).flatMap((base) => (base.kind === "class" ? [...base.scope.fields.keys()] : []));
    return [...new Set(names)]
      .filter((name) => name !== CONSTRUCTOR && !type.scope.fields.has(name))
      .map((name) => this.classMember(type, name, self))
      .filter((method) => method?.kind === "function")
      .filter(({ code }) => this.seemsToBuild(code.body));
  }

  private externalNameOf(value: Value): string | undefined {
    const imported = importOf(withoutTypeArgument(value));
    return imported && fullNameOf(imported);
  }

  protected mayBeChanged(value: Value): boolean {
    if (value.kind === "choice") return value.options.some(({ kind }) => kind === "list");
    return value.kind === "list" || value.kind === "dict" || this.builtOf(value) !== undefined;
  }

  /** The call that a `partial` stands for once it gets the rest of its arguments. */
  private completed(partial: Call, call: Call): Call {
    const [target, ...given] = partial.positional;
    const named = this.heap.dict();
    for (const value of [partial.named, call.named]) this.merge(named, { value });
    return { ...call, callee: target?.value ?? unknown("partial"), positional: [...given, ...call.positional], named };
  }

  private useMethod(call: Call, object: Value, name: string): void {
    const isCopy = COPYING_METHODS.test(name);
    const registers =
      (/tool|handoff|server|^add_function$/i.test(name) && !/^as_?tool$/i.test(name) && call.positional.length > 0) ||
      (!isCopy && [...call.named.fields.keys()].some((key) => /tools$|^toolsets$/.test(key)));
    if (!isCopy && !registers) return;
    const isRegistry = object.kind === "member" && /registry/i.test(nameOf(object) ?? "");
    forEachOption(this, isRegistry ? object.object : object, (target) => {
      const built = this.builtOf(target);
      if (registers && (built ?? target).kind === "call") ((built ?? target) as Call).uses.push(call);
      if (registers && built) this.changes(built);
      if (!isCopy || !built?.builds) return;
      const given = call.named.fields.get("update") ?? call.positional[0] ?? { value: call.named };
      call.named = this.heap.dict();
      for (const slot of [{ value: built.named }, given]) this.merge(call.named, slot);
      this.record(Object.assign(call, { positional: built.positional, uses: [...built.uses] }), built.builds);
    });
  }

  private record(call: Call, builds: string): void {
    Object.assign(call, { builds, settled: true });
    call.named.settingsOf = call;
    for (const { code } of this.frames) this.builders.add(code);
    call.label = this.frames.findLast(({ code }) => code.name && code.name !== CONSTRUCTOR)?.code.name;
    this.changes(call);
  }

  /** TypeScript gives a call its settings as one object. */
  private takeSettings(call: Call): void {
    const [first] = call.positional;
    if (!first || this.entry.endsWith(".py")) return;
    call.positional = call.positional.slice(1);
    this.merge(call.named, first);
  }

  protected follow(call: Call): void {
    if (call.settled) return;
    call.settled = true;
    const resolved = this.resolve(withoutTypeArgument(call.callee));
    const callee = undecorated(resolved.kind === "call" && !resolved.decorates ? this.settle(resolved) : resolved);
    const external = this.externalNameOf(callee);
    const outerSite = this.site;
    this.site = call.at ?? outerSite;
    if (external !== undefined && this.watch.builds(external)) {
      this.takeSettings(call);
      this.record(call, external);
    } else if (callee.kind === "function" && this.mayFollow(callee, call)) call.result = this.invoke(callee, call);
    else if (callee.kind === "class" && this.mayFollow(callee, call)) call.result = this.instantiate(callee, call);
    this.site = outerSite;
  }

  /** Only what a module's outline keeps is followed there, since no other edit of it makes its importers be read. */
  mayFollow(definition: Fn | Class, call?: Call): boolean {
    const { scope, code } = definition;
    const around = scope.isClassBody ? scope.parent : scope;
    // One that is nested in a function was reached through that function.
    if (scope.module.path === this.entry || around?.parent || (scope.owner?.code ?? code).aboutAgents) return true;
    if (call?.home === scope.module.path) return true;
    return definition.kind === "function" && changesVariable(definition);
  }

  /** Calls that fan out would take exponential time, so in the end only those that matter most are followed again. */
  private mayRun(code: FunctionCode): boolean {
    if (this.frames.length > MOST_DEPTH || this.frames.some((frame) => frame.code === code)) return false;
    const runs = this.runs.get(code) ?? 0;
    return runs === 0 || this.frames.length === 0 || this.builders.has(code) || (runs < MOST_RUNS && !this.heap.isBusy);
  }

  /** Without a call, the function runs with parameters that nothing is known of. */
  invoke(callee: Fn, call?: Call): Value | undefined {
    const { code, scope: outer, self } = callee;
    if (!this.mayRun(code)) return undefined;
    this.runs.set(code, (this.runs.get(code) ?? 0) + 1);
    const scope: Scope = { ...this.heap.store(), parent: outer, module: outer.module, owner: outer.owner };
    if (self) scope.fields.set(SELF, { value: self });
    const frame: Frame = { code, returned: [], tests: [], conditions: this.heap.conditions };
    this.frames.push(frame);
    const earlierExits = this.exits.length;
    this.bindParameters(code, scope, call);
    this.evaluate(code.body, scope);
    this.frames.pop();
    this.exits.length = earlierExits;
    this.heap.conditions = frame.conditions;
    if (code.yields) return unknown(call ? { ...call } : callee);
    return choiceOf(frame.returned, unknown(...frame.tests));
  }

  private bindParameters({ parameters }: FunctionCode, scope: Scope, call: Call | undefined): void {
    const positional = [...(call?.positional ?? [])];
    const named = new Map(call?.named.fields);
    const hidden = [...positional.filter(({ spread }) => spread), ...(call?.named.hidden ?? [])];
    for (const [index, { value: pattern, spread }] of parameters.entries()) {
      const target = pattern.type === "either" ? pattern.left : pattern;
      const name = target.type === "name" ? target.name : `argument ${index + 1}`;
      const open: Slot = { value: unknown(name, ...hidden.flatMap(({ value }) => [" in ", value])) };
      let slot: Slot | undefined;
      if (!call) slot = open;
      else if (spread === "list") slot = { value: this.heap.list(positional.splice(0)) };
      else if (spread) slot = { value: { ...this.heap.dict(), fields: named, hidden: [...call.named.hidden] } };
      else slot = named.get(name) ?? (positional[0]?.spread ? open : positional.shift());
      // Python has no missing arguments, so a decorator must supply this one.
      const isSupplied = pattern.type !== "either" && scope.module.path.endsWith(".py");
      if (!slot && (hidden.length > 0 || isSupplied)) slot = open;
      if (!spread) named.delete(name);
      // A parameter that may or may not be given is either unknown or its default.
      if (slot === open && pattern.type === "either")
        slot = { value: choiceOf([open.value, this.evaluate(pattern.right, scope)], scalar("default")) };
      this.bind(pattern, slot, scope, true);
    }
  }

  instantiate(type: Class, call?: Call): Dict {
    const instance: Dict = { ...this.heap.dict(), instanceOf: type };
    type.instance ??= instance;
    const constructor = this.classMember(type, CONSTRUCTOR, instance);
    if (constructor?.kind === "function") this.invoke(constructor, call);
    else if (call) this.initialise(type, instance, call);
    return instance;
  }

  /** Does the work of a constructor from outside the repository, which is taken to keep its arguments as fields. */
  private initialise(type: Class, instance: Dict, given: Call): void {
    const lineage = this.lineageOf(type);
    const builds = lineage.map((base) => this.externalNameOf(base)).find((name) => name && this.watch.builds(name));
    const call = { ...given, named: instance, label: undefined };
    this.merge(instance, { value: given.named });
    if (builds === undefined) return;
    this.takeSettings(call);
    for (const holder of instance.instanceOf ? this.lineageOf(instance.instanceOf) : lineage)
      for (const [key, slot] of holder.kind === "class" ? holder.scope.fields : [])
        if (!instance.fields.has(key) && undecorated(slot.value).kind !== "function") instance.fields.set(key, slot);
    this.record(call, builds);
    instance.settingsOf = Object.assign(call, { label: instance.instanceOf?.code.name });
  }

  /** Calls a method of the bases of the class whose code is running. */
  protected callSuper(name: string, call: Call, self: Value | undefined, owner: Class | undefined): Value {
    const method = owner && self && this.classMember(owner, name, self, true);
    if (method) return this.perform({ ...call, callee: method });
    if (owner && self?.kind === "dict" && name === CONSTRUCTOR) this.initialise(owner, self, call);
    return call;
  }
}
