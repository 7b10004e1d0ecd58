import { posix } from "node:path";
import { calleesOf, lineageOf } from "../../syntaxes/code/calls.js";
import { entriesOf, isRecord } from "../../syntaxes/code/contents.js";
import { originOf, printOf, printOfPredicate } from "../../syntaxes/code/describe.js";
import { digestOf, shapeOf } from "../../syntaxes/code/outline.js";
import { resolve, textOf } from "../../syntaxes/code/resolve.js";
import { isCall, type Call, type Frame, type Term } from "../../syntaxes/code/terms.js";
import { importOf, lastName, stringIn } from "../../syntaxes/code/tree.js";
import { Arguments, switchOf } from "./arguments.js";
import { reachOfBodies } from "./body-reach.js";
import { buildingOf } from "./builders.js";
import { hiddenItem, type Item } from "./items.js";
import type { ListName } from "./lists.js";
import {
  APPROVALS,
  HARMLESS,
  MAKES_TOOL,
  makesTool,
  RUN_METHODS,
  RUNS_CODE,
  SCHEMAS,
  type Tool,
} from "./tool-shapes.js";

/** The name of an agent: the one that it is given, or else the variable or function that holds it. */
export function agentName(agent: Call): string | undefined {
  const given = Arguments.of(agent);
  const first = buildingOf(agent)?.framework.positions?.[0] === "name" ? textOf(given.positional[0]) : undefined;
  return given.textAt("name") || first || agent.frame.module.facts.sites.get(agent.code)?.label;
}

/** The variable or key that holds a definition. A default export goes by its file. */
function labelOf({ code, frame: { module } }: Term): string | undefined {
  const label = module.facts.sites.get(code)?.label;
  return label === "default" ? posix.parse(module.path).name : label;
}

/** What the source calls a tool. Undefined if it could be anything, as a parameter could. */
export function nameOf({ name, core, given, isAgent, isDefined }: Tool): string | undefined {
  const { code, hidden } = core;
  if (hidden) return undefined;
  if (isAgent && isCall(core) && buildingOf(core)) return agentName(core) ?? "agent";
  if (name !== undefined && !isAgent) return name;
  if (code.type === "literal")
    return /^(?!.*\/\/)[\w@:./-]{1,80}$/.test(stringIn(code) ?? "") ? stringIn(code) : undefined;
  if (isRecord(core))
    return (given.textAt("type") !== "function" && given.textAt("type")) || (isDefined ? labelOf(core) : undefined);
  if (isCall(core) && isDefined && makesTool(code)) return labelOf(core);
  if (isCall(core)) return calleesOf(core).map((callee) => lastName(callee.code))[0] ?? lastName(code);
  return /^(?:name|import|function|class)$/.test(code.type) || (code.type === "member" && stringIn(code.key))
    ? lastName(code)
    : undefined;
}

/** The library that a tool comes from. The team's own code has a `home` instead. */
export function libraryOf(core: Term): string | undefined {
  const [{ code, frame }] = isCall(core) ? [calleesOf(core)[0] ?? core] : [core];
  if (code.type === "member") return printOf(frame.term(code.object));
  return code.type === "import" && !MAKES_TOOL.test(lastName(code) ?? "") ? originOf(code, frame) : undefined;
}

export function isFrameworks(core: Term): boolean {
  const { code, frame } = (isCall(core) && calleesOf(core)[0]) || core;
  const imported = importOf(code);
  return (
    imported !== undefined && frame.module.modules.subject.isFramework(imported.module, undefined, frame.module.modules)
  );
}

export function gatesIn(given: Arguments, name: string, term: Term, isOnByDefault = false): Item[] {
  const terms = given.takeAll(APPROVALS);
  const state = terms.length === 0 && isOnByDefault ? "on" : switchOf(terms, [true, "always"], ["never"]);
  // Whether the agent has the tool at all is no condition of the gate.
  const gate: Item = { list: "gates", name, term: { ...(terms[0] ?? term), when: [] } };
  return state === "off" ? [] : [state === "on" ? gate : { ...gate, definition: printOfPredicate(terms) }];
}

