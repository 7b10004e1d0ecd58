import { snakeCase } from "../../kit/code/arguments.js";
import { buildingOf, TAKES_SUBJECT, type Building } from "../../kit/code/builders.js";
import type { Framework } from "../../kit/code/frameworks.js";
import { argumentsOf, Fields, fieldsOf, isRecord, withChanges } from "../../syntaxes/code/contents.js";
import { resolve, resolveNearby } from "../../syntaxes/code/resolve.js";
import type { Call, Term } from "../../syntaxes/code/terms.js";
import { codeIn, lastName, literal, stringIn, type Code } from "../../syntaxes/code/tree.js";

/** CrewAI replaces a class's `agents_config` by the YAML file that it names, so `self.agents_config["desk"]` is read there. */
function configOf(term: Term, { configFile = "" }: Framework): Term {
  const { code, frame } = term;
  if (
    code.type !== "member" ||
    ![...codeIn([code.object])].some((part) => /^(?:agents|tasks)_config$/.test(stringIn(part) ?? ""))
  )
    return term;
  const named = resolveNearby(frame.term(code.object)).map((value) => value.code);
  const source: Code = {
    type: "sum",
    parts: [...named, literal(configFile, { start: Infinity, end: Infinity })],
    at: code.at,
  };
  return frame.term({ ...code, object: { type: "load", source, isData: true, at: code.at } });
}

/** The arguments of a call, over those of the call that it copies and the attributes of its class. */
export function fieldsOfCall(call: Call, { framework, copies, subclass }: Building): Fields {
  const fields = copies
    ? withChanges(fieldsOfCall(copies, buildingOf(copies) as Building), copies, false)
    : new Fields();
  for (const [key, terms] of subclass && !copies ? fieldsOf(subclass).named : [])
    if (key === "name" || Object.hasOwn({ ...framework.holds, ...framework.switches }, snakeCase(key)))
      fields.set(key, terms);
  const items = call.code.items.slice(
    call.code.callee.type !== "call" && TAKES_SUBJECT.test(lastName(call.code) ?? "") ? 1 : 0,
  );
  const isPython = call.frame.module.modules.language.name === "python";
  const own = argumentsOf(
    { ...call, code: { ...call.code, items } },
    isPython || framework.positions?.[0] === "tools" ? framework.positions : [],
  );
  for (const [key, written] of own.named) {
    const terms = framework.nested?.includes(snakeCase(key)) ? written.map((term) => configOf(term, framework)) : [];
    if (terms.length === 0 || !terms.flatMap(resolve).every(isRecord)) continue;
    own.named.delete(key);
    for (const term of terms) fields.spread(term);
  }
  for (const [key, terms] of own.named)
    if (key !== framework.options && key !== "update") fields.set(key, terms);
    else if (!isPython || key === "update") for (const term of terms) fields.spread(term);
  fields.hidden.push(...own.hidden);
  // This is a settings object that a function of the team's own puts together, or else it cannot be read.
  for (const term of own.positional) fields.spread(term);
  return fields;
}
