import { Arguments, snakeCase, switchOf } from "../../kit/code/arguments.js";
import { reachOfBodies } from "../../kit/code/body-reach.js";
import { agentSitesOf, buildingOf } from "../../kit/code/builders.js";
import { AGENTS, HARMLESS, type Framework, type Grant } from "../../kit/code/frameworks.js";
import { hiddenItem, listsOf, type Item } from "../../kit/code/items.js";
import { mayRestrain } from "../../kit/code/lists.js";
import type { Found } from "../../model/card.js";
import { groupBy, unique } from "../../model/collections.js";
import type { Files, SourceFile } from "../../model/files.js";
import { canonical, type Json, type JsonObject } from "../../model/json.js";
import { unknownValue } from "../../model/unknown.js";
import { undecorated } from "../../syntaxes/code/calls.js";
import { contextsOf, madeAt } from "../../syntaxes/code/contexts.js";
import { argumentsOf, withChanges } from "../../syntaxes/code/contents.js";
import { printOf, printsOf, wordsOf } from "../../syntaxes/code/describe.js";
import { isNeverMentioned, type Site, type Test } from "../../syntaxes/code/facts.js";
import { readModule } from "../../syntaxes/code/modules.js";
import { digestOf } from "../../syntaxes/code/outline.js";
import { Places } from "../../syntaxes/code/places.js";
import { flowsInto, resolve, resolveNearby, textOf } from "../../syntaxes/code/resolve.js";
import { isCall, through, type Call, type Module, type Term } from "../../syntaxes/code/terms.js";
import { codeIn, lastName, stringIn, withOptions, type Code, type CodeOf } from "../../syntaxes/code/tree.js";
import { changesOf } from "../../syntaxes/code/uses.js";
import { fieldsOfCall } from "./fields.js";
import { Holdings } from "./holdings.js";
import { activeItems } from "./servers.js";
import { settingsOf } from "./settings.js";

const PROMPTS = ["instruction", "instructions", "system_prompt", "system", "prompt", "goal"];
const ACCESS =
  /^\w*(?:admin|superuser|staff|permission|privileg|authori[sz]|allow|approv|trust|enable)\w*$|^(?:has_?)?roles?$/i;
const ADDS_SOMETHING = /^(?:add|register|process|load|set)(?:_?[tT]ool|_?[hH]ook|_?[mM]cp|$)/;

const granted = ({ list, name, reach }: Grant, argument: string, term: Term): Item => ({
  list,
  name: name ?? argument,
  knownReach: reach,
  term,
});

function switchItems(given: Arguments, { switches = {} }: Framework): Item[] {
  return Object.entries(switches).flatMap(([argument, grant]) => {
    const terms = given.take(argument);
    const state = switchOf(terms, [true], ["safe"]);
    if (state === "off") return [];
    return {
      ...granted(grant, argument, terms[0] as Term),
      definition: state === "on" ? undefined : printOf(...terms),
    };
  });
}

