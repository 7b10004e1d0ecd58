import { remember } from "../../model/collections.js";
import { forEachOption, type Machine } from "./builtins.js";
import { Heap } from "./heap.js";
import type { Modules } from "./modules.js";
import { choiceOf, importOf, isNothing, scalar, textOf, unknown } from "./values.js";
import type { Call, Class, Dict, ListItem, Scope, Slot, Value } from "./values.js";
import type { Span } from "../../model/syntax.js";

const MOST_HOPS = 30;
const MOST_LEVELS = 5;

/** The part of the evaluator that reads and writes members, and follows imports when a value is needed. */
export abstract class Access implements Machine {
  readonly heap = new Heap();
  abstract readonly modules: Modules;
  /** The members of objects that cannot be seen into. Each is made once, so that a change of it is not lost. */
  private readonly hiddenMembers = new WeakMap<Value, Map<string, Value>>();
  private readonly resolving = new Set<Value>();

  abstract apply(callee: Value, values: readonly ListItem[], at: Span | undefined): Value;
  /** Runs a call whose callee is in another module, if that can be done. */
  protected abstract follow(call: Call): void;
  /** Notes that the file changes what this call of a framework has built. */
  protected abstract changes(call: Call): void;

  /** Notes that the file changes a member of an object that is not known, and so may be anything that was built. */
  protected abstract changesUnknown(key: string | undefined, change: Value): void;

  /** What an import or a member stands for. A call stays a call. */
  resolve(value: Value): Value {
    if ((value.kind !== "import" && value.kind !== "member") || this.resolving.has(value)) return value;
    if (this.resolving.size > MOST_HOPS) return value;
    this.heap.spend();
    this.resolving.add(value);
    const imported = importOf(value);
    const found = imported && this.modules.lookUp(imported);
    let next = found?.rest.length === 0 ? found.value : undefined;
    if (!next && value.kind === "member") {
      const [object, key] = [this.settle(value.object), this.settle(value.key)];
      if (object !== value.object || key !== value.key) next = this.memberOf(object, key);
    } else if (found) next = found.rest.reduce((object, key) => this.memberOf(object, scalar(key)), found.value);
    const result = next ? this.resolve(next) : value;
    this.resolving.delete(value);
    return result;
  }

  settle(value: Value): Value {
    let now = this.resolve(value);
    for (let hop = 0; now.kind === "call" && hop < MOST_HOPS; hop++) {
      this.follow(now);
      if (!now.result) break;
      now = this.resolve(now.result);
    }
    return now;
  }

  /** `depth` ends the search in a structure that holds itself. */
  settleToChange(value: Value, depth = 0): Value {
    if (value.kind !== "member" || depth > MOST_LEVELS) return this.settle(value);
    this.heap.spend();
    const [holder, key] = [this.settleToChange(value.object, depth + 1), textOf(value.key)];
    const among = (options: Value[]): Value =>
      choiceOf(
        options.map((one) => this.settleToChange(one, depth + 1)),
        value.key,
      );
    if (holder.kind === "choice") return among(holder.options.map((one) => this.memberOf(one, value.key)));
    // A key that is not known may pick any member.
    const members = holder.kind === "dict" ? [...holder.fields.values()] : holder.kind === "list" ? holder.items : [];
    if (this.settle(value.key).kind !== "scalar" && members.length > 0) return among(members.map((slot) => slot.value));
    const built = this.builtOf(holder);
    if (built && key !== undefined) {
      this.changes(built);
      // A list that the call was not given exists all the same, and is empty.
      if (!built.named.fields.has(key)) built.named.fields.set(key, { value: this.heap.list([]) });
      return this.settle(this.memberOf(built, value.key));
    }
    const settled = this.settle(value);
    if (settled.kind === "member" && holder.kind !== "dict" && holder.kind !== "scalar")
      this.changesUnknown(key, settled);
    return settled;
  }

  /** The call of a framework that a settled value is, or that made it. */
  builtOf(value: Value): Call | undefined {
    return value.kind === "dict" ? value.settingsOf : value.kind === "call" && value.builds ? value : undefined;
  }

  memberOf(object: Value, key: Value): Value {
    const name = key.kind === "scalar" ? String(key.value) : undefined;
    if (name === undefined) return { kind: "member", object, key };
    return this.knownMember(object, name) ?? this.hiddenMember(object, name, key);
  }

  private hiddenMember(object: Value, name: string, key = scalar(name)): Value {
    const members = remember(this.hiddenMembers, object, () => new Map<string, Value>());
    return remember(members, name, (): Value => ({ kind: "member", object, key }));
  }

