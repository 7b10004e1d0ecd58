import { Arguments } from "../../kit/code/arguments.js";
import { hostIn } from "../../kit/code/body-reach.js";
import { hiddenItem, type Item } from "../../kit/code/items.js";
import { mayRestrain } from "../../kit/code/lists.js";
import { gatesIn, libraryOf, nameOf } from "../../kit/code/tools.js";
import type { Tool } from "../../kit/code/tool-shapes.js";
import { lineageOf } from "../../syntaxes/code/calls.js";
import { argumentsOf, entriesOf, isRecord } from "../../syntaxes/code/contents.js";
import { printOfPredicate } from "../../syntaxes/code/describe.js";
import { digestOf } from "../../syntaxes/code/outline.js";
import { resolve, resolveNearby, testsFor, textOf } from "../../syntaxes/code/resolve.js";
import { isCall, isNothing, through, type Call, type Term } from "../../syntaxes/code/terms.js";
import { lastName } from "../../syntaxes/code/tree.js";

export const SERVER_NAME = /^(?!.*(?:Error|Filter)$)(?:.*Tool[sS]et|MCP(?:Server|Client).*|[hH]osted(?:MCP|Mcp)Tool)$/;

const CLIENT_NAME = /MCP(?:Client|ServerAdapter)$|Toolkit$/i;
const LISTS_TOOLS = /^(?:get|list)?_?tool(?:set)?s(?:_sync)?$/i;

/** The servers that a client has under their names. A client with other settings, which may filter, is one server. */
function serversOf(client: Call): Term[] {
  const isPythons = lastName(client.code) === "MultiServerMCPClient" && client.frame.module.path.endsWith(".py");
  const { named, positional, hidden } = argumentsOf(client, isPythons ? ["connections"] : []);
  const [key = "", ...others] = [...named.keys()].filter(
    (name) => !/^id$|timeout|^throwOn|prefix|^useStandard/.test(name),
  );
  const isTable =
    /^(?:servers|mcpServers|connections)$/.test(key) && others.length + positional.length + hidden.length === 0;
  return isTable
    ? (named.get(key) ?? []).flatMap((table) => entriesOf(through(table, { when: client.when })))
    : [client];
}

/** The servers whose tools a hidden list such as `client.get_tools()` holds, if it is known. */
export function serversBehind(list: Term): Term[] | undefined {
  const { code, frame, when } = list;
  const getter = code.type === "call" && code.items.length === 0 ? code.callee : code;
  const isGetter = getter.type === "member" && LISTS_TOOLS.test(lastName(getter) ?? "");
  const values = isGetter ? resolve(through(frame.term(getter.object), { when })) : [{ ...list, hidden: false }];
  const clients = values
    .filter(isCall)
    .filter((one) => CLIENT_NAME.test(lastName(one.code) ?? "") && lineageOf(one).length === 0);
  return clients.length > 0 && clients.length === values.filter((one) => !isNothing(one)).length
    ? clients.flatMap(serversOf)
    : undefined;
}

const valuesOf = ({ positional, named }: Arguments): Term[] => [
  ...positional,
  ...[...named].flatMap(([key, terms]) => (/^(?:env|headers|auth.*)$/.test(key) ? [] : terms)),
];

function programIn(given: Arguments): string | undefined {
  const [command, ...words] = (given.textAt("command") ?? given.textAt("full_command"))?.split(/\s+/) ?? [];
  if (!command || /[=@]/.test(command)) return undefined;
  const listed = (given.named.get("args") ?? []).flatMap((list) => entriesOf(list)).map((entry) => textOf(entry));
  const first = [...words, ...listed].find((word) => !/^(?:-y|--yes|-m|run)$/.test(word ?? ""));
  const isLauncher = /^(?:npx|bunx|uvx?|pipx|node|deno|bun|python3?)$/.test(command ?? "");
  return isLauncher && first && /^[@\w.][\w@./-]*$/.test(first) ? `${command} ${first}` : command;
}

/** The host or the program that a server's arguments name. Nothing else of them is shown, since it may be a secret. */
function addressIn(given: Arguments, depth = 0): { host?: string; program?: string } | undefined {
  const program = programIn(given);
  if (program) return { program };
  for (const value of depth < 4 ? valuesOf(given).flatMap(resolveNearby) : []) {
    const host = hostIn(textOf(value, () => "⟪⟫"));
    const found = host ? { host } : (isCall(value) || isRecord(value)) && addressIn(Arguments.of(value), depth + 1);
    if (found) return found;
  }
  return undefined;
}

/** A server's filter has no wildcards, so a name with a star is kept apart from the `*` that means every tool. */
const namesIn = (list: "tools" | "guards", term: Term): Item[] =>
  entriesOf(term).map((entry) => {
    const name = entry.hidden ? undefined : textOf(entry);
    if (name !== undefined && !name.includes("*")) return { list, name, term: entry };
    return { ...hiddenItem(list, entry), definition: printOfPredicate([entry]) };
  });

