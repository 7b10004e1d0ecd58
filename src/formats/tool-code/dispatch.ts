import { remember, unique } from "../../model/collections.js";
import { functionsIn } from "../../kit/code/arguments.js";
import { textOf } from "../../syntaxes/code/resolve.js";
import type { Module, Term } from "../../syntaxes/code/terms.js";
import { childrenOf, codeIn, lastName, stringIn, type Code } from "../../syntaxes/code/tree.js";
import { nameOf } from "../../kit/code/tools.js";
import type { Tool } from "../../kit/code/tool-shapes.js";

/** The values for which an arm of a branch is taken: that of its `case`, or those that an `if` compares with. */
function casesOf(test: Code, arm: number): Code[] {
  if (test.type !== "other") return [];
  const parts = childrenOf(test);
  if (parts.length === test.parts.length) return [...codeIn(parts.slice(arm + 1, arm + 2))];
  return arm === 0 && test.parts.some((part) => part === "==" || part === "===") ? parts : [];
}

/** `pay_bill`, `payBill` and `handlePayBill` are one name. */
const plain = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[_-]/g, "")
    .replace(/^handle(?=.)|(?<=.)(?:handler|tool)$/g, "");

/** The code that a file runs for each name: in `if name == "pay"` or `case "pay"`, in `{ pay: handler }`, or in `def pay`. */
function armsByName({ facts, frame }: Module): Map<string, Term[]> {
  const found = new Map<string, Term[]>();
  const add = (name: string | undefined, term: Term) => name && remember(found, plain(name), () => []).push(term);
  for (const [code, { parent }] of facts.definitions)
    if (code.type === "function" && (!parent || code.name === "call_tool")) add(code.name, frame.term(code));
  for (const { code, label = "", owner } of facts.sites.values())
    if (code.type === "dict" && /handler|dispatch|executor/i.test(label))
      for (const { key, value } of code.items) add(stringIn(key), frame.of(owner).term(value));
  for (const owner of facts.definitions.keys())
    for (const code of codeIn(childrenOf(owner), (part) =>
      facts.definitions.has(part as never) ? [] : childrenOf(part),
    ))
      for (const [index, arm] of code.type === "branch" ? code.arms.entries() : [])
        for (const value of code.type === "branch" ? casesOf(code.test, index) : [])
          // A name is written out, or is a constant such as `Names.PAY`. The other side is what the model has sent.
          if (value.type === "literal" || /^[A-Z]/.test(lastName(value.type === "member" ? value.object : value) ?? ""))
            add(textOf(frame.of(owner).term(value)), frame.of(owner).term(arm));
  return found;
}

const known = new WeakMap<Module, Map<string, Term[]>>();

/** The functions of other files to which an arm hands its work, as in `case "pay": return payBill(given)`. */
function handlersOf(arm: Term): Term[] {
  if (arm.code.type === "function") return [];
  const callees = [...codeIn([arm.code])].flatMap((code) => (code.type === "call" ? code.callee : []));
  return functionsIn([arm, ...callees.map((callee) => arm.frame.term(callee))]).filter(
    ({ frame }) => frame.module !== arm.frame.module,
  );
}

/** A tool that is only declared has its body where its own file, or the one that lists it, dispatches on its name. */
export function withBody(tool: Tool, listing: Module): Tool {
  if (!tool.isDefined || tool.bodies.length > 0) return tool;
  const armsFor = (name = ""): Term[] =>
    unique([tool.core.frame.module, listing]).flatMap(
      (module) => remember(known, module, () => armsByName(module)).get(plain(name)) ?? [],
    );
  const arms = armsFor(nameOf(tool));
  // A server with a single tool need not look at the name in its `call_tool`.
  return { ...tool, bodies: arms.length > 0 ? [...arms, ...arms.flatMap(handlersOf)] : armsFor("call_tool") };
}
