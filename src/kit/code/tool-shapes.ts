import { codeIn, lastName, stringIn, withOptions, type Code } from "../../syntaxes/code/tree.js";
import type { Term } from "../../syntaxes/code/terms.js";
import { snakeCase, type Arguments } from "./arguments.js";

/** What an entry of a list is, once the calls around it have been taken apart. */
export interface Tool {
  /** The innermost value: a function, an object, an import, a call that cannot be followed, or a built agent. */
  core: Term;
  /** The name that it is given, as in `tool({ name })`. */
  name?: string;
  /** The arguments of the calls that make it. */
  given: Arguments;
  /** Digests of the other calls on the way, any of which may be a restriction. */
  trail: string[];
  bodies: Term[];
  /** Its shape says that it is a tool. */
  isDefined?: boolean;
  isAgent?: boolean;
}

// The names by which tools are recognised. Those of arguments and decorators are matched in snake_case.

/** The calls and decorators that make a tool of a function or an object: the frameworks', and teams' usual names for theirs. */
export const MAKES_TOOL =
  /^(?:(?:_?(?:define|create|make|build|register|add|dynamic|function|beta|mcp|agent)\w{0,12})?(?:_?tool|Tool)(?:_plain)?|(?:LongRunning|Authenticated)?FunctionTool|(?:Dynamic)?(?:Structured)?Tool|Tool(?:Definition|Spec)|FunctionDeclaration|(?:ChatCompletion|Function)?ToolParam(?:FunctionChunk)?|from_(?:function|defaults|callable)|(?:add|kernel|ai)_function|zodFunction|register_for_llm)$/;
/** The methods that register a tool only on such an object. Web frameworks have an `@action` too. */
const REGISTERS_TOOL =
  /^(?:(?:registry|tools|controller)\.action|(?:\w*[tT]ool_?[rR]egistry|[tT]ools?|\w*Tool(?:kit|set))\.(?:register|define))$/;

export const HANDLERS =
  /^(?:func|fn|function|coroutine|execute|handler?|callback|cb|run|invoke|call|on_invoke_tool|guardrail_function|agent|tool)$/;
export const SCHEMAS =
  /^(?:(?:input|args?|params?|parameters|params_json|parameters_json|json|zod|build)_schema|parameters|schema)$/;
/** Prose, types and presentation, which give no authority. */
export const HARMLESS =
  /description|preview$|^(?:render_\w+|prompt|user_facing_name|desc|instructions?\w*|summary|title|label|display_name|_?meta|tags|keywords|category|icons?|formatter|examples?|input_examples|output_schema|strict(?:_mode|_json_schema)?|type|tool_name(?:_override)?|docstring_\w+|use_docstring_info|parse_docstring|skip_summarization|(?:max_)?retries|timeout\w*|failure_error_function|error_function|return_direct|response_format|structured_output|takes_ctx|to_model_output|defer_loading|hints|\w+_hint)$/;
export const APPROVALS = /^(?:(?:needs|requires?)_(?:approval|confirmation))$/;
export const RUN_METHODS =
  /^(?:_?a?run(?:_async)?|_?execute(?:_?[iI]mpl)?|exec|_?call|__call__|_?a?invoke|forward|handler?|apply|run_tool|createInvocation)$/;
/** The name of a class that tools inherit from. */
export const TOOL_CLASS = /Tool(?:s?Base|Handler|With\w+|\d)?$/;
/** The built-in tools of the frameworks that run whatever the model writes. */
export const RUNS_CODE =
  /^(?:(?:local_?)?shell(?:_?tool)?|code_?(?:interpreter|execution)(?:_?tool)?|built_in_code_execution|python_?repl(?:_?tool)?|computer_?tool)$/i;

/** Whether code has one of the usual names of a variable that holds an MCP server. */
export const isServer = (code: Code | undefined): boolean =>
  (code?.type === "name" || code?.type === "member") &&
  /^(?:\w*(?:mcp|Mcp|MCP)|(?:mcp_?)?[sS]erver)$/.test(lastName(code) ?? "");

/** Inside a class, `self.register(…)` goes by the class's base, as if it were `Toolkit.register(…)`. */
function isRegistration(code: Code): boolean {
  if (code.type === "call") return isRegistration(code.callee);
  if (code.type !== "member") return false;
  const names = codeIn(
    [code.object],
    (one) => (one.type === "name" && one.binding?.flows.map(({ value }) => value)) || [],
  );
  const objects = [
    code.object,
    ...[...names].flatMap((one) => (one.type === "name" && one.binding?.selfOf?.bases) || []),
  ];
  return objects.some((object) => REGISTERS_TOOL.test(`${lastName(object)}.${stringIn(code.key)}`));
}

/** Whether a call makes a tool. The team's `scopedTool(…)` or `register(…)` shows it by what it is given. */
export function makesTool(code: Code, name = lastName(code) ?? ""): boolean {
  if (code.type !== "call") return false;
  const [first, second] = code.items.map(({ value }) => value);
  // `registerPayTool(server, db)` leaves the definition to the function that it calls, unlike `addTool(server, "pay", …)`.
  if (isServer(first) && /^(?:register|add)_\w+_tool$/.test(snakeCase(name)))
    return stringIn(second) !== undefined || second?.type === "dict";
  // An MCP server's prompts and resources have a `from_function` too.
  if (MAKES_TOOL.test(name))
    return (
      code.callee.type !== "member" || !/^(?:Function)?(?:Prompt|Resource)/.test(lastName(code.callee.object) ?? "")
    );
  if (/^(?:action|register|define)$/.test(name) && isRegistration(code)) return true;
  const has = (keys: RegExp): boolean => withOptions(code.items).some(({ key }) => keys.test(stringIn(key) ?? ""));
  if (name === "register") return has(/^handler$/) && has(/^tool|^input_?[sS]chema$/);
  // The function under an MCP server's `@server.call_tool()` dispatches to all of its tools.
  if (!/\w(?:Tool|_tool)$/.test(name) || /^_?(?:call|run|exec(?:ute)?|invoke|handle|use)_?[tT]ool$/.test(name))
    return false;
  const endsInHandler =
    stringIn(first) !== undefined && code.items.length > 2 && code.items.at(-1)?.value.type === "function";
  return (
    code.decorates === true || endsInHandler || has(/^(?:execute|handler)$/) || (has(/^name$/) && has(/^(?:fn|func)$/))
  );
}
