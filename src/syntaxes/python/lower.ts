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
import { assign, block, listOf, literal, member, nameAt, onlyIf, SELF, TRY, words } from "../code/tree.js";
import type { Code, Item } from "../code/tree.js";

const first = (node: Node): Code => lower(partsOf(node)[0]);
const all = (node: Node, at: Span): Code => block(partsOf(node).map(lower), at);
const nothing = (_: Node, at: Span): Code => block([], at);
const of = (node: Node | undefined, name: string): Code => lower(field(node, name));

function itemOf(node: Node): Item {
  const { type } = node;
  if (/^(?:parenthesized_)?list_splat/.test(type)) return { value: first(node), spread: "list" };
  if (type.startsWith("dictionary_splat")) return { value: first(node), spread: "dict" };
  if (type === "pair") return { key: of(node, "key"), value: of(node, "value") };
  const name = type === "keyword_argument" && field(node, "name");
  return name ? { key: literal(name.text, spanOf(name)), value: of(node, "value") } : { value: lower(node) };
}

function itemsOf(node: Node | undefined, spread: Item["spread"]): Item[] {
  const damage = damageIn(node);
  const items = partsOf(node).filter(({ isDamaged }) => !isDamaged);
  return [...items.map(itemOf), ...(damage ? [{ value: damage, spread }] : [])];
}

const list = (node: Node, at: Span): Code => ({ type: "list", items: itemsOf(node, "list"), at });

function parameterOf(node: Node): Item[] {
  if (node.type.endsWith("separator")) return [];
  const declared = declaredIn(node);
  if (node.type === "typed_parameter")
    return partsOf(node)
      .slice(0, 1)
      .map((name) => ({ ...itemOf(name), declared }));
  if (!node.type.endsWith("default_parameter")) return [itemOf(node)];
  return [{ value: { type: "either", left: of(node, "name"), right: of(node, "value"), at: spanOf(node) }, declared }];
}

const isMethod = (node: Node): boolean =>
  (node.parent?.type === "decorated_definition" ? node.parent : node).parent?.parent?.type === "class_definition";

function functionOf(node: Node, at: Span, decorators: readonly string[] = []): Code {
  const parameters = partsOf(field(node, "parameters")).flatMap(parameterOf);
  const isLambda = node.type === "lambda";
  const body = of(node, "body");
  // A method's first parameter is another name for what TypeScript calls `this`.
  const self = !isLambda && isMethod(node) && !decorators.includes("staticmethod") ? parameters.shift() : undefined;
  return {
    type: "function",
    name: field(node, "name")?.text,
    parameters,
    body: isLambda
      ? { type: "return", value: body, at }
      : block([...(self ? [assign(self.value, nameAt(SELF, at))] : []), body], at),
    isGetter: decorators.some((name) => name.endsWith("property")),
    at,
  };
}

function definition(node: Node | undefined, at: Span, decorators: readonly Node[] = []): Code | undefined {
  const name = field(node, "name");
  if (!node || !name) return undefined;
  if (node.type === "class_definition") {
    const bases = partsOf(field(node, "superclasses")).filter(({ type }) => type !== "keyword_argument");
    const statements = partsOf(field(node, "body"));
    const fieldNames = statements.flatMap(({ children: [inner] }) =>
      inner?.type === "assignment" && field(inner, "type") ? (field(inner, "left")?.text ?? []) : [],
    );
    const body = statements.map(lower);
    return assign(lower(name), { type: "class", name: name.text, bases: bases.map(lower), body, fieldNames, at });
  }
  const names = decorators.map(({ text }) => text.slice(1).trim());
  const value = decorators
    .filter((_, index) => !/(?:property|staticmethod|classmethod)$/.test(names[index] ?? ""))
    .reduceRight<Code>(
      (inner, decorator) => ({
        type: "call",
        callee: first(decorator),
        items: [{ value: inner }],
        decorates: true,
        at: spanOf(name),
      }),
      functionOf(node, spanOf(name), names),
    );
  return assign(lower(name), value);
}

