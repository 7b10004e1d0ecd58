import { switchOf } from "../../kit/code/arguments.js";
import { agentSitesOf } from "../../kit/code/builders.js";
import { AGENTS, PACKAGES } from "../../kit/code/frameworks.js";
import { listsOf, type Item } from "../../kit/code/items.js";
import { isFrameworks, itemsOfTool } from "../../kit/code/tools.js";
import { toolsOf } from "../../kit/code/tool-layers.js";
import type { Tool } from "../../kit/code/tool-shapes.js";
import type { Found } from "../../model/card.js";
import { groupBy, unique } from "../../model/collections.js";
import type { JsonObject } from "../../model/json.js";
import type { Files, SourceFile } from "../../model/files.js";
import { printOfPredicate, printsOf } from "../../syntaxes/code/describe.js";
import { anyOf } from "../../syntaxes/code/language.js";
import { readModule } from "../../syntaxes/code/modules.js";
import { Places } from "../../syntaxes/code/places.js";
import { resolveNearby, textOf } from "../../syntaxes/code/resolve.js";
import type { Module, Term } from "../../syntaxes/code/terms.js";
import { childrenOf, codeIn, lastName, stringIn, type Code } from "../../syntaxes/code/tree.js";
import { NOT_THE_PRODUCT } from "../../syntaxes/languages.js";
import { approvalsOfMakers, definitionsIn, isBorrowed } from "./definitions.js";
import { DEFINES_TOOL } from "./signs.js";
import { namedListsIn, type NamedList } from "./named-lists.js";
import { keyOfTool } from "./index.js";
import { withBody } from "./dispatch.js";
import { mountsIn, registrationsIn, removalsIn } from "./registrations.js";

