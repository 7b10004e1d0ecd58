import { remember } from "../../model/collections.js";
import type { Calls } from "./calls.js";
import { changesVariable, keyOf } from "./effects.js";
import { codeIn, CONSTRUCTOR, type FunctionCode, type ModuleCode } from "./tree.js";
import { scalar, type Call, type Class, type Fn, type Module } from "./values.js";

const WHEN_CALLED = scalar("called");

const calledNames = new WeakMap<ModuleCode, Set<string>>();
const calledIn = (module: ModuleCode): Set<string> =>
  remember(calledNames, module, () => {
    const all = module.body.flatMap((statement) => [...codeIn(statement)]);
    return new Set(all.flatMap((code) => (code.type === "call" ? keyOf(code.callee) : [])));
  });

/**
 * Runs the functions that the module does not call itself, since something else may. In an imported module, only those
 * matter that change its variables.
 */
export function runUncalled(evaluator: Calls, module: Module, code: ModuleCode, isEntry: boolean): void {
  const { heap, built } = evaluator;
  const instanceOf = (type: Class) => {
    if (!type.instance) heap.perhaps(WHEN_CALLED, () => evaluator.instantiate(type));
    return type.instance;
  };
  const run = (one: Fn): void => {
    const self = one.scope.isClassBody && one.scope.owner ? instanceOf(one.scope.owner) : undefined;
    if (!self || one.code.name !== CONSTRUCTOR) heap.perhaps(WHEN_CALLED, () => evaluator.invoke({ ...one, self }));
  };
  const functions = (from = 0) => module.definitions.slice(from).filter((one) => one.kind === "function");
  if (!isEntry) {
    for (const one of functions()) if (!evaluator.runs.has(one.code) && changesVariable(one)) run(one);
    return;
  }

  const called = calledIn(code);
  const isCalled = (one: Fn): number => Number(one.code.name !== undefined && called.has(one.code.name));
  const classes = module.definitions.filter((one) => one.kind === "class");
  // A class that the file instantiates gets its arguments there.
  for (const type of classes) if (!called.has(type.code.name)) instanceOf(type);
  const [ranAtFirst, definedAtFirst, builtAtFirst] = [evaluator.runs, module.definitions.length, new Set(built)];
  const hadInstance = new Set(classes.filter(({ instance }) => instance));

  const pass = (): void => {
    evaluator.runs = new Map(ranAtFirst);
    module.definitions.length = definedAtFirst;
    for (const type of classes) if (!hadInstance.has(type)) type.instance = undefined;
    const tried = new Set<FunctionCode>();
    const waiting: Fn[][] = [[], []];
    // Those that nothing calls go first, so that the others run with their real arguments if they can.
    for (let seen = 0; ;) {
      for (const one of functions(seen)) waiting[isCalled(one)]?.push(one);
      seen = module.definitions.length;
      const next = waiting[0]?.shift() ?? waiting[1]?.shift();
      if (!next) break;
      if (!evaluator.runs.has(next.code) && !tried.has(next.code)) run(next);
      tried.add(next.code);
    }
    for (const type of classes.filter(({ bases }) => bases.length > 0))
      for (const method of evaluator.inheritedBuilders(type, type.instance ?? heap.dict()))
        heap.perhaps(WHEN_CALLED, () => evaluator.invoke({ ...method, self: instanceOf(type) }));
  };
  // The functions may run in any order, so each must see what the others change. That takes a second pass.
  pass();
  const sizes = new Map([...built].flatMap((call) => (builtAtFirst.has(call) ? [] : [[call, sizeOf(call)] as const])));
  for (const call of sizes.keys()) built.delete(call);
  pass();
  // A function that ran too early in the first pass changes what that pass built.
  for (const [call, size] of sizes) if (sizeOf(call) !== size) built.add(call);
}

const sizeOf = ({ named }: Call): number =>
  [...named.fields.values()].reduce((sum, { value }) => sum + (value.kind === "list" ? value.items.length : 0), 0);