function stringParts(node: Node): Code[] {
  const prefix = node.children[0]?.text.toLowerCase() ?? "";
  return partsOf(node).flatMap((part) => {
    if (part.type === "interpolation") return partsOf(part).length > 1 ? lower(part) : first(part);
    if (part.type !== "string_content") return [];
    const text = prefix.includes("f") ? part.text.replace(/([{}])\1/g, "$1") : part.text;
    return literal(prefix.includes("r") ? text.replaceAll("\r\n", "\n") : unescaped(text), spanOf(part));
  });
}

function imports(node: Node, at: Span): Code {
  const from = field(node, "module_name")?.text.replace(/\s/g, "");
  if (from !== undefined && partsOf(node).some(({ type }) => type === "wildcard_import"))
    return { type: "importAll", module: from, at };
  const bindings = fields(node, "name").map((item) => {
    const [name, alias] = [(field(item, "name") ?? item).text, field(item, "alias")?.text];
    const [bound = name] = name.split(".");
    const place = spanOf(item);
    const source = from === undefined ? { module: alias ? name : bound, path: [] } : { module: from, path: [name] };
    return assign(nameAt(alias ?? bound, place), { type: "import", ...source, at: place });
  });
  return block(bindings, at);
}

function conditional([clause, ...rest]: Node[], at: Span): Code {
  if (!clause) return block([], at);
  if (clause.type === "else_clause") return of(clause, "body");
  return {
    type: "branch",
    test: of(clause, "condition"),
    arms: [of(clause, "consequence"), conditional(rest, at)],
    at,
  };
}

/** `[f for f in all if f.safe]` is the list `[f]`, inside a loop and a condition. */
function comprehension(node: Node, at: Span): Code {
  const [body, ...clauses] = partsOf(node);
  return clauses.reduceRight<Code>(
    (inner, clause) =>
      clause.type === "if_clause"
        ? onlyIf(first(clause), inner)
        : { type: "loop", target: of(clause, "left"), over: of(clause, "right"), body: inner, collects: true, at },
    { type: body?.type === "pair" ? "dict" : "list", items: body ? [itemOf(body)] : [], at },
  );
}

function subscript(node: Node, at: Span): Code {
  const [object, key] = [of(node, "value"), of(node, "subscript")];
  // `del a[:]` and `a[:] = b` change the list itself. Any other slice is a narrowed copy.
  const isTarget = /^(?:delete_statement|assignment)$/.test(node.parent?.type ?? "") && node.field !== "right";
  const range = field(node, "subscript");
  return range?.type === "slice" && !isTarget
    ? { type: "call", callee: member(object, "slice", at), items: range.text === ":" ? [] : [{ value: key }], at }
    : { type: "member", object, key, at };
}

function yielded(node: Node, at: Span): Code {
  const spread = node.children.some(({ type }) => type === "from") ? "list" : undefined;
  return { type: "return", value: listOf([{ value: first(node), spread }], at), goesOn: true, at };
}

function attempt(node: Node, at: Span): Code {
  const bodiesOf = (type: string): Code[] =>
    partsOf(node).flatMap((clause) => (clause.type === type ? lower(partsOf(clause).at(-1)) : []));
  const arms = [block([of(node, "body"), ...bodiesOf("else_clause")], at), ...bodiesOf("except_clause")];
  const tried: Code[] = arms.length > 1 ? [{ type: "branch", test: words(TRY, at), arms, at }] : arms;
  return block([...tried, ...bodiesOf("finally_clause")], at);
}

const outer = (node: Node, at: Span): Code => ({ type: "outer", names: partsOf(node).map(({ text }) => text), at });
const operatorOf = (node: Node): string | undefined => field(node, "operator")?.text;

