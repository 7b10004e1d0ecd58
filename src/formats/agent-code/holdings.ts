import { Arguments, switchOf } from "../../kit/code/arguments.js";
import { buildingOf } from "../../kit/code/builders.js";
import { EXTENSIONS, HARMLESS, HARMLESS_UNLESS, type Framework, type Holding } from "../../kit/code/frameworks.js";
import { hiddenItem, type Item } from "../../kit/code/items.js";
import { isFrameworks, itemsOfTool, nameOf } from "../../kit/code/tools.js";
import { toolsOf } from "../../kit/code/tool-layers.js";
import type { Tool } from "../../kit/code/tool-shapes.js";
import { withoutCredentials } from "../../text/credentials.js";
import { lineageOf, returnedBy } from "../../syntaxes/code/calls.js";
import { entriesOf, isRecord } from "../../syntaxes/code/contents.js";
import { printOf, printOfPredicate } from "../../syntaxes/code/describe.js";
import { digestOf } from "../../syntaxes/code/outline.js";
import { feeding, memberOf, resolve, resolveNearby, textOf } from "../../syntaxes/code/resolve.js";
import { isCall, isNothing, through, type Call, type Frame, type Term } from "../../syntaxes/code/terms.js";
import { lastName, literal, stringIn, type Code } from "../../syntaxes/code/tree.js";
import { changesOf } from "../../syntaxes/code/uses.js";
import { SERVER_NAME, Servers, serversBehind } from "./servers.js";
import { verdictsOf } from "./verdicts.js";

/** Middleware or a hook with such a name is there to refuse calls, so its body counts as a guard's does. */
const RESTRAINING_NAME = /guard|approv|permi|polic|confirm|consent|block|deny|safe|secur|gate|auth|moderat/i;

/** The calls whose tools are all in the source, though they are given as one server or node. */
const BUNDLES = /^(?:FunctionToolset|ToolNode|createSdkMcpServer|create_sdk_mcp_server)$/;

/** Pydantic AI's methods that put a restraint around each tool of a set. */
const WRAPS_TOOLSET = /^(?:approval_required|filtered|prepared)$/;

/** A text such as `f"mcp__shop__{name}"` once for each value of its parts. */
function spellingsOf(term: Term): Term[] {
  const { code, frame } = term;
  if (code.type !== "text" || term.hidden) return [term];
  const varying = code.parts.find((part) => textOf(frame.term(part)) === undefined);
  const values = varying ? resolveNearby(frame.term(varying)) : [];
  if (values.length === 0 || values.some((value) => value.hidden || textOf(value) === undefined)) return [term];
  return values.map((value) => {
    const parts = code.parts.map((part) => (part === varying ? literal(textOf(value) ?? "", part.at) : part));
    return through({ ...term, code: { ...code, parts } }, { when: value.when });
  });
}

/** Whether an argument that is listed as harmless holds a key or a value that is not: see `HARMLESS_UNLESS`. */
const isException = (argument: string, terms: Term[] = []): boolean =>
  Object.hasOwn(HARMLESS_UNLESS, argument) &&
  [...feeding(terms.flatMap(resolveNearby).map(({ code }) => code))].some((part) =>
    HARMLESS_UNLESS[argument]?.test(stringIn(part) ?? ""),
  );

/** Reads the arguments of one agent into the items of its card. */
export class Holdings {
  /** The calls that this agent's card accounts for, and that need none of their own. */
  readonly absorbed = new Set<Code>();
  private readonly servers: Servers;
  private readonly harmless: string[];

  constructor(
    private readonly framework: Framework,
    private readonly site: Frame,
  ) {
    this.harmless = `${HARMLESS} ${framework.harmless}`.split(" ");
    this.servers = new Servers(framework.emptyFilterAllowsAll?.includes(site.module.modules.language.name) ?? false);
  }

  /** Takes out every argument that grants or restrains, and those that are harmless. */
  itemsIn(given: Arguments, holds = this.framework.holds): Item[] {
    const items = Object.entries(holds).flatMap(([argument, holding]) =>
      given.take(argument).flatMap((term) => this.itemsOf(holding, term, argument)),
    );
    given.take(...this.harmless.filter((name) => !isException(name, given.named.get(name))));
    return items;
  }

