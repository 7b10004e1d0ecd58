import { remember, unique } from "../../model/collections.js";
import { sitesCalling } from "./callers.js";
import { calleesOf, callOf } from "./calls.js";
import { ADDS, JOINS, replaces, TAKES, type Binding, type Flow, type Path, type Use } from "./facts.js";
import { holdersOfResults, isCall, union, type Condition, type Frame, type Holder, type Term } from "./terms.js";
import { CONSTRUCTOR, importOf, lastName, member, stringIn, type Code } from "./tree.js";
import { filesChanging } from "./other-files.js";
import { resolveNearby } from "./resolve.js";

/** Something that is done to a value, or to its member at `path`. */
export interface Mutation {
  use: Use;
  path: Path;
  frame: Frame;
  when: readonly Condition[];
  /** It is done after the value was read, so a copy would not see it. */
  isLate: boolean;
}

type Handover = Use & { kind: "alias" | "passed" };

/** This ends the search for a value's names where variables hold one another, as in `a = b; b = a`. */
const MOST_NAMES = 20;

export const alters = ({ use }: Mutation): boolean =>
  use.kind !== "method" || ADDS.test(use.name) || JOINS.test(use.name) || TAKES.test(use.name);

/** Calls that look at their arguments and leave them alone. */
const LOOKS_ONLY =
  /^(?:len|bool|str|repr|any|all|type|isinstance|hasattr|enumerate|zip|join|format|dumps|stringify|isArray|p?print|log|debug|info|warn(?:ing)?|error|exception|append|extend|push|add|update|includes|[A-Z]\w*)$/;

/** Whether one path lies at or below the other. A key that is known only at run time matches any. */
function overlap(a: Path, b: Path): boolean {
  for (let index = Math.min(a.length, b.length) - 1; index >= 0; index--)
    if (a[index] !== b[index] && a[index] !== undefined && b[index] !== undefined) return false;
  return true;
}

/** Whether a use is of this value. In `a = x; a = y; a.append(z)`, the `append` is no use of `x`. */
const concerns = (use: Use, { binding, flow }: Holder): boolean =>
  flow?.owner !== use.owner ||
  !flow ||
  (use.offset >= (flow.loopStart ?? flow.offset) &&
    !binding.flows.some((later) => later.offset < use.offset && replaces(later, flow)));

/** The other names that a use gives to the value. Undefined if it is handed to code that cannot be read. */
function nextHolders(use: Handover, frame: Frame): Holder[] | undefined {
  if (use.kind === "alias") return [{ binding: use.to, frame, path: use.toPath, flow: use.flow }];
  if (LOOKS_ONLY.test(lastName(use.call) ?? "")) return [];
  const call = frame.term(use.call);
  const callees = calleesOf(call);
  if (callees.some(({ code }) => code.type !== "function")) return undefined;
  const [key, index] = [stringIn(use.item.key), use.call.items.indexOf(use.item)];
  return callees.flatMap(({ code, frame: home }) => {
    if (code.type !== "function") return [];
    const pattern = code.parameters[index]?.value;
    const name = key ?? (pattern && lastName(pattern.type === "either" ? pattern.left : pattern));
    const binding = home.definitionOf(code).members.find((one) => one.name === name);
    return binding ? { binding, frame: home.enter(code, call), path: [], flow: binding.flows[0] } : [];
  });
}

/** A function changes a variable of the top level, or `this`, only if it is called, so its calls in the file are a condition. */
function whenCalled({ owner, origin, module }: Frame, { binding }: Holder): Condition[] {
  if (owner?.type !== "function" || !owner.name || origin) return [];
  if (binding.selfOf ? owner.name === CONSTRUCTOR : binding.owner) return [];
  const calls = sitesCalling(owner.name, module);
  return [{ anyOf: calls.map((site) => module.frame.termAt(site.code, site).when) }];
}

function changesThrough(holder: Holder, followsCalls: boolean, seen: Set<Use>): Mutation[] {
  const changes: Mutation[] = [];
  for (const use of holder.binding.uses) {
    if (!overlap(use.path, holder.path)) continue;
    const isInside = use.path.length >= holder.path.length;
    const isHandover = use.kind === "alias" || use.kind === "passed";
    if (isHandover ? (use.kind === "passed" && !followsCalls) || seen.has(use) : !isInside) continue;
    if (!concerns(use, holder)) continue;
    const frame = holder.frame.of(use.owner);
    const further = isHandover ? changesAfter(use, holder, frame, followsCalls, seen) : undefined;
    if (further ? further.length === 0 : !isInside) continue;
    const path = use.path.slice(holder.path.length);
    const when = union(frame.conditionsOf(use.when), whenCalled(frame, holder));
    const isLate = use.owner === holder.frame.owner && use.offset > (holder.readAt ?? Infinity);
    if (!further) changes.push({ use, path, frame, when, isLate });
    for (const change of further ?? [])
      changes.push({ ...change, path: path.concat(change.path), when: union(when, change.when) });
  }
  return changes;
}