export const lower: Lower = lowerer({
  module: all,
  block: all,
  ERROR: all,
  with_statement: all,
  with_clause: all,
  // A string that stands alone is a docstring.
  expression_statement: (node, at) => (node.children[0]?.type === "string" ? nothing : all)(node, at),
  pass_statement: nothing,
  future_import_statement: nothing,
  with_item: first,
  as_pattern_target: first,
  parenthesized_expression: (node) => (damageIn(node) ? undefined : first(node)),
  await: first,
  identifier: (node, at) => nameAt(node.text, at),
  true: (_, at) => literal(true, at),
  false: (_, at) => literal(false, at),
  none: (_, at) => literal(null, at),
  integer: numberAt,
  float: numberAt,
  string: (node, at) => textAt(stringParts(node), at),
  concatenated_string: (node, at) => textAt(partsOf(node).flatMap(stringParts), at),
  list,
  tuple: list,
  set: list,
  expression_list: list,
  pattern_list: list,
  tuple_pattern: list,
  list_pattern: list,
  dictionary: (node, at) => ({ type: "dict", items: itemsOf(node, "dict"), at }),
  list_comprehension: comprehension,
  set_comprehension: comprehension,
  dictionary_comprehension: comprehension,
  generator_expression: comprehension,
  attribute: (node, at) => member(of(node, "object"), field(node, "attribute")?.text ?? "", at),
  subscript,
  yield: yielded,
  raise_statement: raise,
  assert_statement: (node, at) => ({ type: "branch", test: first(node), arms: [block([], at), raise(node, at)], at }),
  call(node, at) {
    const given = field(node, "arguments");
    const items = given?.type === "argument_list" ? itemsOf(given, "dict") : [{ value: lower(given) }];
    const callee = of(node, "function");
    // `super()` stands for what TypeScript calls `super`.
    return callee.type === "name" && callee.name === "super" ? callee : { type: "call", callee, items, at };
  },
  binary_operator: (node, at) =>
    /^[+|]$/.test(operatorOf(node) ?? "")
      ? { type: "sum", parts: [of(node, "left"), of(node, "right")], at }
      : undefined,
  boolean_operator: (node, at) =>
    operatorOf(node) === "or"
      ? { type: "either", left: of(node, "left"), right: of(node, "right"), at }
      : { type: "branch", test: of(node, "left"), arms: [of(node, "right"), literal(false, at)], at },
  conditional_expression(node, at) {
    const [yes, test, no] = partsOf(node);
    return { type: "branch", test: lower(test), arms: [lower(yes), lower(no)], at };
  },
  assignment: (node, at) => (field(node, "right") ? assign(of(node, "left"), of(node, "right")) : block([], at)),
  named_expression: (node) => assign(of(node, "name"), of(node, "value")),
  as_pattern: (node) => assign(of(node, "alias"), first(node)),
  augmented_assignment(node, at) {
    const [target, value, operator = ""] = [of(node, "left"), of(node, "right"), operatorOf(node)];
    return operator === "+=" || operator === "|="
      ? { type: "extend", target, value, at }
      : assign(target, { type: "other", parts: [target, operator, value], at });
  },
  delete_statement: (node, at) => ({ type: "delete", target: first(node), at }),
  import_statement: imports,
  import_from_statement: imports,
  global_statement: outer,
  nonlocal_statement: outer,
  break_statement: jump,
  continue_statement: jump,
  return_statement: (node, at) => ({ type: "return", value: first(node), at }),
  lambda: (node, at) => functionOf(node, at),
  function_definition: (node, at) => definition(node, at),
  class_definition: (node, at) => definition(node, at),
  decorated_definition: (node, at) =>
    definition(
      field(node, "definition"),
      at,
      partsOf(node).filter(({ type }) => type === "decorator"),
    ),
  if_statement: (node, at) => conditional([node, ...fields(node, "alternative")], at),
  try_statement: attempt,
  match_statement(node, at) {
    const cases = partsOf(field(node, "body"));
    const patterns = cases.flatMap((one) => partsOf(one).slice(0, -1).map(lower));
    const test: Code = { type: "other", parts: [of(node, "subject"), ...patterns], at };
    return { type: "branch", test, arms: [...cases.map((one) => of(one, "consequence")), block([], at)], at };
  },
  for_statement: (node, at) =>
    block(
      [
        { type: "loop", target: of(node, "left"), over: of(node, "right"), body: of(node, "body"), at },
        of(field(node, "alternative"), "body"),
      ],
      at,
    ),
  while_statement: (node, at) =>
    block(
      [
        { type: "loop", over: lower(undefined), body: onlyIf(of(node, "condition"), of(node, "body")), at },
        of(field(node, "alternative"), "body"),
      ],
      at,
    ),
});