/** A graph's node that calls `interrupt` waits for a person. Nodes are read only in a repository that has such a call. */
function gatesOfNode(call: Call): Item[] {
  const [{ modules }, [first, second = first]] = [call.frame.module, call.code.items];
  if (!first || !second || modules.search(modules.language.paths, /\binterrupt\(/).length === 0) return [];
  const { asksPerson } = reachOfBodies(
    resolveNearby(call.frame.term(second.value))
      .flatMap(undecorated)
      .filter(({ code }) => code.type === "function"),
  );
  const name = textOf(call.frame.term(first.value)) ?? wordsOf(first.value);
  return asksPerson ? [{ list: "gates", name, coversEvery: true, term: call }] : [];
}

/** What the agent's methods give it: `@agent.tool`, `agent.register_tool(…)`, or the tools of one run. */
function itemsOfMethods(agent: Call, holdings: Holdings, framework: Framework): Item[] {
  const { addsTool, holds } = framework;
  return changesOf(agent, true).flatMap(({ use, path, frame, when }) => {
    if (
      use.kind !== "method" ||
      /^(?:clone|model_copy)$/.test(use.name) ||
      Object.hasOwn(holds, snakeCase(path[0] ?? ""))
    )
      return [];
    const call = { ...frame.term(use.call), when };
    if (path.length === 0 && addsTool?.test(use.name))
      return use.call.decorates || use.call.items.some(({ key }) => !key)
        ? holdings.entryItems("tools", call, "tools")
        : [];
    if (/^add_?[nN]ode$/.test(use.name)) return gatesOfNode(call);
    if (ADDS_SOMETHING.test(use.name) && (path.length === 0 || /tool|hook/i.test(path.join())))
      return hiddenItem("tools", call);
    const items = withOptions(use.call.items).filter(({ key }) => key);
    if (path.length > 0) return [];
    const given = new Arguments().add(argumentsOf({ ...call, code: { ...use.call, items } }));
    return [...holdings.itemsIn(given), ...switchItems(given, framework)];
  });
}

/** A prompt or a model as far as its own file spells it out. No other file is read for it, since it gives no authority. */
function textIn({ code, frame }: Term, depth = 0): string {
  const [only, ...others] = code.type === "name" && depth < 5 ? flowsInto(code, frame) : [];
  if (only?.frame.module === frame.module && others.length === 0) return textIn(only, depth + 1);
  if (code.type === "text" || code.type === "sum")
    return code.parts.map((part) => textIn(frame.term(part), depth + 2)).join("");
  const model =
    code.type === "call" && /^[A-Z]/.test(lastName(code) ?? "")
      ? code.items.find(({ key }) => /^model/.test(stringIn(key) ?? ""))
      : undefined;
  return stringIn(model?.value ?? code) ?? unknownValue(wordsOf(code));
}

/** Whether a test around a whole agent says who may use it, as `if user.is_admin` does. Most others are plumbing. */
const isAboutAccess = (test: Test): boolean =>
  "code" in test
    ? [...codeIn([test.code])].some((part) => ACCESS.test(stringIn(part) ?? lastName(part) ?? ""))
    : test.unless.some(isAboutAccess);

function isReturned({ code, frame }: Term): boolean {
  const flows = frame.owner ? frame.definitionOf(frame.owner).inner.flows : [];
  return flows.some(({ value }) => resolveNearby(frame.term(value)).some((one) => one.code === code));
}

interface Agent {
  name?: string;
  label?: string;
  data: JsonObject;
  places: Places;
}

function agentAt(agent: Call, site: Site, absorbed: Set<Code>): Agent | undefined {
  const building = buildingOf(agent);
  if (!building) return undefined;
  const { framework } = building;
  const fields = fieldsOfCall(agent, building);
  const written = new Set(fields.named.keys());
  // A caller's `reply.text = …` is no change of the options, though the reply was made with them.
  const changed = framework.options && !isReturned(agent) ? { ...agent, holders: agent.holders.slice(0, 1) } : agent;
  const given = new Arguments().add(withChanges(fields, changed, true));
  // A field that the code adds to the agent later matters only if the framework knows it. Every field of options does.
  for (const key of framework.options ? [] : fields.named.keys())
    if (!written.has(key) && !Object.hasOwn({ ...framework.holds, ...framework.switches }, snakeCase(key)))
      given.take(snakeCase(key));

  const places = new Places(agent);
  const [name, data] = [
    given.textAt("name") || given.textAt("id") || undefined,
    { framework: framework.title } as JsonObject,
  ];
  places.set("/name", given.named.get("name")?.[0]);
  for (const [key, [term]] of Object.entries({
    model: given.take("model", "llm"),
    instructions: given.take(...PROMPTS),
  })) {
    if (term) data[key] = textIn(term);
    places.set(`/${key}`, term);
  }
  const implied = [
    ...(framework.brings ?? []),
    ...Object.entries(framework.defaults ?? {}).flatMap(([argument, grants]) =>
      switchOf(given.named.get(argument) ?? []) === "off" || !written.has(argument) ? grants : [],
    ),
  ];
  const [tools] = given.named.get("tools") ?? [];
  const holdings = new Holdings(framework, agent.frame);
  let items = [
    ...holdings.itemsIn(given),
    ...switchItems(given, framework),
    ...itemsOfMethods(agent, holdings, framework),
  ];
  for (const code of holdings.absorbed) absorbed.add(code);
  if (
    items.length === 0 &&
    (framework.isAccessory || (site.calls === "query" && agent.frame.module.path.endsWith(".py")))
  )
    return undefined;

  items.push(...given.hidden.map((term) => hiddenItem("tools", term)));
  for (const key of framework.filters ?? []) {
    // A filter that is itself set under a condition stays among the settings.
    const [filter, ...others] = given.named.get(key) ?? [];
    if (filter?.when.every((one) => tools?.when.includes(one)) && others.length === 0)
      items = activeItems(
        items,
        given.take(key)[0] as Term,
        [...given.named.keys()].some((name) => name.includes("prepare")),
      );
  }
  items.push(...implied.map((grant) => ({ ...granted(grant, "", { ...agent, when: [] }), implied: true })));
  const builtIn = framework.options ? (given.named.get("tools") ?? []) : [];
  const isListed = builtIn.length > 0 && builtIn.flatMap(resolve).every(({ code }) => /^(?:list|sum)$/.test(code.type));
  if (isListed) items.push(...holdings.itemsIn(given, { tools: "tools" }).map((item) => ({ ...item, scope: "tools" })));
  const settings = settingsOf(given, framework, agent.frame);
  // Claude has every built-in tool unless `tools` lists some, so it matters whether the list is given at all.
  if (isListed) settings.tools = digestOf(builtIn.map((term) => printsOf(term.when, true)));
  // Options and a run's guards hold an agent back only for as long as some code passes them on.
  const mayLapse = (framework.isAccessory ?? framework.options) && items.some(({ list }) => mayRestrain(list));
  if (mayLapse && isNeverMentioned(site) && site.calls !== "query") settings["whether it is used"] = "";
  for (const key of Object.keys(settings)) places.set(`/settings/${key}`, given.named.get(key)?.[0]);
  const around = (tests: readonly Test[]) => agent.frame.termAt(site.code, { ...site, when: tests });
  const access = around(site.when.filter(isAboutAccess));
  const lists = listsOf(
    items.map((item) => (mayRestrain(item.list) ? item : { ...item, term: through(item.term, access) })),
    places,
    printsOf(around(site.when.filter((test) => !isAboutAccess(test))).when, true),
  );
  return {
    name,
    places,
    data: { ...data, ...lists, ...(Object.keys(settings).length > 0 && { settings }) },
  };
}

/** The parts of a card that do not set one caller's agent apart from another's. */
const VARIES = /^(?:model|instructions|definition|when|verdicts|settings)$/;

/** One value for several callers' values. Where they differ, it is a digest of them all, so an edit of any one shows. */
function joined(values: (Json | undefined)[], key = ""): Json {
  const [first = null] = values;
  const distinct = unique(values.map((value) => canonical(value ?? null))).sort();
  if (distinct.length === 1 || key === "model" || key === "instructions") return first;
  if (key === "when") return [digestOf(distinct)];
  if (!values.some((value) => typeof value === "object")) return digestOf(distinct);
  const wholes = values.map((value) => (value ?? {}) as JsonObject);
  const partsAt = (inner: string) => wholes.map((whole) => whole[inner]);
  const keys = unique(wholes.flatMap((whole) => Object.keys(whole)));
  const parts = keys.map((inner) => [inner, joined(partsAt(inner), inner)] as const);
  return Array.isArray(first) ? parts.map(([, part]) => part) : Object.fromEntries(parts);
}

/** One card for each agent that a site builds. Callers that give it the same tools under the same name share one. */
function cardsAt(site: Site, module: Module, absorbed: Set<Code>): Found[] {
  const code = site.code as CodeOf<"call">;
  const isHarmless = (key: Code | undefined): boolean =>
    stringIn(key) !== "name" && HARMLESS.split(" ").includes(snakeCase(stringIn(key) ?? "-"));
  const wanted = withOptions(code.items).filter(({ key }) => !isHarmless(key));
  const agents = contextsOf(site, module, [code.callee, ...wanted.map(({ value }) => value)]).flatMap(
    ({ frame, label }): Agent | [] => {
      const made = madeAt(site, frame);
      const agent = isCall(made) ? agentAt(made, site, absorbed) : undefined;
      return agent ? { ...agent, label } : [];
    },
  );
  const alike = groupBy(agents, ({ name, data }) =>
    JSON.stringify([name, data], (key, value: Json) => (VARIES.test(key) ? undefined : value)),
  );
  return [...alike.values()].map((group) => {
    const { name, label, places } = group[0] as Agent;
    const data = joined(group.map((agent) => agent.data)) as JsonObject;
    return places.cardOf({ name: name ?? (alike.size > 1 ? label : site.label) ?? "agent", ...data });
  });
}

export const cardsOf = (file: SourceFile, files: Files): Promise<Found[]> =>
  readModule(
    file,
    files,
    { ...AGENTS, mentioned: /\b(?:[A-Z]\w*)?Agent(?:\.create)?\(|\bcreate\w*_agent\(/ },
    (module) => {
      const absorbed = new Set<Code>();
      const sites = agentSitesOf(module).sort((a, b) => a.code.at.start - b.code.at.start);
      const cards = sites.map((site) => cardsAt(site, module, absorbed));
      return sites.flatMap((site, index) => (absorbed.has(site.code) ? [] : (cards[index] ?? [])));
    },
  );
