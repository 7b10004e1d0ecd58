import { constructorOf, lineageOf, returnedBy, undecorated } from "../../syntaxes/code/calls.js";
import { fieldsOf, isRecord } from "../../syntaxes/code/contents.js";
import { resolveNearby, textOf } from "../../syntaxes/code/resolve.js";
import { isCall, type Term } from "../../syntaxes/code/terms.js";
import { codeIn, CONSTRUCTOR, lastName, stringIn, withOptions } from "../../syntaxes/code/tree.js";
import { Arguments, functionsIn, snakeCase } from "./arguments.js";
import { makesTool, RUN_METHODS, TOOL_CLASS, type Tool } from "./tool-shapes.js";

/** The members that hold a tool's name, in the order of their preference. */
const NAMES = ["toolName", "tool_name", "Name", "NAME", "name", "get_name", "getName"];
/** The members that may hold a tool's whole declaration, as `getToolConfig()` does. */
const DECLARES = /(?:^|_)(?:config|definition|declaration|spec|schema|metadata)$/;
/** The members that say when a tool may run. The others are its body. */
const SETTINGS =
  /^(?:(?:needs|requires?|is|skip|auto)_)?(?:approval|approve|confirmation|permissions?|read_?only|annotations)$/;
/** The name of a class, or of its file, that is only there to be inherited from. */
const ABSTRACT = /Tools?Base$|^(?:Base|Abstract)(?:[A-Z]\w*)?Tool$|(?:^|\/)base\.\w+$/;

/** The name that a constructor hands to its base, as in `super().__init__(name="pay")` or `super("pay")`. */
function nameGivenToBase(value: Term): string | undefined {
  const made = constructorOf(value);
  if (made?.code.type !== "function") return undefined;
  const call = [...codeIn([made.code.body])].find((code) => code.type === "call" && lastName(code) === CONSTRUCTOR);
  const items = call?.type === "call" ? withOptions(call.items) : [];
  const item = items.find(({ key }) => stringIn(key) === "name") ?? items.slice(0, 1).find(({ key }) => !key);
  const text = item && textOf(made.frame.of(made.code).term(item.value));
  return /^[\w.-]{1,64}$/.test(text ?? "") ? text : undefined;
}

/** Reads a class of the team's own, or an instance of one, as a tool. */
export function instanceOf(value: Term, tool: Tool): Tool {
  const { named } = fieldsOf(value);
  const { path } = value.frame.module;
  const valuesAt = (key: string): Term[] =>
    (named.get(key) ?? [])
      .flatMap(resolveNearby)
      .flatMap(undecorated)
      .flatMap((one) => (one.code.type === "function" ? returnedBy(one) : one));
  const [name] = NAMES.map(valuesAt).flatMap((values) => (values.length === 1 && textOf(values[0])) || []);
  const bodies = functionsIn([...named].flatMap(([key, terms]) => (RUN_METHODS.test(key) ? terms : [])));
  const classes = lineageOf(value).flatMap(({ code }) => (code.type === "class" ? code : []));
  const own = classes[0]?.name ?? "";
  const inherits = classes.some(({ bases }) => bases.some((base) => TOOL_CLASS.test(lastName(base) ?? "")));
  const looksLikeOne = own.endsWith("Tool") || (named.has("description") && /(?:^|\/)tools\//.test(path));
  const isDefined =
    name === undefined
      ? inherits && bodies.length > 0 && !ABSTRACT.test(own) && !ABSTRACT.test(path)
      : inherits || (looksLikeOne && bodies.length > 0);
  const declarations = [...named.keys()]
    .flatMap((key) => (isDefined && DECLARES.test(snakeCase(key)) ? valuesAt(key) : []))
    .flatMap((one) => (isRecord(one) || makesTool(one.code) ? Arguments.of(one) : []));
  if (isCall(value)) tool.given.add(Arguments.of(value)).take("name");
  const settings = [named, ...declarations.map((one) => one.named)].flatMap((fields) => [...fields]);
  tool.given.add({
    named: new Map(settings.filter(([key]) => SETTINGS.test(snakeCase(key)))),
    positional: [],
    hidden: [],
  });
  const [declaredName] = declarations.flatMap((one) => one.textAt("name") ?? []);
  return {
    ...tool,
    name: tool.name ?? name ?? (isDefined ? (nameGivenToBase(value) ?? declaredName) : undefined),
    bodies: [...tool.bodies, ...bodies],
    isDefined: tool.isDefined || isDefined,
  };
}
