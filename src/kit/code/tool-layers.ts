import { callOf, lineageOf, returnedBy } from "../../syntaxes/code/calls.js";
import { fieldsOf, isRecord } from "../../syntaxes/code/contents.js";
import { printOf } from "../../syntaxes/code/describe.js";
import { resolve, resolveNearby, settled, textOf } from "../../syntaxes/code/resolve.js";
import { isCall, through, type Frame, type Term } from "../../syntaxes/code/terms.js";
import { childrenOf, codeIn, lastName, stringIn, type Code } from "../../syntaxes/code/tree.js";
import { Arguments, functionsIn, snakeCase } from "./arguments.js";
import { buildingOf } from "./builders.js";
import { instanceOf } from "./tool-classes.js";
import { HARMLESS, HANDLERS, isServer, MAKES_TOOL, makesTool, SCHEMAS, type Tool } from "./tool-shapes.js";

/** These only adapt what they are given. */
const ADAPTS =
  /^(?:partial|Langchain\w*Tool|Crewai\w*Tool|from_langchain|tool_from_langchain|(?:tool_)?(?:in|out)put_guardrail|(?:In|Out)putGuardrail)$/;
const OFFERS_AGENT = /^(?:AgentTool|as_tool|asTool|(?:realtime_)?handoff)$/;
const HARMLESS_DECORATORS =
  /(?:^|_)(?:trac[eik]|span|observe|instrument|telemetry|metric|log(?!in|on|ged_in)|cache|retry|(?:error|exception)s?(?:_handl|$))|^(?:wraps|override)$/;

/** A call around a handler with one of these words, such as `withAuth(["write"], pay)`, restricts who may use the tool. */
const RESTRICTS = /auth(?!or)|authoriz|permission|guard|scope|admin|require|policy|read_only/;

/** These hold a handler only if their value is a function, since `method` may also be "POST". */
const MAYBE_HANDLERS = /^(?:method|impl|implementation|logic|action|executor)$/;

const isHarmlessDecorator = (name: string): boolean => HARMLESS_DECORATORS.test(snakeCase(name));

const WRAPPER = /^_?(?:a?sync_)?(?:wrapp|inner)/;
export const isWrapper = ({ core: { code } }: Tool): boolean =>
  code.type === "function" && WRAPPER.test(code.name ?? "");

const isDefinition = ({ code }: Term): boolean =>
  code.type === "function" || (code.type === "call" && code.decorates === true);

