import type { Span } from "../../model/syntax.js";
import {
  damageIn,
  declaredIn,
  field,
  fields,
  jump,
  lowerer,
  numberAt,
  partsOf,
  raise,
  spanOf,
  textAt,
  unescaped,
} from "../code/lowering.js";
import type { Lower, Node } from "../code/lowering.js";
import { assign, block, CONSTRUCTOR, listOf, literal, member, nameAt, onlyIf, SELF, TRY, words } from "../code/tree.js";
import type { Code, Item } from "../code/tree.js";

const first = (node: Node): Code => lower(partsOf(node)[0]);
const last = (node: Node): Code => lower(partsOf(node).at(-1));
const nothing = (_: Node, at: Span): Code => block([], at);
const name = (node: Node, at: Span): Code => nameAt(node.text, at);
const of = (node: Node | undefined, key: string): Code => lower(field(node, key));
const has = (node: Node, token: string): boolean => node.children.some(({ type }) => type === token);
const unquoted = (node: Node | undefined): string => unescaped(node?.text.replace(/^["']|["']$/g, "") ?? "");
const exported = (key: string, value: Code): Code => assign(member(nameAt("exports", value.at), key, value.at), value);

const statements = (node: Node, at: Span): Code => block(partsOf(node).map(lower), at, node.type === "statement_block");

function keyOf(node: Node | undefined): Code {
  if (node?.type === "computed_property_name") return first(node);
  return node ? literal(unquoted(node), spanOf(node)) : lower(node);
}

function itemOf(node: Node, spread: Item["spread"]): Item {
  const { type } = node;
  if (type === "spread_element" || type === "rest_pattern") return { value: first(node), spread };
  if (type === "pair" || type === "pair_pattern") return { key: keyOf(field(node, "key")), value: of(node, "value") };
  if (type === "method_definition") return { key: keyOf(field(node, "name")), value: functionOf(node, spanOf(node)) };
  if (type === "object_assignment_pattern") return { key: keyOf(field(node, "left")), value: lower(node) };
  return { key: type.startsWith("shorthand") ? keyOf(node) : undefined, value: lower(node) };
}

function itemsOf(node: Node | undefined, spread: Item["spread"]): Item[] {
  const damage = damageIn(node);
  const items = partsOf(node).filter(({ isDamaged }) => !isDamaged);
  return [...items.map((item) => itemOf(item, spread)), ...(damage ? [{ value: damage, spread }] : [])];
}

const list = (node: Node, at: Span): Code => ({ type: "list", items: itemsOf(node, "list"), at });
const dict = (node: Node, at: Span): Code => ({ type: "dict", items: itemsOf(node, "dict"), at });
const either = (node: Node, at: Span): Code => ({
  type: "either",
  left: of(node, "left"),
  right: of(node, "right"),
  isDefault: field(node, "operator")?.text.startsWith("??"),
  at,
});

function parameterOf(node: Node): Item {
  const { value: left, spread } = itemOf(field(node, "pattern") ?? node, "list");
  const right = field(node, "value");
  const value: Code = right ? { type: "either", left, right: lower(right), at: left.at } : left;
  return { value, spread, declared: declaredIn(node) };
}

function functionOf(node: Node, at: Span): Code {
  const single = field(node, "parameter");
  const parameters = single ? [single] : partsOf(field(node, "parameters"));
  // A constructor's `private x` is also a field.
  const kept = parameters
    .filter((parameter) => has(parameter, "accessibility_modifier") || has(parameter, "readonly"))
    .map((parameter) => field(parameter, "pattern")?.text ?? "")
    .map((key) => assign(member(nameAt(SELF, at), key, at), nameAt(key, at)));
  const body = field(node, "body");
  const holder = /^(?:variable_declarator|public_field_definition)$/.test(node.parent?.type ?? "")
    ? node.parent
    : undefined;
  const title = field(node, "name") ?? field(holder, "name");
  return {
    type: "function",
    name: title?.text === "constructor" ? CONSTRUCTOR : title?.text,
    parameters: parameters.map(parameterOf),
    body:
      body?.type === "statement_block" ? block([...kept, lower(body)], at) : { type: "return", value: lower(body), at },
    isGetter: has(node, "get"),
    at: title ? spanOf(title) : at,
  };
}

function classOf(node: Node, at: Span): Code {
  const heritage = partsOf(partsOf(node).find(({ type }) => type === "class_heritage"));
  const body = partsOf(field(node, "body")).map((part) => {
    const key = field(part, "name")?.text ?? "";
    if (part.type === "method_definition")
      return assign(nameAt(key === "constructor" ? CONSTRUCTOR : key, at), functionOf(part, spanOf(part)));
    return field(part, "value") ? assign(nameAt(key, at), of(part, "value")) : lower(part);
  });
  return {
    type: "class",
    name: field(node, "name")?.text ?? "default",
    bases: heritage.flatMap((clause) => (clause.type === "extends_clause" ? of(clause, "value") : [])),
    body,
    at,
  };
}

const declared =
  (valueOf: (node: Node, at: Span) => Code) =>
  (node: Node, at: Span): Code =>
    assign(nameAt(field(node, "name")?.text ?? "default", at), valueOf(node, at));

function call(node: Node, at: Span): Code {
  const [callee, given] = [field(node, "function") ?? field(node, "constructor"), field(node, "arguments")];
  const [source] = partsOf(given);
  if (source?.type === "string" && (callee?.type === "import" || callee?.text === "require"))
    return { type: "import", module: unquoted(source), path: [], at };
  const items = given?.type === "template_string" ? [{ value: lower(given) }] : itemsOf(given, "list");
  const called = callee?.type === "super" ? member(lower(callee), CONSTRUCTOR, at) : lower(callee);
  return { type: "call", callee: called, items, at };
}

function imports(node: Node, at: Span): Code {
  const [clause] = partsOf(node);
  const module = unquoted(field(node, "source") ?? field(clause, "source"));
  const bind = (local: Node | undefined, path: string[]): Code[] =>
    local ? [assign(lower(local), { type: "import", module, path, at: spanOf(local) })] : [];
  if (clause?.type === "import_require_clause") return block(bind(partsOf(clause)[0], []), at);
  const bindings = partsOf(clause).flatMap((part) => {
    if (part.type === "identifier") return bind(part, ["default"]);
    if (part.type === "namespace_import") return bind(partsOf(part)[0], []);
    return partsOf(part).flatMap((item) =>
      bind(field(item, "alias") ?? field(item, "name"), [unquoted(field(item, "name"))]),
    );
  });
  return block(bindings, at);
}

function exports(node: Node, at: Span): Code {
  const [declaration, source] = [field(node, "declaration"), field(node, "source")];
  if (declaration)
    return has(node, "default")
      ? block([lower(declaration), exported("default", nameAt(field(declaration, "name")?.text ?? "default", at))], at)
      : { type: "block", body: [lower(declaration)], exports: true, at };
  if (has(node, "default")) return exported("default", of(node, "value"));
  const [clause] = partsOf(node);
  const module = unquoted(source);
  if (has(node, "=")) return assign(member(nameAt("module", at), "exports", at), lower(clause));
  if (clause?.type === "namespace_export")
    return exported(unquoted(partsOf(clause)[0]), { type: "import", module, path: [], at });
  if (clause?.type !== "export_clause") return { type: "importAll", module, at };
  const each = partsOf(clause).map((item) => {
    const own = unquoted(field(item, "name"));
    const value: Code = source ? { type: "import", module, path: [own], at } : nameAt(own, at);
    return exported(unquoted(field(item, "alias") ?? field(item, "name")), value);
  });
  return block(each, at);
}

function binary(node: Node, at: Span): Code | undefined {
  const operator = field(node, "operator")?.text;
  if (operator === "+") return { type: "sum", parts: [of(node, "left"), of(node, "right")], at };
  if (operator === "&&")
    return { type: "branch", test: of(node, "left"), arms: [of(node, "right"), literal(false, at)], at };
  return operator === "||" || operator === "??" ? either(node, at) : undefined;
}

const conditional = (node: Node, at: Span): Code => ({
  type: "branch",
  test: of(node, "condition"),
  arms: [of(node, "consequence"), of(node, "alternative")],
  at,
});

const repeat = (node: Node, at: Span): Code => {
  const body = onlyIf(of(node, "condition"), block([of(node, "body"), of(node, "increment")], at));
  return block([of(node, "initializer"), { type: "loop", over: lower(undefined), body, at }], at);
};

const leaves = (code: Code): boolean =>
  code.type === "block" ? code.body.some(leaves) : code.type === "jump" || (code.type === "return" && !code.goesOn);

const declarations = (node: Node, at: Span): Code => block(partsOf(node).map(lower), at);

export const lower: Lower = lowerer({
  program: statements,
  statement_block: statements,
  ERROR: statements,
  lexical_declaration: declarations,
  variable_declaration: declarations,
  expression_statement: declarations,
  interface_declaration: nothing,
  type_alias_declaration: nothing,
  ambient_declaration: nothing,
  empty_statement: nothing,
  parenthesized_expression: (node) => (damageIn(node) ? undefined : first(node)),
  await_expression: first,
  as_expression: first,
  satisfies_expression: first,
  non_null_expression: first,
  template_substitution: first,
  else_clause: first,
  type_assertion: last,
  instantiation_expression: first,
  identifier: name,
  shorthand_property_identifier: name,
  shorthand_property_identifier_pattern: name,
  this: name,
  super: name,
  import: name,
  true: (_, at) => literal(true, at),
  false: (_, at) => literal(false, at),
  null: (_, at) => literal(null, at),
  undefined: (_, at) => literal(null, at),
  number: numberAt,
  string: (node, at) => literal(unescaped(node.text.slice(1, -1)), at),
  string_fragment: (node, at) => literal(unescaped(node.text), at),
  escape_sequence: (node, at) => literal(unescaped(node.text), at),
  template_string: (node, at) => textAt(partsOf(node).map(lower), at),
  array: list,
  array_pattern: list,
  object: dict,
  object_pattern: dict,
  assignment_pattern: either,
  object_assignment_pattern: either,
  member_expression: (node, at) => member(of(node, "object"), field(node, "property")?.text ?? "", at),
  subscript_expression: (node, at) => ({ type: "member", object: of(node, "object"), key: of(node, "index"), at }),
  call_expression: call,
  new_expression: call,
  binary_expression: binary,
  ternary_expression: conditional,
  if_statement: conditional,
  unary_expression: (node, at) => (has(node, "delete") ? { type: "delete", target: first(node), at } : undefined),
  variable_declarator: (node) => ({
    ...assign(of(node, "name"), of(node, "value")),
    ...(node.parent?.type === "variable_declaration" && { outlivesBlock: true }),
  }),
  assignment_expression: (node) => assign(of(node, "left"), of(node, "right"), false),
  augmented_assignment_expression(node, at) {
    const [target, value, operator = ""] = [of(node, "left"), of(node, "right"), field(node, "operator")?.text];
    if (operator === "+=") return { type: "extend", target, value, at };
    const isDefault = operator === "||=" || operator === "??=";
    return assign(
      target,
      isDefault ? either(node, at) : { type: "other", parts: [target, operator, value], at },
      false,
    );
  },
  import_statement: imports,
  export_statement: exports,
  yield_expression: (node, at) => ({
    type: "return",
    value: listOf([{ value: first(node), spread: has(node, "*") ? "list" : undefined }], at),
    goesOn: true,
    at,
  }),
  throw_statement: raise,
  break_statement: jump,
  continue_statement: jump,
  return_statement: (node, at) => ({ type: "return", value: first(node), at }),
  arrow_function: functionOf,
  function_expression: functionOf,
  generator_function: functionOf,
  function_declaration: declared(functionOf),
  generator_function_declaration: declared(functionOf),
  class: classOf,
  class_declaration: declared(classOf),
  abstract_class_declaration: declared(classOf),
  enum_declaration: declared((node, at) => ({
    type: "dict",
    items: partsOf(field(node, "body"))
      .filter(({ type }) => type === "enum_assignment")
      .map((item) => ({ key: keyOf(field(item, "name")), value: of(item, "value") })),
    at,
  })),
  try_statement(node, at) {
    const arms = [of(node, "body"), of(field(node, "handler"), "body")];
    return block([{ type: "branch", test: words(TRY, at), arms, at }, of(field(node, "finalizer"), "body")], at);
  },
  switch_statement(node, at) {
    const cases = partsOf(field(node, "body"));
    const arms = cases.map((one) => block(fields(one, "body").map(lower), at));
    // A case that loses its `break` runs the next one too, so the test also says which cases run on.
    const runOn = arms.slice(0, -1).flatMap((arm, index) => (leaves(arm) ? [] : literal(index, at)));
    const test: Code = { type: "other", parts: [...[node, ...cases].map((one) => of(one, "value")), ...runOn], at };
    // The loop only keeps a `break` from leaving more than the switch.
    return {
      type: "loop",
      over: lower(undefined),
      body: { type: "branch", test, arms: [...arms, block([], at)], at },
      at,
    };
  },
  for_in_statement(node, at) {
    const over: Code = has(node, "of")
      ? of(node, "right")
      : listOf([{ value: { type: "each", of: of(node, "right"), part: "key", at } }], at);
    return block([{ type: "loop", target: of(node, "left"), over, body: of(node, "body"), at }], at, true);
  },
  for_statement: repeat,
  while_statement: repeat,
  do_statement: repeat,
});