/** What is done to a value under the names that a use gives it. Undefined if code that cannot be read gets it. */
function changesAfter(use: Handover, { path }: Holder, frame: Frame, followsCalls: boolean, seen: Set<Use>) {
  seen.add(use);
  const below = path.slice(use.path.length);
  return nextHolders(use, frame)?.flatMap((next) =>
    changesThrough(below.length > 0 ? { ...next, path: next.path.concat(below) } : next, followsCalls, seen),
  );
}

/** The paths at which a file's variable may hold an imported name: none for `from a import name`, `[name]` for `import a`. */
function pathsTo(name: string, { flows: [flow], uses }: Binding): string[][] {
  const imported = flow && importOf(flow.value);
  if (!imported || imported.path.at(-1) === name) return imported ? [[]] : [];
  const paths = uses.map(({ path }) => path.slice(0, path.indexOf(name) + 1).join("."));
  return unique(paths).flatMap((path) => (path ? [path.split(".")] : []));
}

/** The same value under the names by which other files import it, where their text suggests that they change it. */
function holdersElsewhere({ binding, frame: { module }, path }: Holder): Holder[] {
  if (!binding.isExported || binding.owner || binding.flows.some(({ value }) => value.type === "import")) return [];
  const isOwn = ({ holders }: Term): boolean => holders.some((holder) => holder.binding === binding);
  return filesChanging(binding.name, path.findLast(Boolean), module).flatMap(({ facts, frame }) =>
    facts.bindings.flatMap((other) =>
      pathsTo(binding.name, other).flatMap((keys) => {
        const [flow] = other.flows as [Flow];
        const code = keys.reduce<Code>((whole, key) => member(whole, key, whole.at), flow.value);
        return resolveNearby(frame.termAt(code, flow)).some(isOwn)
          ? { binding: other, frame, path: [...keys, ...path] }
          : [];
      }),
    ),
  );
}

/** The results of the calls that hand a value out, as in `desk = make()`, since the caller may then change it. */
function receivers({ binding, frame, path }: Holder): Holder[] {
  const { owner } = binding;
  const name = owner?.name;
  if (!name) return [];
  const own = callOf(frame.of(owner));
  const modules = own ? [] : [frame.module, ...filesChanging(name, path.findLast(Boolean), frame.module)];
  const calls = modules
    .flatMap((module) => sitesCalling(name, module).map((site) => module.frame.termAt(site.code, site)))
    .filter((call) => isCall(call) && calleesOf(call).some(({ code }) => code === owner));
  return holdersOfResults(own ? [own] : calls, path);
}

/** As `changesThrough`, with the changes that other files make. */
function changesAnywhere(holder: Holder): Mutation[] {
  const seen = new Set<Use>();
  const names = [holder];
  // What a call makes has no name of its own, so other files know it by the variables that hold it.
  for (const { binding, frame, path } of holder.binding.name === "" ? names : [])
    for (const use of names.length < MOST_NAMES ? binding.uses : [])
      if (use.kind === "alias" && use.path.length === 0)
        names.push({ binding: use.to, frame, path: [...use.toPath, ...path] });
  const isResult = ({ binding, frame }: Holder): boolean =>
    binding.owner !== undefined && frame.definitionOf(binding.owner).inner === binding;
  const others = names.flatMap((name) => (isResult(name) ? receivers(name) : holdersElsewhere(name)));
  return [holder, ...others].flatMap((one) => changesThrough(one, true, seen));
}

const known = [new WeakMap<Holder, Mutation[]>(), new WeakMap<Holder, Mutation[]>()] as const;

/** All that is done to a value, under any of its names. With `followsCalls`, also in other functions and files. */
export function changesOf({ holders, frame }: Term, mayFollowCalls: boolean): Mutation[] {
  if (holders.length === 0) return [];
  const followsCalls = mayFollowCalls && !frame.module.modules.staysNear;
  const changes = holders.flatMap((holder) =>
    followsCalls
      ? remember(known[1], holder, () => changesAnywhere(holder))
      : holder.binding.uses.length === 0
        ? []
        : remember(known[0], holder, () => changesThrough(holder, false, new Set())),
  );
  return changes.length < 2 ? changes : [...new Map(changes.map((change) => [change.use, change])).values()];
}