  private itemsOf(holding: Holding, term: Term, argument: string): Item[] {
    if (holding === "mode" || holding === "limit")
      return resolve(term).flatMap((value): Item | [] => {
        const known = value.code.type === "literal" ? value.code.value : undefined;
        if (isNothing(value)) return [];
        if (holding === "limit" && typeof known === "number")
          return { list: "limits", name: argument, value: known, term: value };
        const isMode =
          holding === "mode" && /^(?:plan|dontAsk|default|acceptEdits|auto|bypassPermissions)$/.test(String(known));
        return isMode
          ? { list: "modes", name: String(known), term: value }
          : hiddenItem(holding === "mode" ? "modes" : "limits", value);
      });
    return this.entriesIn(holding, term)
      .flatMap(spellingsOf)
      .flatMap((entry) => {
        if (holding === "subagents") return this.subagentItems(entry);
        if (holding !== "rules" && holding !== "bans" && holding !== "gates")
          return this.entryItems(holding, entry, argument);
        const list = ({ rules: "tools", bans: "guards", gates: "gates" } as const)[holding];
        const name = holding === "gates" ? (entry.key ?? textOf(entry)) : textOf(entry);
        if (name === undefined || entry.hidden) return hiddenItem(list, entry);
        if (holding !== "gates")
          return {
            list,
            name: withoutCredentials(name),
            rule: true,
            term: entry,
            definition: withoutCredentials(name) === name ? undefined : digestOf(name),
          };
        const definition =
          entry.key === undefined || switchOf([{ ...entry, when: [] }]) === "on"
            ? undefined
            : printOfPredicate([entry]);
        return { list, name, definition, coversEvery: true, term: entry };
      });
  }

  /** A list may also be given as a function that returns it, and a list of guards as a single one. */
  private entriesIn(holding: Holding, term: Term): Term[] {
    const takesOne = holding === "guards" || holding === "extensions";
    return resolve(term).flatMap((value) => {
      const isCollection = /^(?:list|sum|dict|module)$/.test(value.code.type);
      if (isNothing(value) || isCollection) return entriesOf(value);
      if (takesOne ? value.code.type !== "argument" : BUNDLES.test(lastName(value.code) ?? "")) return value;
      const results = value.code.type === "function" ? returnedBy(value) : [];
      return (results.length > 0 ? results.map((result) => through(result, { when: value.when })) : [value]).flatMap(
        (one) => entriesOf(one),
      );
    });
  }

  entryItems(holding: "tools" | "servers" | "agents" | "guards" | "extensions", entry: Term, argument: string): Item[] {
    const called = isCall(entry) && !entry.hidden ? (lastName(entry.code) ?? "") : "";
    if (BUNDLES.test(called)) return this.bundleItems(entry);
    if (isCall(entry) && WRAPS_TOOLSET.test(called) && entry.code.callee.type === "member")
      return this.wrappedItems(entry, entry.code.callee.object);
    const servers = entry.hidden && (holding === "tools" || holding === "servers") && serversBehind(entry);
    if (servers) return servers.flatMap((server) => this.entryItems("servers", server, argument));
    const key =
      entry.hidden || entry.written?.code.type !== "literal" || /^\d+$/.test(entry.key ?? "") ? undefined : entry.key;
    return toolsOf(entry, this.site).flatMap((tool) => {
      if (holding === "guards" || holding === "extensions") return this.hookItems(holding, tool, argument);
      const own = holding === "agents" ? undefined : this.toolsetItems(tool);
      if (own) return own;
      if (holding === "servers" || (holding === "tools" && isCall(tool.core) && SERVER_NAME.test(nameOf(tool) ?? "")))
        return this.servers.itemsOf(tool, key);
      if (holding === "agents") tool.given.take(...this.harmless);
      return itemsOfTool(tool, holding, this.site, key);
    });
  }

  /** A guard or an extension, with the tools and gates that it brings. */
  private hookItems(holding: "guards" | "extensions", tool: Tool, argument: string): Item[] {
    const { core, given, bodies } = tool;
    const name = nameOf(tool) ?? "";
    const effect =
      holding === "extensions" && isFrameworks(core) ? EXTENSIONS.find(([names]) => names.test(name))?.[1] : undefined;
    if (effect === "harmless") return [];
    if (Array.isArray(effect))
      return itemsOfTool(tool, "tools", this.site).map((item) => ({ ...item, knownReach: effect }));
    const list = effect ? "guards" : holding;
    const givenName = name === "createMiddleware" ? given.takeText("name") : undefined;
    const verdicts =
      list === "guards" || RESTRAINING_NAME.test(givenName ?? name) ? verdictsOf([core, ...bodies]) : undefined;
    if (core.code.type === "function" && !name)
      return [{ list, name: argument, definition: printOf(core), verdicts, term: core }];

    const read = (kind: Holding, terms: Term[]): Item[] =>
      terms.flatMap((term) => this.itemsOf(kind, through(term, { when: core.when }), argument));
    const attribute = lineageOf(core)[0]?.code.type === "class" ? memberOf(core, "tools") : undefined;
    const brought = [
      ...read("tools", attribute ?? []).filter(({ hidden }) => !hidden),
      ...read("tools", givenName ? given.take("tools") : []),
      ...read("gates", /^HumanInTheLoop/i.test(name) ? given.take("interrupt_on") : []),
    ];
    const own = itemsOfTool(tool, list, this.site, givenName);
    return [
      ...own.map((item) => ({ ...item, verdicts, definition: digestOf([argument, item.definition]) })),
      ...brought,
    ];
  }

