import { snakeCase } from "../../kit/code/arguments.js";
import { isWrapper, toolsOf } from "../../kit/code/tool-layers.js";
import {
  APPROVALS,
  HANDLERS,
  isServer,
  MAKES_TOOL,
  makesTool,
  RUN_METHODS,
  SCHEMAS,
  TOOL_CLASS,
  type Tool,
} from "../../kit/code/tool-shapes.js";
import { isFrameworks, nameOf } from "../../kit/code/tools.js";
import { contextsOf, madeAt } from "../../syntaxes/code/contexts.js";
import { choicesAt, isNeverMentioned, type Site } from "../../syntaxes/code/facts.js";
import { feeding, resolve, textOf } from "../../syntaxes/code/resolve.js";
import type { Condition, Module, Term } from "../../syntaxes/code/terms.js";
import { childrenOf, codeIn, lastName, stringIn, type Code, type Item } from "../../syntaxes/code/tree.js";
import { sparedBy } from "../../syntaxes/code/contents.js";
import { changesOf } from "../../syntaxes/code/uses.js";

const keysOf = (items: Item[]): string[] => items.map(({ key }) => snakeCase(stringIn(key) ?? ""));

/** Whether a site has the look of a definition, before any name in it is followed. */
function seemsToDefine({ code, calls }: Site): boolean {
  if (code.type === "call") return makesTool(code, calls);
  if (code.type === "class") {
    const members = code.body.map((part) => (part.type === "assign" && lastName(part.target)) || "");
    const isDescribed = members.includes("description") && members.some((name) => RUN_METHODS.test(name));
    return isDescribed || [code, ...code.bases].some((one) => TOOL_CLASS.test(lastName(one) ?? ""));
  }
  const keys = keysOf(code.items);
  const inner = code.items.some(
    ({ value }, index) =>
      value.type === "dict" &&
      /^(?:tool|function|definition|declaration|spec)$/.test(keys[index] ?? "") &&
      keysOf(value.items).includes("name"),
  );
  const namesTool = keys.includes("tool") && keys.includes("name");
  return (
    inner ||
    namesTool ||
    (keys.some((key) => SCHEMAS.test(key)) && (keys.includes("name") || keys.some((key) => HANDLERS.test(key))))
  );
}

/** The expression that gives a definition its name, or else its function. */
function namingOf({ code, owner }: Site): Code[] {
  const items =
    code.type === "class"
      ? []
      : code.items.flatMap((item) =>
          item.value.type === "dict" && /^(?:tool|function|)$/.test(stringIn(item.key) ?? "") ? item.value.items : item,
        );
  const ofDecorator = code.type === "call" && code.callee.type === "call" ? code.callee.items : [];
  const named =
    [...ofDecorator, ...items].find(({ key }) => /^(?:name|id)$/.test(stringIn(key) ?? "")) ??
    ofDecorator.find(({ key }) => !key) ??
    items.find(({ value }) => !isServer(value));
  // `function makeTool(about) { return tool({ description: about }) }` is read once. Each call of it is a definition too.
  const isNameless = stringIn(named?.key) === "description" && /(?:Tool|_tool)$/.test(owner?.name ?? "");
  return named && !isNameless ? [named.value] : [];
}

/** `register(tool.name, …)` and `{ name: tool["name"], … }` pass on a tool that is defined elsewhere. */
function passesOn(code: Code): boolean {
  if (code.type === "call") return code.callee.type === "member" && code.means !== undefined;
  return code.type === "member" && /name$/i.test(stringIn(code.key) ?? "") && isFromElsewhere(code.object);
}

/** Whether a variable may hold a tool that is defined elsewhere. A constant does not, nor does `about = describePay()`. */
function isFromElsewhere(code: Code): boolean {
  if (code.type === "member") return isFromElsewhere(code.object);
  if (code.type !== "name" || /^[A-Z]/.test(code.name)) return false;
  const value = code.binding?.flows[0]?.value;
  return value?.type !== "call" || value.callee.type !== "name";
}

/** Whether a value is only what a caller or a loop hands over, perhaps inside a wrapper, as in `add(guarded(tool))`. */
function isHandedOver(naming: Code[]): boolean {
  const sourcesOf = (code: Code): Code[] => {
    if (code.type === "name")
      return (
        code.binding?.flows.flatMap(({ value }) => (value.type === "call" && value.items.length > 0 ? [] : value)) ?? []
      );
    if (code.type === "call") return [code.items[0]?.value ?? code.callee];
    return code.type === "text"
      ? code.parts
      : /^(?:member|either)$/.test(code.type)
        ? childrenOf(code).slice(0, 1)
        : [];
  };
  return [...codeIn(naming, sourcesOf)].some(({ type }) => type === "argument" || type === "each");
}

/** A tool that was handed over and has no name or code of its own here, as `{ ...tool, execute }`, is defined elsewhere. */
export const isBorrowed = (
  tool: Tool,
  naming = (tool.given.named.get("name") ?? []).map(({ code }) => code),
): boolean =>
  tool.name === undefined &&
  (isWrapper(tool) || tool.given.hidden.length > 0 || !tool.bodies.some(({ code }) => code.type === "function")) &&
  isHandedOver(naming);