function filterItems(filters: Term[], server: Term, emptyAllowsAll: boolean): Item[] {
  const all = (term: Term): Item => ({ list: "tools", name: "*", term });
  if (filters.length === 0) return [all({ ...server, when: [] })];
  return filters.flatMap(resolve).flatMap((filter) => {
    if (isNothing(filter)) return all(filter);
    if (isRecord(filter) || (isCall(filter) && /static_?(?:tool_)?filter$/i.test(lastName(filter.code) ?? ""))) {
      const parts = Arguments.of(filter);
      const within = (terms: Term[]): Term[] => terms.map((term) => through(term, { when: filter.when }));
      const allowed = [...parts.take("allowed_tool_names", "allowed", "tool_names"), ...parts.positional.splice(0, 1)];
      const blocked = [...parts.take("blocked_tool_names", "blocked", "rejected"), ...parts.positional.splice(0, 1)];
      if (parts.rest().length > 0) return hiddenItem("tools", filter);
      return [
        ...filterItems(within(allowed), server, emptyAllowsAll),
        ...within(blocked).flatMap((term) => namesIn("guards", term)),
      ];
    }
    const names = namesIn("tools", filter);
    const mayBeEmpty = names.every(({ term }) => term.when.length > filter.when.length);
    return emptyAllowsAll && mayBeEmpty ? [all(filter), ...names] : names;
  });
}

/**
 * Puts each tool under the conditions on which a filter such as `activeTools` names it. A tool that it never names is
 * left out, unless a callback `mayActivate` it.
 */
export function activeItems(items: Item[], filter: Term, mayActivate: boolean): Item[] {
  const routes = resolve(filter)
    .flatMap((value) => (isNothing(value) ? value : entriesOf(value)))
    .map((term) => {
      const name = term.hidden ? undefined : textOf(term);
      const test = name !== undefined || isNothing(term) ? [] : testsFor(term.code.at, term.code).slice(0, 1);
      return { term, name, when: [...term.when, ...term.frame.conditionsOf(test)] };
    });
  const isUnlisted = (name: string): boolean =>
    items.some(({ hidden }) => hidden) && !items.some((item) => item.name === name);
  return [
    ...items.flatMap((item) => {
      if (mayRestrain(item.list)) return item;
      const anyOf = routes.flatMap(({ name, when }) =>
        name === undefined || name === (item.scope ?? item.name) ? [when] : [],
      );
      if (anyOf.length === 0 && !item.hidden && !mayActivate) return [];
      return { ...item, term: through(item.term, { when: (anyOf.length === 1 && anyOf[0]) || [{ anyOf }] }) };
    }),
    ...routes.flatMap(({ name, term }): Item | [] => (name && isUnlisted(name) ? { list: "tools", name, term } : [])),
  ];
}

/** Reads the servers of one agent. */
export class Servers {
  private readonly definitions = new Map<string, string[]>();

  constructor(private readonly emptyFilterAllowsAll: boolean) {}

  /** A server with its host, its gate and the tools that its filter lets in. */
  itemsOf(server: Tool, key?: string): Item[] {
    const { given, core, trail } = server;
    const [className, url] = [nameOf(server), textOf(core)];
    if (core.hidden || (className ?? key ?? url) === undefined) return [hiddenItem("servers", core)];
    for (const settings of given.take("tool_config").flatMap(resolve))
      given.add(isRecord(settings) ? Arguments.of(settings) : { named: new Map(), positional: [settings], hidden: [] });
    if (url !== undefined) given.positional.push(core);
    const label = key ?? given.takeText("server_label", "name");
    const { host, program } = addressIn(given) ?? {};
    const filters = given.take("tool_filter", "tool_filters", "allowed_tools");
    given.takeAll(/description|timeout|^cache_tools_list$/);
    // The Responses API asks before each call of a hosted server unless it is told not to.
    const gates = gatesIn(given, "*", core, className === "HostedMCPTool");
    const definition = digestOf([libraryOf(core), trail, given.rest()]);
    const scope = this.distinct(label ?? host ?? program ?? className ?? "server", definition);
    return [
      { list: "servers", name: scope, definition, term: core },
      ...(host ? [{ list: "hosts" as const, name: host, term: core }] : []),
      ...[...filterItems(filters, core, this.emptyFilterAllowsAll), ...gates].map((item) => ({ ...item, scope })),
    ];
  }

  /** Two servers of one name must not share their tools. */
  private distinct(name: string, definition: string): string {
    const known = [...new Set([...(this.definitions.get(name) ?? []), definition])];
    this.definitions.set(name, known);
    return known[0] === definition ? name : `${name} (${known.indexOf(definition) + 1})`;
  }
}