/** A value with all its layers taken off. `site` is the frame of the agent or the list that holds it. */
export function toolsOf(value: Term, site: Frame, outer: Partial<Tool> = {}, depth = 0): Tool[] {
  const given = new Arguments().add(outer.given ?? new Arguments());
  const tool: Tool = {
    bodies: [],
    ...outer,
    core: value,
    given,
    trail: [...(outer.trail ?? []), ...factoryArguments(value, site)],
  };
  const inside = (terms: Term[]): Tool[] =>
    terms.flatMap(resolve).flatMap((inner) =>
      toolsOf(
        {
          ...through(inner, { when: value.when }),
          key: value.key,
          written: inner.written && !inner.key ? inner.written : value.written,
        },
        site,
        tool,
        depth + 1,
      ),
    );
  const { code, frame } = value;
  if (value.hidden || depth > 12) return [tool];
  if (code.type === "function") {
    const wrapped = !code.name || WRAPPER.test(code.name) ? callOf(frame) : undefined;
    const [first] = wrapped?.code.items.map((item) => wrapped.frame.term(item.value)) ?? [];
    if (first && resolveNearby(first).every((one) => isDefinition(one) || one.code.type === "import")) {
      const wrapper = frame.owner?.name ?? "";
      if (!isHarmlessDecorator(wrapper)) tool.trail.push(wrapper);
      return inside([first]);
    }
    const made =
      code.name === undefined && tool.name === undefined
        ? returnedBy(value).filter((one) => isRecord(one) && fieldsOf(one).named.has("name"))
        : [];
    return made.length > 0 ? inside(made) : [{ ...tool, bodies: [...tool.bodies, value] }];
  }
  if (isCall(value) && buildingOf(value)) return [{ ...tool, isAgent: true }];
  const called = isCall(value) ? (lastName(code) ?? "") : "";
  // Beside `@mcp.tool()`, a decorator such as `@audited_tool("x")` makes no tool.
  const isGuessed = isDefinition(value) && !MAKES_TOOL.test(called);
  const isMaker = makesTool(code, called) && !(isGuessed && (tool.isDefined || makesTool(childrenOf(code)[1] as Code)));
  // The team's own `ToolSpec(name=…, execute=…)` is read by its arguments, as a framework's is.
  const isFilledIn = isMaker && isCall(value) && value.code.items.length > 0;
  if (!isFilledIn && lineageOf(value).some((one) => one.code.type === "class")) return [instanceOf(value, tool)];
  const wraps = isMaker || ADAPTS.test(called) || OFFERS_AGENT.test(called);
  if (!isCall(value) && !isRecord(value)) return [tool];

  const own = Arguments.of(value);
  const decorated = isCall(value) && value.code.decorates ? own.positional.shift() : undefined;
  if (isCall(value) && !wraps) {
    if (!decorated) return [{ ...tool, given: given.add(own) }];
    if (!isHarmlessDecorator(called)) tool.trail.push(called, ...own.rest());
    return inside([decorated]);
  }
  // A maker that is known only by its shape may be what restricts the tool.
  if (isMaker && !MAKES_TOOL.test(called) && !isHarmlessDecorator(called)) tool.trail.push(called);
  if (isMaker && isServer(own.positional[0]?.code)) own.positional.shift();
  const positionalName = textOf(own.positional[0], own.positional[0]?.code.type === "text" ? () => "…" : undefined);
  // In `{ method: "pay_bill", name: "Pay a bill" }`, the name is only a title.
  if (/ /.test(own.textAt("name") ?? "") && /^[a-z]+_\w+$/.test(own.textAt("method") ?? ""))
    own.named.set("name", own.take("method"));
  // The text in `@scoped_tool("admin")` or `@registry.action("Pays a bill.")` need not be a name.
  tool.name ??=
    own.takeText("name_override", "name", "id") ?? (isGuessed && called !== "register" ? undefined : positionalName);
  // The first argument of `registerTool(about.name, settings, handler)` is a name, though it cannot be worked out.
  const startsWithName =
    positionalName !== undefined ||
    (tool.name === undefined &&
      /^(?:registerTool|tool)$/.test(called) &&
      own.positional.length > 1 &&
      functionsIn(own.positional.slice(0, 1)).length === 0);
  const holdsTool = own.named.has("tool") || own.named.has("function");
  const takesFunction = [...own.named.keys()].some((key) => /^(?:fn|func|coroutine)$/.test(key));
  const subjects = [
    ...(decorated ? [decorated] : []),
    ...own.takeAll(HANDLERS),
    ...[...own.named].flatMap(([key, terms]) =>
      MAYBE_HANDLERS.test(key) && functionsIn(terms).length > 0 ? own.take(key) : [],
    ),
    ...own.take("definition", "declaration", "spec"),
    ...(tool.name === undefined && isDeclaration(settled(own.named.get("schema")?.[0])) ? own.take("schema") : []),
  ];
  if (isGuessed && tool.name === undefined && positionalName !== undefined && called !== "action")
    tool.trail.push(positionalName);
  if (OFFERS_AGENT.test(called)) tool.isAgent = true;
  if (code.type === "call" && /^as_?tool$/i.test(called) && code.callee.type === "member")
    subjects.push(frame.term(code.callee.object));
  else if (startsWithName) {
    // In `tool("pay", "Pays.", { amount }, handler)`, what stands between the name and the handler is prose or a schema.
    subjects.push(
      ...own.positional
        .splice(0)
        .slice(1)
        .filter(
          (term, index, all) =>
            functionsIn([term]).length > 0 || (!decorated && index === all.length - 1 && textOf(term) === undefined),
        ),
    );
    if (
      called === "tool" &&
      code.type === "call" &&
      ![...code.items, ...(code.callee.type === "call" ? code.callee.items : [])].some(({ key }) => key)
    )
      own.takeAll(/^(?!annotations$|read_only_hint$)/);
  } else if (subjects.length === 0) {
    // In `makeTool(schema, pay)`, the tool is the function.
    const at = isMaker ? own.positional.findIndex((term) => functionsIn([term]).length > 0) : 0;
    subjects.push(...own.positional.splice(Math.max(at, 0), 1));
  }
  tool.isDefined ||= isMaker
    ? subjects.length > 0 || [...own.named.keys()].some((key) => SCHEMAS.test(key) || key === "functions")
    : !called && isToolObject(own, subjects.length > 0, value, given);
  given.add(own);

  const records = subjects.flatMap(resolveNearby).filter((one) => isRecord(one) || (holdsTool && makesTool(one.code)));
  if (records.length > 0) tool.bodies = [...tool.bodies, ...functionsIn(subjects)];
  // An object's handler is its body, and the key that holds the handler is not the tool's name.
  const isObject =
    !decorated &&
    !tool.isAgent &&
    !(called && takesFunction) &&
    (!called || subjects.every((subject) => subject.written)) &&
    !/^(?:FunctionTool|from_function|Tool|\w+Guardrail)$/.test(called);
  if (
    records.length === 0 &&
    (subjects.length === 0 || ((tool.name !== undefined || startsWithName) && !tool.isAgent) || isObject) &&
    !decorated
  ) {
    // A library's handler goes by its name, and one inside a call, as in `caught(async () => …)`, is still a body.
    const foreign = subjects.flatMap(resolveNearby).filter((one) => /^(?:import|member)$/.test(one.code.type));
    const wrappers = subjects.filter(isCall).filter((one) => RESTRICTS.test(snakeCase(lastName(one.code) ?? "")));
    tool.trail.push(
      ...foreign.map((one) => printOf(one)),
      ...wrappers.flatMap((one) => [
        lastName(one.code) ?? "",
        ...Arguments.of(one)
          .positional.filter(isData)
          .map((term) => printOf(term)),
      ]),
    );
    return [{ ...tool, bodies: [...tool.bodies, ...functionsIn(subjects), ...subjects.filter(isCall)] }];
  }
  // After `pay.func = synced(pay.coroutine)`, the wrapper is no second tool.
  const all = inside(records.length > 0 ? records : subjects);
  return all.every(isWrapper) ? all : all.filter((one) => !isWrapper(one));
}