/** The team's `defineTool(options)` may rework `options.name`. Each call of it is a definition in its own file. */
const isInMaker = ({ owner }: Site, naming: Set<Code>): boolean =>
  MAKES_TOOL.test(owner?.name ?? "") && [...naming].some((code) => code.type === "member" && passesOn(code));

/** The approval flags that the team's own maker sets. They hold back the tools of its callers, in any file. */
export const approvalsOfMakers = ({ facts, frame }: Module): { term: Term; maker: string }[] =>
  [...facts.sites.values()].flatMap((site) =>
    site.code.type !== "class" && MAKES_TOOL.test(site.owner?.name ?? "") && isHandedOver(namingOf(site))
      ? site.code.items
          .filter(({ key }) => APPROVALS.test(snakeCase(stringIn(key) ?? "")))
          .map((item) => ({ term: frame.of(site.owner).term(item.value), maker: site.owner?.name ?? "" }))
      : [],
  );

/** In `for (const one of [{ name, run }]) server.tool(one.name, …)`, only the loop shows that the objects are tools. */
const loopsOverPlainObjects = ({ round }: Site, { facts }: Module): boolean =>
  [...feeding(round ? [round] : [])].some(
    (code) =>
      code.type === "dict" && keysOf(code.items).includes("name") && !seemsToDefine(facts.sites.get(code) as Site),
  );

/** `server.tool(…).disable()` holds a tool back for as long as that call stays. */
const unlessDisabled = (tool: Term): Condition[] =>
  changesOf(tool, false)
    .filter(({ use }) => use.kind === "method" && /^(?:disable|remove)$/.test(use.name))
    .flatMap(sparedBy);

/** A framework's `tool(…)` registers nothing, so one in a variable that nothing uses or exports reaches no agent. */
const isUnused = (site: Site, module: Module): boolean =>
  site.code.type === "call" &&
  site.code.callee.type === "name" &&
  isNeverMentioned(site) &&
  !site.made.uses.some((use) => use.owner ?? (use.kind === "alias" && use.to.isExported)) &&
  isFrameworks(module.frame.term(site.code));

const isDecorator = ({ code }: Site): boolean => code.type === "call" && code.decorates === true;

/** `FunctionTool(find)` only wraps a function that is defined elsewhere. */
const isAdapter = ({ code }: Site): boolean =>
  code.type === "call" &&
  !code.decorates &&
  /^(?:name|member)$/.test(code.items[0]?.value.type ?? "") &&
  !keysOf(code.items).includes("name") &&
  !/^(?:add|register)|^tool$/.test(lastName(code) ?? "");

/** The code inside a definition, apart from the classes, lists and named functions that may hold other tools. */
const partsOf = (whole: Code): Set<Code> =>
  codeIn([whole], (code) =>
    /^(?:class|list)$/.test(code.type) || (code.type === "function" && code.name) ? [] : childrenOf(code),
  );

/** The tools that a file defines, each found by its shape alone. */
export function definitionsIn(module: Module, withoutAdapters = false): Tool[] {
  // The outermost site comes first, also among the decorators of one function, which share a place.
  const sites = [...module.facts.sites.values()]
    .filter(seemsToDefine)
    .reverse()
    .sort((a, b) => b.code.at.end - a.code.at.end || Number(isDecorator(b)) - Number(isDecorator(a)));
  const taken = new Set<Code>();
  const found = sites.flatMap((site) => {
    if (taken.has(site.code)) return [];
    const naming = namingOf(site);
    const isConstant = (code: Code) =>
      lastName(code) !== "name" && textOf(module.frame.termAt(code, site)) !== undefined;
    const isPassedOn =
      naming.some((code) => passesOn(code) && !isConstant(code)) && !loopsOverPlainObjects(site, module);
    const values =
      isPassedOn || (withoutAdapters && isAdapter(site)) || isUnused(site, module)
        ? []
        : contextsOf(site, module, naming, isInMaker).map(({ frame }) => {
            const made = madeAt(site, frame);
            return { ...made, when: [...frame.termAt(site.code, choicesAt(site)).when, ...unlessDisabled(made)] };
          });
    const tools = values.flatMap((value) => {
      const direct = toolsOf(value, value.frame).filter(
        (tool) => tool.isDefined && nameOf(tool) !== undefined && !isBorrowed(tool, naming),
      );
      if (site.code.type !== "call" || direct.some(({ name }) => name !== undefined)) return direct;
      // The team's own maker may put the tool together, as in `makeTool("pay")` or `makePayTool(describe)`.
      const made = resolve(value)
        .filter(({ code, frame }) => code !== value.code && frame.module === module)
        .flatMap((one) => toolsOf(one, value.frame).filter((tool) => tool.isDefined && tool.name !== undefined));
      return made.length > 0 ? made : direct;
    });
    // The object inside `tool({ … })` is that same tool.
    if (tools.length > 0 || values.length === 0) for (const code of partsOf(site.code)) taken.add(code);
    // So is the `core` that `{ name: "pay", tool: core }` gives a name.
    if (site.code.type === "dict") for (const { core } of tools) for (const code of partsOf(core.code)) taken.add(code);
    return tools.toReversed();
  });
  return found.toReversed();
}