/** Where a tool's code lies and what it is, as far as that is the team's own. */
function sourceOf({ core, bodies, isAgent }: Tool, site: Frame, isKeyed: boolean): Pick<Item, "home" | "body"> {
  const own =
    isAgent && isCall(core)
      ? [core]
      : bodies.length > 0
        ? bodies
        : lineageOf(core)
            .filter(({ code }) => code.type === "class")
            .slice(0, 1);
  // In `caught(async () => …)`, the tool lies where that call is written, and not where `caught` is.
  const first = own.find(({ frame }) => frame.module === core.frame.module) ?? own[0];
  if (!first) return {};
  const { path, facts } = first.frame.module;
  const label = isKeyed || isAgent ? (facts.sites.get(core.code)?.label ?? lastName(first.code)) : "";
  // In `registerTool("pay", about, payBill)`, the handler's name tells a swap for another function from an edit.
  const handler = first !== core && first.code.type === "function" ? (first.code.name ?? "") : "";
  const shapes = own.map(({ code }) =>
    code.type === "call"
      ? [isAgent ? "" : (lastName(code) ?? ""), ...code.items.map(({ value }) => shapeOf(value))]
      : shapeOf(code.type === "function" ? code.body : code),
  );
  return {
    home: `${path === site.module.path ? "" : path}#${label}#${RUN_METHODS.test(handler) ? "" : handler}`,
    body: digestOf(shapes),
  };
}

/** A tool with its gate and its hosts. `key` is the name that a dictionary gives it. */
export function itemsOfTool(tool: Tool, holding: ListName, site: Frame, key?: string): Item[] {
  const { core, given, trail, bodies, isAgent } = tool;
  const list = isAgent && holding === "tools" ? "agents" : holding;
  const name = key ?? nameOf(tool);
  if (name === undefined) return [hiddenItem(list, core)];
  const gates = list === "tools" || list === "agents" ? gatesIn(given, name, core) : [];
  const hints = [
    given,
    ...given
      .take("annotations")
      .flatMap(resolve)
      .map((value) => Arguments.of(value)),
  ];
  const readOnly = hints.some(({ named }) => switchOf(named.get("read_only_hint") ?? []) === "on") || undefined;
  // A server may hide the tools with such a tag from some of its users.
  const tags = (given.named.get("tags") ?? []).flatMap((list) => entriesOf(list)).map((tag) => textOf(tag) ?? "");
  trail.push(...tags.filter((tag) => /write|admin|destruct/i.test(tag)).sort());
  // To a library's tool, as in `Sql(schema="billing")`, the same words may say what it reaches.
  const isReadyMade = isCall(core) && !tool.isDefined && !isAgent;
  given.takeAll(isReadyMade ? /description|^timeout|retries$/ : HARMLESS);
  if (!isReadyMade) given.takeAll(SCHEMAS);
  const { reach, hosts, asksPerson } = reachOfBodies(list === "tools" ? bodies : []);
  if (asksPerson && gates.length === 0)
    gates.push({ list: "gates", name, definition: "in its body", term: { ...core, when: [] } });
  const inline = bodies.length === 0 && nameOf(tool) === undefined && !isRecord(core) ? printOf(core) : undefined;
  const parts =
    isAgent && isCall(core) && buildingOf(core)
      ? given.rest()
      : [libraryOf(core) ?? [], inline ?? [], ...new Set(trail), ...given.rest()].flat();
  const item: Item = {
    ...{ list, name, term: core, reach, readOnly, ...sourceOf(tool, site, key !== undefined) },
    definition: parts.length > 0 ? digestOf(parts) : undefined,
    knownReach: isFrameworks(core) && RUNS_CODE.test(nameOf(tool) ?? "") ? ["run"] : undefined,
    unnamed:
      (key === undefined &&
        tool.name === undefined &&
        tool.isDefined &&
        core.code.type !== "function" &&
        core.code.type !== "class") ||
      undefined,
  };
  return [item, ...gates, ...hosts.map((host): Item => ({ list: "hosts", ...host, scope: name }))];
}