/** Some teams keep the name beside the input, as in `schema: { name, inputSchema }`. */
const isDeclaration = (term: Term | undefined): boolean =>
  term !== undefined && isRecord(term) && ["name", "inputSchema"].every((key) => fieldsOf(term).named.has(key));

/** A name, a description and a handler also make a command or a route, so an object needs a schema that tools have. */
function isToolObject(own: Arguments, hasHandler: boolean, { code, frame }: Term, outer: Arguments): boolean {
  const { named } = own;
  const { path, facts } = frame.module;
  const keys = [...named.keys()].filter((key) => SCHEMAS.test(key));
  // An MCP server's prompts have an `argsSchema` too, and its resources a `paramsSchema`.
  if (/(?:^|\/)(?:prompts|resources)\//.test(path) && !keys.some((key) => /^(?:input_schema|parameters)$/.test(key)))
    return false;
  if (keys.some((key) => /^(?:input|args|param\w+)_schema$/.test(key))) return true;
  const schema = settled(named.get(keys[0] ?? "")?.[0]);
  if (!schema || !named.has("description")) return false;
  const isJsonSchema = named.has("parameters") && isRecord(schema) && fieldsOf(schema).named.has("properties");
  const isCalledOne =
    [own, outer].some((one) => one.textAt("type") === "function") ||
    /tools?(?:_?(?:def|spec|decl)\w*)?$/i.test(facts.sites.get(code)?.label ?? "");
  const isAmongTools = /tool/i.test(path) || facts.bindings.some(({ name }) => /tool/i.test(name));
  return isJsonSchema || isCalledOne || (hasHandler && isAmongTools);
}

const isData = ({ code }: Term): boolean =>
  [...codeIn([code])].every(({ type }) => /^(?:literal|list|dict)$/.test(type));

/**
 * Digests of the arguments of the call that made a value, such as the 10 in `capped(10)`. A sentence, a list or a function
 * may be a mere description or other tools, so it counts only if the tool's own code reads it, as with `shell(["ls"])`.
 */
function factoryArguments({ code, frame }: Term, site: Frame): string[] {
  const call = callOf(frame);
  for (let at: Frame | undefined = site; at; at = at.origin?.frame) if (at.origin === frame.origin) return [];
  if (!call) return [];
  const read = [...codeIn([...codeIn([code])].filter(({ type }) => type === "function"))]
    .filter((name) => name.type === "name" && name.binding?.owner === frame.owner)
    .flatMap((name) => resolveNearby(frame.term(name)).map((one) => one.code));
  const isSetting = (one: Term): boolean =>
    /^(?:dict|list)$/.test(one.code.type) || /\s/.test(textOf(one) ?? "")
      ? isData(one) && read.includes(one.code)
      : isDefinition(one)
        ? read.includes(one.code)
        : !(isCall(one) && buildingOf(one));
  return call.code.items
    .filter(({ key }) => !HARMLESS.test(stringIn(key) ?? ""))
    .map(({ value }) => call.frame.term(value))
    .filter((term) => resolveNearby(term).every(isSetting))
    .map((term) => printOf(term));
}
