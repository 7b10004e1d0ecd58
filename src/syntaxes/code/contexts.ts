import { callersOf, instancesOf, sitesCalling } from "./callers.js";
import { callOf } from "./calls.js";
import type { Owner, Site } from "./facts.js";
import { feeding, resolve } from "./resolve.js";
import { Frame, holdersOfResults, type Module, type Term } from "./terms.js";
import { stringIn, type Code } from "./tree.js";

// One line of code may make many agents or tools: one for each caller, subclass or round of a loop.

/** Past this many, the callers or rounds of a loop share one card. */
const MOST_CONTEXTS = 100;

/** A method that reads `this` makes something else for each subclass, and for each construction. */
function contextsByInstance({ owner, parent, module }: Frame, sources: Set<Code>): { frame: Frame; label?: string }[] {
  const made = parent?.owner;
  if (!parent?.parent || made?.type !== "class" || !module.modules.tracesObjects) return [];
  if (![...sources].some((code) => code.type === "name" && code.binding?.selfOf)) return [];
  const [home, instances] = [parent.parent, instancesOf(parent)];
  if (instances.every(({ code }) => code === made)) return [];
  return instances.map((instance) => ({
    frame: home.enter(made, instance).of(owner),
    label:
      instance.code.type === "class" ? instance.code.name : instance.frame.module.facts.sites.get(instance.code)?.label,
  }));
}

/**
 * One frame for each thing that a site makes. `Agent(tools=given)` inside `make(given)` makes one agent for each call of
 * `make`, and inside a loop one for each item. Only what the `wanted` arguments depend on counts. The label is that of the
 * outermost call, and a site or a caller that `isLeftOut` gives nothing.
 */
export function contextsOf(
  site: Site,
  module: Module,
  wanted: readonly Code[],
  isLeftOut?: (site: Site, sources: Set<Code>) => boolean,
  depth = 0,
): { frame: Frame; label?: string }[] {
  const open = module.frame.of(site.owner);
  const { owner, parent } = open;
  const sources = feeding(wanted);
  if (isLeftOut?.(site, sources)) return [];
  const isOwn = (code: Code): boolean =>
    code.type === "name" &&
    code.binding?.owner === owner &&
    owner?.type === "function" &&
    open.definitionOf(owner).members.includes(code.binding as never);
  const calls = depth < 3 && [...sources].some(isOwn) ? callersOf(open) : [];
  const called = calls.flatMap(({ code, frame }) => {
    const given = code.items
      .filter(({ key }) => !/prompt|instruction|model|description/i.test(stringIn(key) ?? ""))
      .map(({ value }) => value);
    return contextsOf(frame.module.facts.sites.get(code) as Site, frame.module, given, isLeftOut, depth + 1).map(
      (outer) => ({
        frame: (parent as Frame).enter(owner as Owner, outer.frame.term(code)),
        label: outer.label,
      }),
    );
  });
  const each = calls.length > 0 ? called : contextsByInstance(open, sources);
  const isShared = each.length > MOST_CONTEXTS || (each.length === 0 && calls.length === 0);
  const contexts = isShared ? [{ frame: open, label: site.label }] : each;
  const { round } = site;
  return contexts.flatMap((context) => {
    const items = round && sources.has(round) ? resolve(context.frame.term(round)) : [];
    if (!round || items.length === 0 || items.length > MOST_CONTEXTS) return context;
    return items.map((item) => {
      const frame = new Frame(module, owner, parent, context.frame.origin);
      frame.rounds.set(round, [item]);
      return { frame, label: item.key ?? context.label };
    });
  });
}

/** The value that a site makes, with the names that it is given: in its own function, and by the callers that get it back. */
export function madeAt(site: Site, frame: Frame): Term {
  const { owner, module } = frame;
  const isReturned =
    owner?.type === "function" &&
    feeding(frame.definitionOf(owner).inner.flows.map(({ value }) => value)).has(site.code);
  const own = callOf(frame);
  const sameFile = isReturned && !own && owner.name !== undefined ? sitesCalling(owner.name, module) : [];
  const receivers = own && isReturned ? [own] : sameFile.map((other) => frame.termAt(other.code, other));
  return { ...frame.term(site.code), holders: holdersOfResults([frame.term(site.code), ...receivers], []) };
}
