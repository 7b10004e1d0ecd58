import { callersOf, instancesOf } from "./callers.js";
import type { Owner } from "./facts.js";
import { isFunctionIdiom } from "./idioms.js";
import { resolve, resolveNearby } from "./resolve.js";
import { isCall, through, type Call, type Frame, type Term } from "./terms.js";
import { CONSTRUCTOR, listOf, literal, member, stringIn, type Code, type CodeOf } from "./tree.js";

/** Past this depth, the file of the function that is not entered is `opaque`. */
const MOST_NESTED_CALLS = 16;

/** What a call may call. A decorator is taken to leave its function as it is. */
export const calleesOf = ({ code, frame }: Call): Term[] => resolveNearby(frame.term(code.callee)).flatMap(undecorated);

/** As `calleesOf`, also where the function or its object is a parameter that only the callers give. */
export const allCalleesOf = (call: Call): Term[] =>
  call.frame.module.modules.tracesObjects
    ? resolve(call.frame.term(call.code.callee)).flatMap(undecorated)
    : calleesOf(call);

export function undecorated(term: Term): Term[] {
  const inner = isCall(term) && term.code.decorates ? term.code.items[0] : undefined;
  return inner ? undecorated({ ...term, code: inner.value }) : [term];
}

const callsAbove = ({ origin }: Frame): Frame[] => (origin ? [origin.frame, ...callsAbove(origin.frame)] : []);

/** What a call gives: the results of the repository's own function, or else the call itself. */
export function resultsOf(call: Call): Term[] {
  const { code, frame } = call;
  if (code.decorates) return [call];
  if (code.means && isFunctionIdiom(code)) return resolve(frame.term(code.means));
  const callees = allCalleesOf(call);
  return (callees.length > 0 ? callees : [frame.term(code.callee)]).flatMap(({ code: callee, frame: home, when }) => {
    if (callee.type !== "function") {
      const isLibrary =
        callee.type === "import" &&
        /^(?:get|keys|filter|map)$/.test(callee.path.at(-1) ?? "") &&
        !callee.module.startsWith(".");
      return code.means && !isLibrary ? resolve(frame.term(code.means)) : call;
    }
    const above = [frame, ...callsAbove(frame)];
    if (above.some(({ owner }) => owner === callee)) return [];
    const { flows } = home.definitionOf(callee).inner;
    const { staysNear, files } = home.module.modules;
    if (flows.length === 0 || (staysNear && (flows.length > 1 || above.length > 2))) return call;
    if (above.length > MOST_NESTED_CALLS) return (files.opaque(home.module.path), call);
    const inner = home.enter(callee, call);
    return flows.flatMap((flow) => resolve(through(inner.termAt(flow.value, flow), { when })));
  });
}

/** What a function returns, where it only stands for that, as a getter or `tools: () => ({ find })` does. */
export function returnedBy({ code, frame }: Term): Term[] {
  const flows = code.type === "function" ? frame.definitionOf(code).inner.flows : [];
  return flows.flatMap((flow) => resolve(frame.termAt(flow.value, flow)));
}

/** The classes of a class or an instance, nearest first. Those of a library are imports. */
export function lineageOf(term: Term, seen = new Set<Code>()): Term[] {
  if (isCall(term))
    return term.code.decorates
      ? []
      : calleesOf(term).flatMap((callee) => (callee.code.type === "class" ? lineageOf(callee, seen) : []));
  if (term.code.type !== "class" || seen.has(term.code)) return term.code.type === "import" ? [term] : [];
  seen.add(term.code);
  const bases = term.code.bases.flatMap((base) => resolveNearby(term.frame.term(base)));
  return [term, ...bases.flatMap((base) => (isCall(base) ? [] : lineageOf(base, seen)))];
}

export const constructorOf = (term: Term): Term | undefined =>
  lineageOf(term).flatMap(({ code, frame }) => {
    const own =
      code.type === "class" ? frame.definitionOf(code).members.find(({ name }) => name === CONSTRUCTOR) : undefined;
    return own?.flows.slice(0, 1).map((flow) => frame.termAt(flow.value, flow)) ?? [];
  })[0];

/** The call that a frame stands for. The constructor of a known instance has the call that made it. */
export function callOf({ origin, owner, parent }: Frame): Call | undefined {
  const made = owner?.name === CONSTRUCTOR ? parent?.origin : undefined;
  const call = origin ?? (made && constructorOf(made)?.code === owner ? made : undefined);
  return call && isCall(call) ? call : undefined;
}

/** What is passed for a parameter: by the frame's own call, or else by every caller. */
export function argumentOf(term: Term & { code: CodeOf<"argument"> }): Term[] {
  const own = callOf(term.frame);
  const calls = own ? [own] : term.frame.module.modules.staysNear ? [] : callersOf(term.frame);
  return calls.length === 0 ? [term] : calls.flatMap((call) => passedBy(call, term));
}

/**
 * The values of a parameter. Where none is known to be an object, as when a framework passes it, the class that it is
 * declared as stands for one.
 */
export function valuesOfArgument(term: Term & { code: CodeOf<"argument"> }): Term[] {
  const { code, frame } = term;
  const values = argumentOf(term).flatMap((given) => (given.code === code ? given : resolve(given)));
  if (!code.declared || !frame.module.modules.tracesObjects) return values;
  const isOpen = values.some(
    (value) => /^(?:argument|member|call)$/.test(value.code.type) && lineageOf(value).length === 0,
  );
  if (!isOpen) return values;
  const classes = resolveNearby(frame.term(code.declared));
  return [
    ...values,
    ...classes.flatMap((one) => (one.code.type === "class" ? instancesOf(one.frame.of(one.code)) : [])),
  ];
}

function passedBy({ code: { items, at }, frame }: Call, term: Term & { code: CodeOf<"argument"> }): Term[] {
  const { index, name, spread, isOptional } = term.code;
  const positional = items.filter((item) => !item.key && item.spread !== "dict");
  const { members } = term.frame.definitionOf(term.frame.owner as Owner);
  if (spread === "list") return [frame.term(listOf(positional.slice(index), at))];
  if (spread === "dict") {
    const rest = items.filter(
      (item) => !positional.includes(item) && !members.some((one) => one.name === stringIn(item.key)),
    );
    return [frame.term({ type: "dict", items: rest, at })];
  }
  const exact = items.find(({ key }) => key && stringIn(key) === name) ?? positional[index];
  if (exact && !exact.spread && !positional.slice(0, exact.key ? 0 : index).some((item) => item.spread))
    return [frame.term(exact.value)];
  const spreads = items.flatMap((item) =>
    item.spread ? frame.term(member(item.value, item.spread === "dict" ? (name ?? "") : index, at)) : [],
  );
  return spreads.length > 0
    ? spreads
    : [isOptional || frame.module.modules.language.name !== "python" ? frame.term(literal(null, at)) : term];
}