/** Claude's built-in tools whose names mean nothing else. */
const BUILT_IN = /^(?:Bash|Glob|Grep|WebFetch|WebSearch|NotebookEdit|TodoWrite|mcp__.+)(?:\(|$)/;
/** The `type` of a tool that a provider runs itself, as in `{"type": "mcp", …}`. */
const HOSTED = /^(?:mcp|shell|(?:web|file)_search\w*|code_(?:interpreter|execution)\w*|computer_\w+|bash_\d+)$/;
/** A class that offers its methods as tools, by listing them. */
const TOOLKIT = /^class \w+\(\w*Tool(?:kit|set)\)/m;
/** A text with a space is no tool's name, unless it is one of Claude's rules such as `Bash(git log)`. */
const SENTENCE = /^[^(]*\s/;
/** The lists in these folders pick tools for a trial, as those in tests do. */
const TRIAL = /(?:^|\/)(?:evals?|benchmarks?)\//;
const SCRIPT = /(?:^|\/)scripts\//;

/** What stands before a tool's name where it is defined: `name="`, `tool("`, `add_tool(`, or a decorator and `def`. */
const BEFORE_NAME =
  /(?:[nN]ame|NAME)["']?(?:: str)? ?[:=] ?["']|(?:[tT]ool|from_function)\(\s{0,20}["']?|@[\w.]{0,60}tool[^]{0,1000}def /;

/** Whether one of these names is that of a tool that the repository defines. The text alone decides, to spare parsing. */
function namesATool(names: string[], { modules }: Module): boolean {
  const plain = names.filter((name) => /^[\w-]{1,64}$/.test(name)).slice(0, 100);
  if (plain.length === 0) return false;
  const name = anyOf(plain);
  const defining = new RegExp(`${name}(?![\\w-])(?:(?<=(?:${BEFORE_NAME.source})${name})| = \\w{0,30}[tT]ool\\()`);
  return modules.search(modules.language.paths, DEFINES_TOOL, defining).some((path) => !NOT_THE_PRODUCT.test(path));
}

const isLoopItem = (code: Code | undefined): boolean =>
  code?.type === "name" && code.binding?.flows[0]?.value.type === "each";

/** `convert(tool)`, `tool.name` and `name.strip()` in a loop stand for tools that are listed elsewhere. */
function isDerived({ code, frame }: Term): boolean {
  const [source, first] = code.type === "call" || code.type === "member" ? childrenOf(code) : [];
  if (source?.type === "member" && isDerived(frame.term(source))) return true;
  const item = [source, first].find(isLoopItem);
  return (
    item !== undefined && (code.type === "member" || resolveNearby(frame.term(item)).every(({ hidden }) => hidden))
  );
}

/** `tools.find((tool) => tool.name === "pay")` stands for the name that it seeks. */
function sought(entry: Term): Term {
  const inside = entry.code.type === "call" && lastName(entry.code) === "find" ? [...codeIn([entry.code])] : [];
  const [name, other] = inside.flatMap((code) => (code.type === "other" ? childrenOf(code).filter(stringIn) : []));
  return name && !other ? { ...entry, code: name } : entry;
}

/** The items of a list, if at least one of them is sure to be a tool. */
function itemsOfList(
  { scope, restrains, mayRestrain, entries }: NamedList,
  module: Module,
  hasFramework: boolean,
): Item[] {
  // A build script that goes through the product's tools, as to write their manual, gives them to no agent.
  if (SCRIPT.test(module.path) && entries.every((entry) => entry.frame.module !== module || isDerived(entry)))
    return [];
  const tools = entries.flatMap((entry) =>
    entry.hidden || isDerived(entry) ? [] : toolsOf(sought(entry), module.frame),
  );
  const isText = ({ core }: Tool): boolean => core.code.type === "literal";
  const keyOf = ({ core }: Tool): string | undefined =>
    (core.written?.code.type === "literal" ? core.key : undefined) ?? textOf(core);
  const isSure = (tool: Tool): boolean =>
    tool.isDefined ||
    isFrameworks(tool.core) ||
    BUILT_IN.test(keyOf(tool) ?? "") ||
    HOSTED.test(tool.given.textAt("type") ?? "") ||
    (hasFramework && /^(?:function|import)$/.test(tool.core.code.type));
  if (
    !tools.some(isSure) &&
    !namesATool(
      tools.flatMap((tool) => keyOf(tool) ?? []),
      module,
    )
  )
    return [];
  return tools
    .filter(
      (tool) =>
        !tool.isAgent && !isBorrowed(tool) && !(isText(tool) && !restrains && SENTENCE.test(textOf(tool.core) ?? "")),
    )
    .flatMap((tool) =>
      itemsOfTool(
        withBody(tool, module),
        restrains ? "guards" : "tools",
        module.frame,
        /^[\w.:*() -]{1,80}$/.test(keyOf(tool) ?? "") ? keyOf(tool) : undefined,
      ),
    )
    .filter(({ hidden }) => !hidden)
    .map((item) => ({
      ...item,
      scope: item.scope ?? (item.list === "gates" ? undefined : scope),
      mayRestrain: (mayRestrain && item.list === "tools" && item.term.code.type === "literal") || undefined,
    }));
}

/** The digests of each tool's arguments. They are kept apart from the tools, so that one edit of them all is one change. */
function settingsOf(items: Item[]): JsonObject {
  const byTool = groupBy(
    items.filter(({ list }) => list === "tools"),
    keyOfTool,
  );
  return Object.fromEntries(
    [...byTool].map(([key, alike]) => {
      // Where a name has several definitions, it also matters which of them applies when.
      const differ = alike.some(({ definition }) => definition !== alike[0]?.definition);
      const prints = alike.map(({ definition = "", term }) => definition + (differ ? printsOf(term.when).join() : ""));
      // A second definition of a name, as on another server, is a change too.
      const copies = unique(alike.flatMap(({ term, home }) => (home === undefined ? [] : term.code))).map(
        (_, index) => `#${index}`,
      );
      return [key, [...unique(prints).sort(), ...copies.slice(1)]];
    }),
  );
}

export const cardsOf = (file: SourceFile, files: Files): Promise<Found[]> =>
  readModule(file, files, { ...AGENTS, mostImports: 3, mentioned: /^\s*@[\w.]*tool\b|\bregisterTool\(/m }, (module) => {
    // Whatever a list takes from further away has a card of its own.
    module.modules.staysNear = true;
    const hasFramework = module.modules.language.imports(file.text, PACKAGES) || TOOLKIT.test(file.text);
    const listed = (TRIAL.test(file.path) ? [] : namedListsIn(module)).flatMap((list) =>
      itemsOfList(list, module, hasFramework),
    );
    // `FunctionTool(find)` beside an agent is only that agent's way to take a function.
    const hasAgent = agentSitesOf(module).length > 0;
    const definitions = definitionsIn(module, hasAgent);
    const defined = definitions.flatMap((tool) => itemsOfTool(withBody(tool, module), "tools", module.frame));
    // A tool that the file defines and lists is one gain, under its list.
    const names = new Set(listed.flatMap(({ list, name }) => (list === "tools" ? name : [])));
    const items = [
      ...listed,
      ...defined.filter(({ list, name }) => list !== "tools" || !names.has(name)),
      ...mountsIn(module),
      ...removalsIn(module),
      ...approvalsOfMakers(module)
        .filter(({ term }) => switchOf([term]) !== "off")
        .map(({ term, maker }): Item => ({
          list: "guards",
          name: `approval in ${maker}`,
          term,
          definition: printOfPredicate([term]),
        })),
    ];
    const [first] = items;
    const places = new Places(first?.term.frame.module === module ? first.term : module.frame.term(module.facts.code));
    const registrations = registrationsIn(module, places);
    const lists = listsOf(
      items.map((item) => (item.list === "tools" ? { ...item, definition: undefined } : item)),
      places,
    );
    const data = {
      ...lists,
      ...(lists.tools && { settings: settingsOf(items) }),
      ...(Object.keys(registrations).length > 0 && { registrations }),
    };
    return Object.keys(data).length > 0 ? [places.cardOf(data)] : [];
  });
