import { groupBy, remember } from "../../model/collections.js";
import { allCalleesOf, calleesOf, constructorOf, lineageOf, undecorated } from "./calls.js";
import type { Binding, Owner, Site, Use } from "./facts.js";
import { filesCallingMethod, filesExtending, filesImporting, filesUsing } from "./other-files.js";
import { resolveNearby } from "./resolve.js";
import { once, type Call, type Frame, type Module, type Term } from "./terms.js";
import { CONSTRUCTOR, importOf, lastName, SELF, stringIn, type Code, type CodeOf } from "./tree.js";

// Who uses a function or a class is found by name. Each find is then checked by resolving it back to the definition.

const sitesByCallee = new WeakMap<object, Map<string | undefined, Site[]>>();

/** The calls of a name in one file. They are indexed once, since a large file is asked about many names. */
export const sitesCalling = (name: string | undefined, { facts: { sites } }: Module): Site[] =>
  remember(sitesByCallee, sites, () => groupBy(sites.values(), (site) => site.calls)).get(name) ?? [];

/** The parameter that gets an argument, if the function is called by its name in its own file. */
function parameterFor({ call, item }: Use & { kind: "passed" }, { frame }: Module): Binding | undefined {
  const callee = call.callee.type === "name" ? call.callee.binding?.flows[0]?.value : undefined;
  if (callee?.type !== "function") return undefined;
  const { members } = frame.definitionOf(callee);
  return item.key ? members.find(({ name }) => name === stringIn(item.key)) : members[call.items.indexOf(item)];
}

/** The words by which a file may call what these variables hold, as after `build = make` or `{ desk: make }`. */
function wordsFor(start: readonly Binding[], module: Module): Set<string | undefined> {
  const [bindings, words] = [new Set(start), new Set<string | undefined>()];
  for (const { name, uses } of bindings) {
    words.add(name);
    for (const use of uses.filter(({ path }) => path.length === 0)) {
      const next = use.kind === "passed" ? parameterFor(use, module) : use.kind === "alias" ? use.to : undefined;
      if (use.kind === "alias" && use.toPath.length > 0) words.add(use.to.name).add(use.toPath.at(-1));
      else if (next) bindings.add(next);
    }
  }
  return words;
}

/** The variables of a file that are imported under a name. With `default`, those that take a module as a whole count too. */
const importsNamed = (name: string, { facts }: Module): Binding[] =>
  facts.bindings.filter(({ flows: [flow] }) => {
    const imported = flow && importOf(flow.value);
    return imported && (imported.path.at(-1) ?? "default") === name;
  });

/** The words by which each file may call a value: its own file, and those that import it from there. */
function wordsByFile(start: readonly Binding[], home: Module): Map<Module, Set<string | undefined>> {
  const found = new Map([[home, wordsFor(start, home)]]);
  const sought = new Set<string>();
  for (const [module, words] of found) {
    const isOwn = (code: Code): boolean => words.has(lastName(code));
    // The key in `{ build: make }` is called from other files as `x.build(…)`, though it is no export.
    const isMember = (word = ""): boolean =>
      module === home && !module.facts.bindings.some(({ name }) => name === word);
    const exported = [...module.facts.exports].flatMap(([name, codes]) =>
      words.has(name) || codes.some(isOwn) || (name === "=" && words.has("module")) ? name : [],
    );
    for (const name of [...exported, ...[...words].filter((word) => word && isMember(word))] as string[]) {
      const isWhole = name === "default" || name === "=";
      const key = isWhole ? module.path : name;
      if (sought.has(key)) continue;
      sought.add(key);
      for (const other of isWhole ? filesImporting(module) : filesUsing(name, module)) {
        const known = remember(found, other, () => new Set<string | undefined>());
        for (const word of wordsFor(importsNamed(isWhole ? "default" : name, other), other).add(name)) known.add(word);
      }
    }
  }
  return found;
}

/**
 * What a call may call. An object is not traced to its makers, which would read most of a repository, but a parameter's
 * declared class counts.
 */
function calleesAt(call: Call): Term[] {
  const { callee } = call.code;
  if (callee.type !== "member" || !call.frame.module.modules.tracesObjects) return allCalleesOf(call);
  const declared = resolveNearby(call.frame.term(callee.object)).flatMap(({ code, frame }) =>
    code.type === "argument" && code.declared
      ? { ...frame.term(callee), code: { ...callee, object: code.declared } }
      : [],
  );
  return [...calleesOf(call), ...declared.flatMap(resolveNearby).flatMap(undecorated)];
}

