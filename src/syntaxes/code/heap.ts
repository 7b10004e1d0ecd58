import { remember } from "../../model/collections.js";
import { tooIntricate } from "./parse.js";
import { choiceOf, scalar, unknown } from "./values.js";
import type { Dict, List, ListItem, Slot, Store, Value } from "./values.js";

const MOST_STEPS = 1_000_000;

interface Arm {
  began: number;
  /** What each field held before the arm wrote to it. */
  earlier: Map<Store, Map<string, Slot | undefined>>;
}

/** Makes and changes values. No condition is ever decided: every arm of a branch runs, and their writes are merged. */
export class Heap {
  conditions: readonly Value[] = [];
  private clock = 0;
  private steps = 0;
  private readonly arms: Arm[] = [];

  /** Counts work, so that no file can keep a run busy. */
  spend(steps = 1): void {
    if ((this.steps += steps) > MOST_STEPS) throw tooIntricate();
  }

  get isBusy(): boolean {
    return this.steps > MOST_STEPS / 4;
  }

  store(): Store {
    return { fields: new Map(), born: this.clock++ };
  }

  dict(): Dict {
    return { kind: "dict", hidden: [], ...this.store() };
  }

  list(items: ListItem[]): List {
    this.spend(items.length);
    return { kind: "list", items, conditions: this.conditions };
  }

  write(store: Store, key: string, slot: Slot): void {
    const arm = this.arms.at(-1);
    if (arm && store.born < arm.began) {
      const earlier = remember(arm.earlier, store, () => new Map<string, Slot | undefined>());
      if (!earlier.has(key)) earlier.set(key, store.fields.get(key));
    }
    store.fields.set(key, slot);
  }

  append(target: Value, items: readonly ListItem[]): void {
    this.spend(items.length);
    const own = target.kind === "list" ? target.conditions : [];
    const when = this.conditions.filter((condition) => !own.includes(condition));
    const into = target.kind === "list" ? target.items : (target.added ??= []);
    for (const item of [...items]) into.push({ ...item, when: [...when, ...(item.when ?? [])] });
  }

  /** Runs each arm on the state before the branch, and leaves each field that they write as a choice. */
  branch(test: Value, arms: readonly (() => Value)[]): Value {
    const outer = this.conditions;
    const written = new Map<Store, Map<string, (Slot | undefined)[]>>();
    const results = arms.map((run, index) => {
      const arm: Arm = { began: this.clock, earlier: new Map() };
      this.arms.push(arm);
      this.conditions = [...outer, unknown(test, `#${index}`)];
      const result = run();
      this.conditions = outer;
      this.arms.pop();
      for (const [store, earlier] of arm.earlier)
        for (const [key, before] of earlier) {
          const slots = remember(written, store, () => new Map<string, (Slot | undefined)[]>());
          remember(slots, key, () => arms.map(() => before))[index] = store.fields.get(key);
          if (before) store.fields.set(key, before);
          else store.fields.delete(key);
        }
      return result;
    });
    for (const [store, slots] of written)
      for (const [key, each] of slots) {
        // A field that an arm leaves out is absent there, but a variable that it leaves out cannot be used.
        const options = each.flatMap((slot) => slot?.value ?? ("kind" in store ? scalar(null) : []));
        const changed = each.find((slot) => slot && slot !== store.fields.get(key));
        this.write(store, key, { ...changed, value: choiceOf(options, test) });
      }
    return choiceOf(results, test);
  }

  /** Runs something that may or may not happen. */
  perhaps(test: Value, run: () => void): void {
    this.branch(test, [() => (run(), scalar(null)), () => scalar(null)]);
  }

  /** Runs something apart from the branches that are open, as the import of a module is. */
  apart<T>(run: () => T): T {
    const [conditions, arms] = [this.conditions, this.arms.splice(0)];
    this.conditions = [];
    const result = run();
    this.conditions = conditions;
    this.arms.push(...arms);
    return result;
  }
}
