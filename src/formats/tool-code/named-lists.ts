import { snakeCase } from "../../kit/code/arguments.js";
import { agentSitesOf } from "../../kit/code/builders.js";
import { returnedBy } from "../../syntaxes/code/calls.js";
import { entriesOf } from "../../syntaxes/code/contents.js";
import type { Binding, Owner } from "../../syntaxes/code/facts.js";
import { feeding } from "../../syntaxes/code/resolve.js";
import type { Module, Term } from "../../syntaxes/code/terms.js";
import { childrenOf, codeIn, member, stringIn, type Code } from "../../syntaxes/code/tree.js";
import { LIST_ENDINGS } from "./signs.js";

export interface NamedList {
  /** What its items go under: its own name, with that of its class, or else the function that builds it. */
  scope: string;
  /** It names the tools that are held back. */
  restrains: boolean;
  mayRestrain: boolean;
  entries: Term[];
}

const FOR_TOOLS = new RegExp(`(?:^|_)(?:tools|tools?_(?:${LIST_ENDINGS.join("|")}))$`);
const HOLDS_BACK =
  /disallow|exclud|block|den(?:y|ied)|bann|forbid|disabl|danger|restrict|sensitive|approval|confirm|removed|hidden/;
/** These words turn such a name round, as in `SKIP_APPROVAL_TOOLS`. */
const NEGATES = /(?:^|_)(?:un|(?:no[nt]?|skip|without|bypass|exempt|auto|free)_)/;

/** Such a list is as often what a read-only mode takes away as it is what an agent gets. */
const MAY_HOLD_BACK = /write|mutat|destruct|gated|protect|privileg|unsafe|(?:^|_)off_/;

/** A list such as `EXPANDED_TOOLS` only says how calls are shown. */
const PRESENTS = /(?:^|_)(?:expanded|collaps[a-z]+|display(?:ed)?|icon|emoji|spinner)_/;

const isForTools = (name = ""): boolean =>
  /tool/i.test(name) &&
  !PRESENTS.test(snakeCase(name)) &&
  (FOR_TOOLS.test(snakeCase(name)) || (/^_?tools_/.test(snakeCase(name)) && HOLDS_BACK.test(snakeCase(name))));
const END = { start: Infinity, end: Infinity };
const nameOf = (binding: Binding): Code => ({ type: "name", name: binding.name, binding, at: END });

/** Whether the file itself writes items into the value, and does not only pass a list on. */
function writesItems(root: Code): boolean {
  const next = (code: Code): Code[] => {
    if (code.type === "name") return code.binding?.flows.map(({ value }) => value) ?? [];
    if (code.type === "call" && code.callee.type === "function") return childrenOf(code.callee.body);
    if (code.type === "call")
      return code.means && (code.means.type === "sum" || code.callee.type === "name") ? [code.means] : [];
    return code.type === "sum"
      ? code.parts
      : code.type === "branch"
        ? code.arms
        : code.type === "either"
          ? [code.left, code.right]
          : [];
  };
  return [...codeIn([root], next)].some((code) =>
    code.type === "name"
      ? code.binding?.uses.some((use) => use.path.length === 0 && isAddition(use))
      : (code.type === "list" || code.type === "dict") && code.items.length > 0,
  );
}

const isAddition = (use: Binding["uses"][number]): boolean =>
  use.kind === "extend" ||
  use.kind === "set" ||
  (use.kind === "method" && /^(?:append|extend|push|add|insert|update)$/.test(use.name));

/** Of a result such as `{ tools, close }`, only the lists of tools count. */
const withoutCompanions = (entries: Term[]): Term[] =>
  entries.some(({ key, code }) => key === "tools" && /^(?:list|dict|sum)$/.test(code.type))
    ? entries
        .filter(({ key }) => isForTools(key))
        .flatMap((list) => entriesOf({ ...list, key: undefined, written: undefined }))
    : entries;

/** The lists and registries of a file that are named for tools. Those that its own agents take are on their cards. */
export function namedListsIn(module: Module): NamedList[] {
  const { facts, frame: top } = module;
  const agents = agentSitesOf(module);
  // An agent also takes what the functions that it calls return.
  const taken = feeding(
    agents.map(({ code }) => code),
    (code) => top.definitionOf(code).inner.flows.map(({ value }) => value),
  );
  const named = new Set([...taken].map((code) => code.type === "name" && code.binding));
  const isTaken = (binding: Binding): boolean =>
    binding.flows.length === 0 ? named.has(binding) : binding.flows.some(({ value }) => taken.has(value));
  const lists: NamedList[] = [];
  const add = (name: string, owner: Owner | undefined, terms: Term[]): void => {
    const around: string[] = [];
    for (let at = owner; at; at = top.definitionOf(at).parent) if (at.name) around.unshift(at.name);
    const scope = [...around, ...(owner?.type === "function" && around.length > 0 ? [] : [name])].join(".");
    lists.push({
      scope,
      restrains: HOLDS_BACK.test(snakeCase(name)) && !NEGATES.test(snakeCase(name)),
      mayRestrain: MAY_HOLD_BACK.test(snakeCase(name)),
      entries: withoutCompanions(terms.flatMap((term) => entriesOf(term))),
    });
  };

  for (const binding of facts.bindings) {
    const { name, owner, flows, uses } = binding;
    const made = flows.find(({ value }) => value.type === "function")?.value;
    if (isForTools(name) && !isTaken(binding)) {
      if (made?.type !== "function") {
        if (writesItems(nameOf(binding))) add(name, owner, [top.of(owner).term(nameOf(binding))]);
      } else if (top.definitionOf(made).inner.flows.some(({ value }) => writesItems(value)))
        add(name, owner, returnedBy(top.of(owner).term(made)));
    }
    // These are `self.tools = […]` and `agent.tools.append(…)`.
    for (const use of binding.isFree ? [] : uses) {
      const key =
        use.path.length === 1 && isAddition(use)
          ? use.path[0]
          : use.kind === "set" && use.path.length === 0 && !taken.has(use.value) && writesItems(use.value)
            ? stringIn(use.key)
            : undefined;
      if (key && isForTools(key) && !isTaken(binding))
        add(key, use.owner, [top.of(use.owner).term(member(nameOf(binding), key, END))]);
    }
  }
  for (const site of facts.sites.values())
    for (const { key, value } of site.code.type === "class" || taken.has(site.code) ? [] : site.code.items)
      if (isForTools(stringIn(key)) && value.type !== "name" && writesItems(value))
        add([site.label ?? [], stringIn(key)].flat().join("."), site.owner, [top.of(site.owner).term(value)]);
  return lists;
}