  private knownMember(object: Value, name: string): Value | undefined {
    this.heap.spend();
    if (object.kind === "call") {
      if (object.result) return this.knownMember(object.result, name);
      return object.builds ? object.named.fields.get(name)?.value : undefined;
    }
    if (object.kind === "class") return this.classMember(object, name, object);
    if (object.kind === "choice") return this.memberOfChoice(object, name);
    if (object.kind === "list") {
      const isFixed = object.items.every(({ spread, when }) => !spread && !when?.length);
      return isFixed && /^\d+$/.test(name) ? object.items[Number(name)]?.value : undefined;
    }
    if (object.kind !== "dict") return undefined;
    const own =
      object.fields.get(name)?.value ?? (object.instanceOf && this.classMember(object.instanceOf, name, object));
    if (!own || object.hidden.length === 0 || own.kind === "function") return own;
    const others = object.hidden.map(({ value }): Value => ({ kind: "member", object: value, key: scalar(name) }));
    return choiceOf([own, ...others], scalar(name));
  }

  /** Choices nest and share their options, so each option is visited once. */
  private memberOfChoice(choice: Value, name: string): Value | undefined {
    const members = new Map<Value, Value>();
    let isKnown = false;
    const visit = (one: Value): Value =>
      remember(members, one, () => {
        this.heap.spend();
        if (one.kind === "choice") return choiceOf(one.options.map(visit), one.test);
        if (isNothing(one)) return one;
        const known = this.knownMember(one, name);
        isKnown ||= known !== undefined;
        return known ?? this.hiddenMember(one, name);
      });
    const member = visit(choice);
    return isKnown ? member : undefined;
  }

  /** A member of a class or of its bases. A method is bound to `self`. */
  protected classMember(type: Class, name: string, self: Value, inBasesOnly = false): Value | undefined {
    for (const holder of this.lineageOf(type).slice(Number(inBasesOnly))) {
      const value = holder.kind === "class" ? holder.scope.fields.get(name)?.value : undefined;
      if (!value) continue;
      const method = undecorated(value);
      if (method.kind !== "function") return value;
      return method.code.isGetter ? this.apply({ ...method, self }, [], undefined) : { ...method, self };
    }
    return undefined;
  }

  /** A class and all its bases, those from outside the repository included. */
  protected lineageOf(type: Class): Value[] {
    const lineage = new Set<Value>([type]);
    for (const one of lineage)
      if (one.kind === "class")
        // `Base[Context]` is a class with a type argument.
        for (const base of one.bases) lineage.add(this.resolve(withoutTypeArgument(base)));
    return [...lineage];
  }

  setMember(object: Value, key: Value, slot: Slot): void {
    const name = key.kind === "scalar" ? String(key.value) : undefined;
    forEachOption(this, object, (target) => {
      const built = this.builtOf(target);
      // A field that is set on what a call made counts as one more of its arguments.
      const maker = [this.resolve(object), target].find((one) => one.kind === "call");
      if (maker && !built && name !== undefined) this.heap.write(maker.named, name, slot);
      if (built) this.changes(built);
      const store: Dict | Scope | undefined =
        built?.named ?? (target.kind === "dict" ? target : target.kind === "class" ? target.scope : undefined);
      if (store && name !== undefined) {
        const old = store.fields.get(name)?.value;
        // An agent may have run with its earlier setting, so that is kept beside the new one.
        const value: Value =
          built && old && old !== slot.value
            ? { kind: "choice", options: [old, slot.value], test: key, inTurn: true }
            : slot.value;
        this.heap.write(store, name, { ...slot, value });
      } else if (store && "hidden" in store)
        store.hidden.push({ ...slot, value: unknown("[", key, "] = ", slot.value) });
      else if (target.kind === "list" || name === undefined)
        this.heap.append(target, [slot, { ...slot, value: unknown("[", key, "] = ", slot.value), spread: true }]);
      else {
        const value = choiceOf([this.memberOf(target, key), slot.value], key);
        this.hiddenMembers.get(target)?.set(name, value);
        if (!maker) this.changesUnknown(name, unknown(target, `.${name} = `, slot.value));
      }
    });
  }

  /** Copies the fields of a value into a dictionary, as a spread does. */
  merge(into: Dict, slot: Slot): void {
    const value = this.settle(slot.value);
    this.heap.spend(value.kind === "dict" ? value.fields.size : 1);
    if (value.kind === "choice")
      this.heap.branch(
        value.test,
        value.options.map((option) => () => (this.merge(into, { ...slot, value: option }), scalar(null))),
      );
    else if (value.kind === "dict" && value !== into) {
      value.copiedInto = into;
      for (const [key, field] of value.fields) this.heap.write(into, key, { ...field, at: field.at ?? slot.at });
      into.hidden.push(...value.hidden.map((field) => ({ ...field, at: field.at ?? slot.at })));
    } else if (value.kind !== "scalar" && value !== into) into.hidden.push({ ...slot, value });
  }
}

export const undecorated = (value: Value): Value =>
  value.kind === "call" && value.decorates ? undecorated(value.decorates) : value;

/** Python writes `Agent[Context]` for a class with a type argument. */
export const withoutTypeArgument = (value: Value): Value =>
  value.kind === "member" && textOf(value.key) === undefined && importOf(value.object) ? value.object : value;
