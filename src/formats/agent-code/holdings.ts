import { Arguments, switchOf } from "../../kit/code/arguments.js";
import { buildingOf } from "../../kit/code/builders.js";
import { EXTENSIONS, HARMLESS, HARMLESS_UNLESS, type Framework, type Holding } from "../../kit/code/frameworks.js";
import { hiddenItem, type Item } from "../../kit/code/items.js";
import { isFrameworks, itemsOfTool, nameOf, toolsOf, type Tool } from "../../kit/code/tools.js";
import { withoutCredentials } from "../../text/credentials.js";
import { lineageOf, returnedBy } from "../../syntaxes/code/calls.js";
import { entriesOf, isRecord } from "../../syntaxes/code/contents.js";
import { printOf, printOfPredicate } from "../../syntaxes/code/describe.js";
import { digestOf } from "../../syntaxes/code/outline.js";
import { feeding, memberOf, resolve, resolveNearby, textOf } from "../../syntaxes/code/resolve.js";
import { isCall, isNothing, through, type Frame, type Term } from "../../syntaxes/code/terms.js";
import { lastName, stringIn, type Code } from "../../syntaxes/code/tree.js";
import { changesOf } from "../../syntaxes/code/uses.js";
import { SERVER_NAME, Servers, serversBehind } from "./servers.js";
import { verdictsOf } from "./verdicts.js";

/** Middleware or a hook with such a name is there to refuse calls, so its body counts as a guard's does. */
const RESTRAINING_NAME = /guard|approv|permi|polic|confirm|consent|block|deny|safe|secur|gate|auth|moderat/i;

/** The calls whose tools are all in the source, though they are given as one server or node. */
const BUNDLES = /^(?:FunctionToolset|ToolNode|createSdkMcpServer|create_sdk_mcp_server)$/;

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
    return this.entriesIn(holding, term).flatMap((entry) => {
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
        entry.key === undefined || switchOf([{ ...entry, when: [] }]) === "on" ? undefined : printOfPredicate([entry]);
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
    if (isCall(entry) && !entry.hidden && BUNDLES.test(lastName(entry.code) ?? "")) return this.bundleItems(entry);
    const servers = entry.hidden && (holding === "tools" || holding === "servers") && serversBehind(entry);
    if (servers) return servers.flatMap((server) => this.entryItems("servers", server, argument));
    const key =
      entry.hidden || entry.written?.code.type !== "literal" || /^\d+$/.test(entry.key ?? "") ? undefined : entry.key;
    return toolsOf(entry, this.site).flatMap((tool) => {
      const name = nameOf(tool) ?? "";
      const own = holding === "tools" || holding === "servers" ? this.toolsetItems(tool) : undefined;
      if (own) return own;
      if (holding === "servers" || (holding === "tools" && isCall(tool.core) && SERVER_NAME.test(name)))
        return this.servers.itemsOf(tool, key);
      if (holding === "agents") tool.given.take(...this.harmless);
      if (holding === "tools" || holding === "agents") return itemsOfTool(tool, holding, this.site, key);

      const effect =
        holding === "extensions" && isFrameworks(tool.core)
          ? EXTENSIONS.find(([names]) => names.test(name))?.[1]
          : undefined;
      if (effect === "harmless") return [];
      const list = Array.isArray(effect) ? "tools" : effect ? "guards" : holding;
      const isInline = tool.core.code.type === "function" && !name;
      const verdicts =
        list === "guards" || RESTRAINING_NAME.test(name) ? verdictsOf([tool.core, ...tool.bodies]) : undefined;
      if (isInline) return { list, name: argument, definition: printOf(tool.core), verdicts, term: tool.core };
      // A team's middleware gives the agent the tools in its `tools` attribute.
      const brought = lineageOf(tool.core)[0]?.code.type === "class" ? (memberOf(tool.core, "tools") ?? []) : [];
      return [
        ...itemsOfTool(tool, list, this.site).map((item) =>
          Array.isArray(effect)
            ? { ...item, knownReach: effect }
            : { ...item, verdicts, definition: digestOf([argument, item.definition]) },
        ),
        ...brought.flatMap((term) => this.itemsOf("tools", term, "tools")).filter(({ hidden }) => !hidden),
      ];
    });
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
