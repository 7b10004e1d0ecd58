import { groupBy, remember, unique } from "../../model/collections.js";
import type { Reach } from "../../model/reach.js";
import type { Facts } from "../../syntaxes/code/facts.js";
import { textOf } from "../../syntaxes/code/resolve.js";
import type { Term } from "../../syntaxes/code/terms.js";
import {
  childrenOf,
  codeIn,
  CONSTRUCTOR,
  importOf,
  lastName,
  libraryName,
  stringIn,
  type Code,
  type CodeOf,
} from "../../syntaxes/code/tree.js";
import { snakeCase } from "./arguments.js";
import { ASKS_PERSON, CALLS_ARGUMENT, LIBRARY_CALLS, TAKES_ADDRESS, TELLING_NAMES } from "./library-calls.js";

export interface BodyReach {
  reach: Reach[];
  hosts: { name: string; term: Term }[];
  asksPerson: boolean;
}

const indexed = (table: [Reach, string][]) =>
  new Map(table.flatMap(([reach, names]) => names.split(" ").map((name) => [name, reach] as const)));
const [byFullName, byLastName] = [indexed(LIBRARY_CALLS), indexed(TELLING_NAMES)];

/** The host of an address, also where only the start of the address is known. */
export const hostIn = (text: string | undefined): string | undefined =>
  /^(?:https?|wss?):\/\/(?:[^/?#]*@)?([\w-]+(?:\.[\w-]+)*)(?::\d*)?(?:[/?#]|$)/i.exec(text ?? "")?.[1]?.toLowerCase();

const assignedTo = (code: Code): Code[] =>
  (code.type === "name" && code.binding?.flows.map(({ value }) => value)) || [];

function reachOfCall({ callee, items }: Pick<CodeOf<"call">, "callee" | "items">): Reach | undefined {
  const [full, last = ""] = [libraryName(callee), lastName(callee)];
  if (last === "open" || last === "fdopen")
    return [
      ...codeIn(
        items.map(({ value }) => value),
        (code) => (code.type === "branch" ? code.arms : assignedTo(code)),
      ),
    ].some((code) => /^(?:[wax][bt+]*|r[bt]?\+b?)$/.test(stringIn(code) ?? ""))
      ? "write"
      : undefined;
  if (CALLS_ARGUMENT.test(last))
    return items.map(({ value }) => reachOfCall({ callee: value, items: [] })).find(Boolean);
  if (/(?:Error|Exception|Timeout)$/.test(last)) return undefined;
  const modules = (full ?? "").split(".").map((_, index, parts) => `${parts.slice(0, index + 1).join(".")}.`);
  return [full ?? "", ...modules].map((name) => byFullName.get(name)).find(Boolean) ?? byLastName.get(last);
}

/** The members of a file's classes, and the assignments to `this`, by name. */
const membersOf = ({ definitions, bindings }: Facts) => ({
  members: groupBy(
    [...definitions].flatMap(([{ type }, { members }]) => (type === "class" ? members : [])),
    ({ name }): string | undefined => name,
  ),
  attributes: groupBy(
    bindings
      .flatMap(({ name, uses }) => (/^(?:self|this)$/.test(name) ? uses : []))
      .filter((use) => use.kind === "set"),
    ({ key }) => stringIn(key),
  ),
});
const membersOfFiles = new WeakMap<Facts, ReturnType<typeof membersOf>>();

/** What a name stands for in its own file, and what a member of `this` does. */
function definitionsOf(code: Code, facts: Facts): Code[] {
  if (code.type !== "member" || libraryName(code) !== undefined) return assignedTo(code);
  const key = stringIn(code.key);
  const isOwn = code.object.type === "name" && /^(?:self|cls|this)$/.test(code.object.name);
  if (!isOwn && /^(?:get|set|run|append|update|close|add|pop)$/.test(key ?? "")) return [];
  const { members, attributes } = remember(membersOfFiles, facts, () => membersOf(facts));
  return [...((isOwn && attributes.get(key)) || []), ...(members.get(key) ?? []).flatMap(({ flows }) => flows)].map(
    ({ value }) => value,
  );
}

const NAMES_ADDRESS = /ur[li]|endpoint|host|base$/i;
const found = new WeakMap<Code, ReturnType<typeof search>>();

function search(body: Code, facts: Facts): { reach: Reach[]; addresses: Code[]; asksPerson: boolean } {
  // Of a class, only the constructor, `execute` and the methods that are named count.
  const next = (code: Code): Code[] =>
    code.type === "class"
      ? (facts.definitions
          .get(code)
          ?.members.filter(({ name }) => name === CONSTRUCTOR || name === "execute")
          .flatMap(({ flows }) => flows.map(({ value }) => value)) ?? [])
      : [...childrenOf(code), ...definitionsOf(code, facts)];
  const calls = [...codeIn([body], next)].filter((code) => code.type === "call");
  // A helper of the file may be the one that calls the address which it is given.
  const isOnline = calls.some((call) => reachOfCall(call) === "network");
  const isHelper = (callee: Code): boolean =>
    isOnline && definitionsOf(callee, facts).some(({ type }) => type === "function");
  const given = calls
    .filter(
      (call) => reachOfCall(call) === "network" || isHelper(call.callee) || TAKES_ADDRESS.test(lastName(call) ?? ""),
    )
    .flatMap(({ items, callee }) =>
      // The second argument of `get` is a default, or the address of `request("GET", address)`.
      items
        .filter(({ key, value }, index) =>
          key
            ? NAMES_ADDRESS.test(stringIn(key) ?? "")
            : index === 0 || value.type === "dict" || lastName(callee) !== "get",
        )
        .map(({ value }) => value),
    );
  const inValues = (code: Code): Code[] =>
    code.type === "dict"
      ? code.items.flatMap(({ key, value }) =>
          NAMES_ADDRESS.test(stringIn(key) ?? "url") || code.items.every((item) => hostIn(stringIn(item.value)))
            ? value
            : [],
        )
      : code.type === "function"
        ? (facts.definitions.get(code)?.inner.flows.map(({ value }) => value) ?? [])
        : code.type === "class"
          ? []
          : next(code);
  const isAddress = (code: Code): boolean =>
    hostIn(stringIn(code)) !== undefined || (importOf(code) !== undefined && NAMES_ADDRESS.test(lastName(code) ?? ""));
  return {
    reach: calls.flatMap((call) => reachOfCall(call) ?? []),
    addresses: [...codeIn(given, inValues)].filter(isAddress),
    asksPerson: calls.some(({ callee }) =>
      ASKS_PERSON.test(snakeCase(`${callee.type === "member" ? lastName(callee.object) : ""}.${lastName(callee)}`)),
    ),
  };
}

/** What some functions can do, by the well-known calls in them and in the helpers of their own files. */
export function reachOfBodies(bodies: readonly Term[]): BodyReach {
  const each = bodies.map(({ code, frame }) => ({
    frame,
    ...remember(found, code, () => search(code, frame.module.facts)),
  }));
  const hosts = each.flatMap(({ addresses, frame }) =>
    addresses.flatMap((code) => {
      const name = hostIn(textOf(frame.term(code), () => "…"));
      return name ? { name, term: frame.term(code) } : [];
    }),
  );
  return {
    reach: unique([...each.flatMap(({ reach }) => reach), ...hosts.map((): Reach => "network")]),
    hosts,
    asksPerson: each.some(({ asksPerson }) => asksPerson),
  };
}