  /** The tools of a set, each with a guard for a wrapper such as `toolset.approval_required()`. */
  private wrappedItems(wrapper: Call, toolset: Code): Item[] {
    const { code, frame, when } = wrapper;
    const definition = digestOf(code.items.map(({ value }) => printOfPredicate([frame.term(value)])));
    const guard = { list: "guards", name: lastName(code) ?? "", definition, term: { ...wrapper, when: [] } } as const;
    return resolve(through(frame.term(toolset), { when }))
      .flatMap((one) => this.entryItems("servers", one, "toolsets"))
      .flatMap((item) =>
        item.list === "tools" || item.hidden ? [item, { ...guard, scope: item.scope ?? item.name }] : item,
      );
  }

  /** The team's own tool set, whose `get_tools` says what it holds. */
  private toolsetItems({ core }: Tool): Item[] | undefined {
    const getters =
      isCall(core) && !core.hidden ? (memberOf(core, "get_tools") ?? memberOf(core, "getTools")) : undefined;
    const results = getters?.filter(({ code }) => code.type === "function").flatMap(returnedBy) ?? [];
    if (results.length === 0) return undefined;
    const settings = Arguments.of(core).rest();
    const items = results.flatMap((result) => this.itemsOf("tools", through(result, { when: core.when }), "tools"));
    return settings.length > 0
      ? [...items, { list: "servers", name: lastName(core.code) ?? "", definition: digestOf(settings), term: core }]
      : items;
  }

  private bundleItems(bundle: Term): Item[] {
    this.absorbed.add(bundle.code);
    const given = Arguments.of(bundle);
    const listed = [...given.take("tools"), ...given.positional.splice(0).filter((term) => textOf(term) === undefined)];
    const added = changesOf(bundle, false).flatMap(({ use, frame }) =>
      use.kind === "method" && /tool|function/.test(use.name) ? frame.term(use.call) : [],
    );
    given.take("name", "id", "version", "instructions", "tags", "handle_tool_errors", "messages_key", "max_retries");
    const settings = given.rest();
    return [
      ...listed.flatMap((term) => this.itemsOf("tools", through(term, { when: bundle.when }), "tools")),
      ...added.flatMap((call) => this.entryItems("tools", call, "tools")),
      ...(settings.length > 0
        ? [
            {
              list: "extensions" as const,
              name: lastName(bundle.code) ?? "",
              definition: digestOf(settings),
              term: bundle,
            },
          ]
        : []),
    ];
  }

  /** A sub-agent that is written out as an object. What it leaves out, it inherits. */
  private subagentItems(entry: Term): Item[] {
    const isWrittenOut =
      !entry.hidden &&
      (isRecord(entry) ||
        (isCall(entry) &&
          !buildingOf(entry) &&
          /^(?:(?:Compiled)?SubAgent|AgentDefinition)$/.test(lastName(entry.code) ?? "")));
    if (!isWrittenOut) return this.entryItems("agents", entry, "subagents");
    const given = Arguments.of(entry);
    const scope = entry.key ?? given.textAt("name") ?? "subagent";
    // An agent that is built elsewhere has a card of its own.
    if (
      given.named
        .get("runnable")
        ?.flatMap(resolve)
        .every((one) => isCall(one) && buildingOf(one))
    )
      given.take("runnable");
    const hasOwnTools = given.named.has("tools");
    const items = this.itemsIn(given, { tools: "tools", middleware: "extensions" });
    return [
      { list: "agents", name: scope, definition: digestOf([hasOwnTools, given.rest()]), term: entry },
      ...items.map((item) => ({ ...item, scope: item.scope ?? scope })),
    ];
  }
}