function callsAmong(
  named: Iterable<[Module, Iterable<string | undefined>]>,
  isWanted: (callee: Term) => boolean,
): Call[] {
  return [...named].flatMap(([module, words]) =>
    [...words]
      .flatMap((word) => (word ? sitesCalling(word, module) : []))
      .sort((a, b) => a.offset - b.offset)
      .map((site) => module.frame.termAt(site.code as CodeOf<"call">, site))
      .filter((call) => calleesAt(call).some(isWanted)),
  );
}

/** The calls that make an instance of a class. Inside the class, `cls(…)` and `new this(…)` do too. */
const constructionsOf = ({ code, frame: { module } }: Term): Call[] =>
  once(module.callers, code, () => {
    const named = wordsByFile([(module.facts.sites.get(code) as Site).made], module);
    named.get(module)?.add("cls").add(SELF);
    return callsAmong(named, (callee) => callee.code === code);
  });

/** A class and its subclasses. With `isNear`, only those of the same file are looked for. */
function familyOf(made: CodeOf<"class">, home: Module, isNear: boolean): Term[] {
  const find = (): Term[] => {
    const family = new Map<Code, Term>([[made, home.frame.of(home.frame.definitionOf(made).parent).term(made)]]);
    for (const [base, { frame }] of family) {
      const name = lastName(base) ?? "";
      for (const module of [frame.module, ...(isNear ? [] : filesExtending(name, frame.module))])
        for (const { code, owner } of sitesCalling(undefined, module)) {
          if (code.type !== "class" || !code.bases.some((one) => lastName(one) === name)) continue;
          const term = module.frame.of(owner).term(code);
          if (lineageOf(term).some((one) => one.code === base)) family.set(code, term);
        }
    }
    return [...family.values()];
  };
  return isNear ? find() : once(home.subclasses, made, find);
}

/**
 * What `this` may be: one term for each call such as `Desk(tools)`, of the class or a subclass. A class that is made
 * without arguments, or nowhere, stands for its own instance.
 */
export function instancesOf({ origin, owner, module }: Frame): Term[] {
  if (origin || owner?.type !== "class") return origin ? [origin] : [];
  const { tracesObjects } = module.modules;
  return familyOf(owner, module, !tracesObjects).flatMap((made) => {
    const calls = tracesObjects ? constructionsOf(made) : [];
    const given = calls.flatMap(({ code, frame }) => (code.items.length > 0 ? frame.term(code) : []));
    return given.length === calls.length && given.length > 0 ? given : [made, ...given];
  });
}

/** The calls of a method: in the files of its class and subclasses, and in those that name one of them or an instance. */
function callsOfMethod(method: Owner, made: CodeOf<"class">, module: Module): Call[] {
  const classes = familyOf(made, module, false);
  const instances = sitesCalling(made.name, module).flatMap(({ label, owner }) => (owner ? [] : (label ?? [])));
  const owners = [...classes.map(({ code }) => lastName(code) ?? ""), ...instances];
  const isConstructor = method.name === CONSTRUCTOR;
  // A name of several words, such as `build_agent`, is taken for this method on any object that is not known.
  const isTelling = module.modules.tracesObjects && /[a-z](?:_[a-z]|[A-Z])/.test(method.name ?? "");
  const modules = new Set([
    ...classes.map(({ frame }) => frame.module),
    ...(isConstructor ? [] : filesCallingMethod(method.name ?? "", owners, module)),
  ]);
  return [
    ...callsAmong(
      [...modules].map((one) => [one, [method.name]]),
      ({ code }) => code === method || (isTelling && code.type === "member"),
    ),
    ...(isConstructor ? classes.filter((one) => constructorOf(one)?.code === method).flatMap(constructionsOf) : []),
  ];
}

/** The calls of a function, in its own file and in the others whose text suggests one. */
export function callersOf(frame: Frame): Call[] {
  const { module, owner: code } = frame;
  if (!code) return [];
  return once(module.callers, code, () => {
    const { parent, made } = frame.definitionOf(code);
    if (parent?.type === "class" && code.name) return callsOfMethod(code, parent, module);
    // A decorated function is known by its name, though its value first goes to the decorator.
    const named = module.facts.bindings.filter(({ name, owner }) => name === code.name && owner === parent);
    const inPlace = [...module.facts.sites.values()].flatMap((site) =>
      site.code.type === "call" && site.code.callee === code ? module.frame.termAt(site.code, site) : [],
    );
    return [...inPlace, ...callsAmong(wordsByFile([made, ...named], module), (callee) => callee.code === code)];
  });
}
