import { unique } from "../../model/collections.js";
import { calleesOf, lineageOf, undecorated } from "../../syntaxes/code/calls.js";
import { printOf, printOfPredicate, printsOf } from "../../syntaxes/code/describe.js";
import { digestOf } from "../../syntaxes/code/outline.js";
import { resolveNearby } from "../../syntaxes/code/resolve.js";
import { isCall, type Term } from "../../syntaxes/code/terms.js";
import { childrenOf, codeIn, CONSTRUCTOR, importOf, lastName, stringIn } from "../../syntaxes/code/tree.js";

/** The fields of a verdict that only explain it. */
const EXPLAINS = /(?:message|reason|error|info|text|content|details?|hint|msg)$/i;
/** The calls that may stop a run by raising an error or asking a person, and the fields that stop it by being set. */
const STOPS =
  /^_?(?:(?:check|validate|verify|require|ensure|assert|enforce|authori[sz]e|cancel)(?:[A-Z_]\w*)?|abort|interrupt|confirm|escalate|end_invocation)$/;
/** How many of the team's own functions deep a verdict is followed. */
const MOST_HELPERS = 1;

/** What a guard returns, without the sentences in it. */
function verdictOf(term: Term, helpers: number, depth = 0): unknown[] {
  const values = resolveNearby(term);
  return values.flatMap((value): unknown[] => {
    const { code, frame } = value;
    const callees = isCall(value) && helpers < MOST_HELPERS ? calleesOf(value) : [];
    const verdict =
      code.type === "text" || /\s/.test(stringIn(code) ?? "")
        ? "a sentence"
        : "items" in code && depth < 4
          ? code.items.map(({ key, value: inner }) => [
              stringIn(key),
              EXPLAINS.test(stringIn(key) ?? "") || verdictOf(frame.term(inner), helpers, depth + 1),
            ])
          : printOf(frame.term(code));
    if (code.type === "literal" && code.value === null) return [];
    const decided = callees.map((callee) => exitsOfFunction(callee, helpers + 1));
    return [[lastName(code), verdict, decided, values.length > 1 && printsOf(value.when)]];
  });
}

/** The ways out of some code, each inside the tests and loops that lead to it. All else, such as logging, is left out. */
function exitsOf({ code, frame }: Term, helpers: number): unknown[] {
  const inside = (part: Term["code"]): unknown[] => exitsOf(frame.term(part), helpers);
  if (code.type === "function" || code.type === "class") return [];
  if (code.type === "jump") return [code.raises ? "stops" : "skips"];
  if (code.type === "return") {
    const verdict = verdictOf(frame.term(code.value), helpers);
    return verdict.length > 0 ? ["stops", verdict] : ["passes"];
  }
  if (code.type === "branch" || code.type === "loop") {
    const [test, arms] = code.type === "loop" ? [code.over, [inside(code.body)]] : [code.test, code.arms.map(inside)];
    return arms.flat().length > 0 ? [printOfPredicate([frame.term(test)]), arms] : inside(test);
  }
  const name =
    code.type === "call"
      ? lastName(code)
      : code.type === "assign" && code.target.type === "member" && lastName(code.target);
  const isOwn = code.type === "call" && !importOf(code.callee) && helpers < MOST_HELPERS;
  const raising = (isOwn ? calleesOf(frame.term(code)) : [])
    .filter((callee) => [...codeIn([callee.code])].some((part) => part.type === "jump" && part.raises))
    .flatMap((callee) => exitsOfFunction(callee, helpers + 1));
  return [...childrenOf(code).flatMap(inside), ...(STOPS.test(name || "") ? ["stops", name] : []), ...raising];
}

function exitsOfFunction({ code, frame }: Term, helpers: number): unknown[] {
  const exits = code.type === "function" ? exitsOf(frame.of(code).term(code.body), helpers) : [];
  return exits.at(-1) === "passes" ? exits.slice(0, -1) : exits;
}

/** The functions in a value: itself, the methods of its class, or those in its lists and arguments. */
function functionsIn(term: Term, depth = 0): Term[] {
  return resolveNearby(term)
    .flatMap(undecorated)
    .flatMap((value) => {
      const { code, frame } = lineageOf(value)[0] ?? value;
      if (code.type === "function") return value;
      const parts =
        code.type === "class"
          ? frame.definitionOf(code).members.flatMap(({ name, flows }) => (name === CONSTRUCTOR ? [] : flows))
          : "items" in code
            ? code.items
            : [];
      const home = code.type === "class" ? frame.of(code) : frame;
      return depth < 4 ? parts.flatMap((part) => functionsIn(home.term(part.value), depth + 1)) : [];
    });
}

/** A digest of what some guards raise and return, and when. It is undefined if they can stop nothing. */
export function verdictsOf(terms: Term[]): string | undefined {
  const exits = terms.flatMap((term) => functionsIn(term)).map((one) => JSON.stringify(exitsOfFunction(one, 0)));
  const stopping = exits.filter((text) => text.includes('"stops"'));
  return stopping.length > 0 ? digestOf(unique(stopping).sort()) : undefined;
}
