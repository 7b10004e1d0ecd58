import { remember, unique } from "../../model/collections.js";
import { unknownValue } from "../../model/unknown.js";
import { argumentOf, callOf, undecorated } from "./calls.js";
import { entriesOf } from "./contents.js";
import { isTry, type Test } from "./facts.js";
import { digestOf } from "./outline.js";
import { flowsInto, importsOf, resolve, resolveNearby } from "./resolve.js";
import { nearby, type Condition, type Frame, type Term } from "./terms.js";
import {
  childrenOf,
  codeIn,
  dottedName,
  importOf,
  lastName,
  literal,
  stringIn,
  type Code,
  type CodeOf,
  type Item,
} from "./tree.js";
import { alters, changesOf } from "./uses.js";

/** A print follows the arguments of this many nested calls. A constructor only holds data, so it is not counted. */
const MOST_CALLS = 2;

/** The fields that only hold words for a model or a person. */
const PROSE = /^(?:instructions?|description|(?:system_?)?prompt|system|messages?|reason|goal|backstory)$/i;
/** The fields and variables that hold a model, whose choice gives no authority. */
const MODEL = /^(?:default_?|fallback_?)?(?:model|llm)s?(?:_?names?)?$/i;

/** A library's name, whichever of its modules it is imported from. An import that leads nowhere keeps its whole path. */
export function originOf(code: CodeOf<"import">, { module }: Frame): string {
  const isFramework = module.modules.subject.isFramework(code.module, undefined, module.modules);
  return isFramework ? (code.path.at(-1) ?? code.module) : dottedName(code);
}

/** A function that is called counts by its name, so editing or moving it changes nothing. */
function printCallee(code: Code, frame: Frame, calls: number): unknown {
  const imported = importOf(code);
  if (imported)
    return frame.module.modules.pathOf(imported.module, frame.module.path) ? lastName(code) : originOf(imported, frame);
  return code.type === "member"
    ? [print(code.object, frame, calls), print(code.key, frame, calls)]
    : print(code, frame, calls);
}

function printItems(all: readonly Item[], frame: Frame, calls: number): unknown {
  const items = all.filter(
    ({ key, value }) =>
      !PROSE.test(stringIn(key) ?? "") && !MODEL.test(stringIn(key) ?? ((value.type === "name" && value.name) || "")),
  );
  const one = ({ key, value, spread }: Item): string =>
    `${key && print(key, frame, calls)} ${spread} ${print(value, frame, calls)}`;
  return [
    items.filter(({ key }) => !key).map(one),
    items
      .filter(({ key }) => key)
      .map(one)
      .sort(),
  ];
}

/** The values that something may have. Only the conditions that choose between them count, and not those they all share. */
function printTerms(terms: readonly Term[], calls: number): string[] {
  const chooses = (condition: Condition): boolean => terms.some(({ when }) => !when.includes(condition));
  return unique(
    terms.map(({ code, frame, when }) =>
      [print(code, frame, calls), ...(calls === 0 ? printsOf(when.filter(chooses)) : [])].join(),
    ),
  ).sort();
}

const isConstant = ({ code, hidden }: Term): boolean => !hidden && /^(?:literal|list|dict|text|sum)$/.test(code.type);

const PRESENT = literal("an instance", { start: 0, end: 0 });
const isInstance = ({ code, frame }: Term): boolean =>
  code.type === "dict" || code.type === "list"
    ? !frame.module.path.endsWith(".py")
    : code.type === "call" && /^(?!(?:Boolean|Number|String)$)[A-Z]/.test(lastName(code) ?? "");

/**
 * A print may end in rows, one for each item of a list that it looks at. A condition is the same as long as it loses no
 * row, so a new tool in `ALL` does not count as an edit of `tool.safe` in `[tool for tool in ALL if tool.safe]`.
 */
const ROW = /⟦\w+⟧/g;

export function digestWithRows(meaning: unknown): string {
  const text = JSON.stringify(meaning);
  return text.includes("⟦")
    ? digestOf(text.replace(ROW, "")) +
        unique(text.match(ROW) ?? [])
          .sort()
          .join("")
    : digestOf(meaning);
}

const keysIn = (one: Condition): string[] =>
  "anyOf" in one ? one.anyOf.flat().flatMap(keysIn) : [("code" in one.test && stringIn(one.test.code)) || []].flat();

/** Each value goes with its key in a table. Flags are counted, since one tool's may flip while another keeps the old value. */
function rowsOf(values: readonly Term[], calls: number): string {
  const counts = { true: 0, false: 0 };
  const rows = values.map(({ code, frame, when }) => {
    const keys = unique(when.flatMap(keysIn));
    const isFlag = keys.length === 0 && code.type === "literal" && typeof code.value === "boolean";
    return digestOf([keys, print(code, frame, calls + 1), isFlag && counts[code.value ? "true" : "false"]++]);
  });
  return rows.map((row) => `⟦${row}⟧`).join("");
}

/** Whether code reads from the tool that a loop or a callback is at, as `tool.safe` and `COSTS[tool].cents` do. */
function isAboutOneTool(code: Code): boolean {
  if (code.type === "member") return isAboutOneTool(code.object) || isAboutOneTool(code.key);
  const { value, owner } = (code.type === "name" && code.binding?.flows[0]) || {};
  const isItem = value?.type === "each" || (value?.type === "argument" && owner?.name === undefined);
  return isItem && /^t$|tool(?!s)/i.test(lastName(code) ?? "");
}

function meaningOf(code: Code, frame: Frame, calls: number): unknown {
  if (code.type === "literal") return [code.value];
  if (code.type === "name") {
    const flows = code.binding?.selfOf ? [] : flowsInto(code, frame);
    // What a class does to `self` counts only for the attribute that is read.
    const changed = flows.filter((flow) => flow.code.type !== "name" || !flow.code.binding?.selfOf);
    const changes = calls < MOST_CALLS ? changed.flatMap((flow) => printChanges(flow, calls)) : [];
    const prints = [...printTerms(flows, calls), ...unique(changes)];
    return prints.length === 1 ? prints[0] : flows.length === 0 ? [code.name] : prints;
  }
  if (code.type === "import") {
    const found = importsOf(code, frame.module);
    return found.length === 0 ? [originOf(code, frame)] : printTerms(found, calls).join();
  }
  if (code.type === "argument")
    return callOf(frame) ? printTerms(argumentOf({ ...frame.term(code) }), calls).join() : ["argument", code.index];
  // In `[t for t in ALL if t.safe]`, a new item of `ALL` is a gain by itself, and must not also change the test.
  if (code.type === "each")
    return [
      "each",
      code.part,
      ...resolve(frame.term(code)).flatMap((one) => (one.hidden ? print(one.code, one.frame, calls) : [])),
    ];
  // `settings.hosts` counts by its own value, and not by all else that `settings` holds.
  if (code.type === "member" && calls < MOST_CALLS) {
    const values = resolve(frame.term(code));
    if (isAboutOneTool(code)) return [lastName(code), rowsOf(values, calls)];
    const known = values.filter((value) => !value.hidden && value.code !== code);
    const whole = known.length === 0 || known.length < values.length ? childrenOf(code) : [];
    const changes = values.flatMap((value) => printChanges(value, calls));
    return [printTerms(known, calls), changes, whole.map((part) => print(part, frame, calls))];
  }
  if (code.type === "member" && importOf(code)) return [lastName(code)];
  if (code.type === "call") {
    if (code.decorates) return print((undecorated(frame.term(code))[0] as Term).code, frame, calls);
    if (code.means && (code.means.type === "load" || code.callee.type === "name" || isAboutOneTool(code.means)))
      return print(code.means, frame, calls);
    const inner = /^[A-Z]/.test(lastName(code) ?? "") ? calls : calls + 1;
    if (inner > MOST_CALLS)
      return [
        lastName(code),
        printItems(
          code.items.filter(({ value }) => value.type === "literal"),
          frame,
          calls,
        ),
      ];
    return [printCallee(code.callee, frame, inner), printItems(code.items, frame, inner)];
  }
  if (code.type === "load")
    return [print(code.source, frame, calls), printTerms(resolve(frame.term(code)).filter(isConstant), calls)];
  if (code.type === "list" || code.type === "dict") return [code.type, printItems(code.items, frame, calls)];
  if (code.type === "module") return entriesOf(frame.term(code)).map(({ key }) => key);
  if (code.type === "function" && !code.name) return printResults(code, frame);
  if (code.type === "function" || code.type === "class") return [code.name];
  if (code.type === "loop") return [print(code.body, frame, calls), print(code.over, frame, calls)];
  const tokens = code.type === "other" ? code.parts.filter((part) => typeof part === "string") : [];
  // In `if agent is None`, it does not matter how the agent is built.
  const children = childrenOf(code);
  const [subject, other] = children;
  const isPresenceTest = other ? other.type === "literal" && other.value === null : /^(?:not|!)$/.test(tokens.join());
  const values =
    isPresenceTest && tokens.length > 0 && subject && subject.type !== "call" ? resolve(frame.term(subject)) : [];
  if (values.some(isInstance) && children.length <= 2)
    return [
      tokens,
      printTerms(
        values.map((one) => (isInstance(one) ? { ...one, code: PRESENT } : one)),
        calls,
      ),
    ];
  return [code.type, tokens, children.map((child) => print(child, frame, calls))];
}

function printChanges(term: Term, calls: number): string[] {
  return changesOf(term, false)
    .filter(alters)
    .map(({ use, path, frame, when }) => {
      const codes =
        "call" in use
          ? use.call.items.map(({ value }) => value)
          : [...("key" in use ? [use.key] : []), ...("value" in use ? [use.value] : [])];
      const prints = codes.map((code) => print(code, frame, calls + 1));
      return digestWithRows([path, "name" in use && use.name, prints, calls === 0 && printsOf(when)]);
    });
}

function printResults(code: CodeOf<"function">, frame: Frame, calls = 0): unknown {
  const inner = frame.of(code);
  return frame
    .definitionOf(code)
    .inner.flows.map(({ value, when }) => [
      print(value, inner, calls),
      when.map((test) => printTest(test, inner, calls)),
    ]);
}

function print(code: Code, frame: Frame, calls: number): string {
  const known = remember(frame.prints, code, (): string[] => []);
  if (known[calls] === undefined) {
    known[calls] = "itself";
    const meaning = nearby(frame, () => meaningOf(code, frame, calls));
    // A name that only passes a value on prints as that value, so that moving a value into a variable changes nothing.
    known[calls] =
      typeof meaning === "string" ? meaning : code.type === "literal" ? digestOf(meaning) : digestWithRows(meaning);
  }
  return known[calls];
}

/**
 * A digest of an expression and of the constants that flow into it. Layout and the names of variables do not count, nor
 * do the bodies of the functions that it calls.
 */
export const printOf = (...terms: Term[]): string =>
  digestOf([printTerms(terms, 0), terms.flatMap((term) => printChanges(term, 0))]);

const holds = (code: Code, type: Code["type"]): boolean =>
  code.type === "name" && (code.binding?.flows.some(({ value }) => value.type === type) ?? false);

/**
 * What the team's own functions return, of those that an expression calls or passes on, as in `filter(isSafe)`. Other files
 * are read only for a filter, since following every condition's imports would double the work.
 */
function printDeciders({ code, frame }: Term, calls: number): unknown[] {
  const parts = [...codeIn([code])];
  const followsImports = parts.some((part) => holds(part, "each"));
  const mayDecide = (part: Code): boolean =>
    holds(part, "function") ||
    (holds(part, "import") && (followsImports || (code.type === "other" && code.parts.includes(part)))) ||
    (part.type === "member" && /^(?:self|this)$/.test(lastName(part.object) ?? ""));
  return parts
    .filter((part) => (part === code && calls === 0) || mayDecide(part))
    .flatMap((part) => resolveNearby(frame.term(part)))
    .flatMap(undecorated)
    .flatMap((one) => (one.code.type === "function" && !one.hidden ? printResults(one.code, one.frame, calls) : []));
}

/** As `printOf`, for a function that decides something. What it returns does count. */
export const printOfPredicate = (terms: Term[]): string =>
  digestOf([printOf(...terms), terms.map((term) => printDeciders(term, 0))]);

/** A test counts with the functions that it calls. The functions that those call go by their names, which bounds the work. */
const printTest = (test: Test, frame: Frame, calls = 0): unknown =>
  "code" in test
    ? [print(test.code, frame, calls), test.arm, calls === 0 && printDeciders(frame.term(test.code), MOST_CALLS - 1)]
    : test.unless.map((one) => printTest(one, frame, calls));

const conditionPrints = new WeakMap<Condition, string>();

/** The digests of some conditions. Being inside a `try` is one only for a restraint, which an error may then skip. */
export function printsOf(when: readonly Condition[], ofRestraint = false): string[] {
  const printed = when
    .filter((condition) => ofRestraint || !("test" in condition && isTry(condition.test)))
    .map((condition) =>
      remember(conditionPrints, condition, () => {
        if ("test" in condition) return digestWithRows(printTest(condition.test, condition.frame));
        const sides = condition.anyOf.map((side) => printsOf(side).join());
        return sides.includes("") ? "" : digestWithRows(sides.sort());
      }),
    );
  return unique(printed.filter(Boolean)).sort();
}

/** A short name for an expression. Strings are left out, since any of them may be a secret. */
export function wordsOf(code: Code, depth = 0): string {
  const inner = (part: Code): string => (depth < 3 ? wordsOf(part, depth + 1) : "…");
  if (code.type === "member")
    return inner(code.object) + (code.key.at === code.at ? `.${stringIn(code.key) ?? "…"}` : "[…]");
  if (code.type === "call") return `${inner(code.callee)}(${code.items.length > 0 ? "…" : ""})`;
  if (code.type === "import")
    return (
      code.path
        .filter((key) => key !== "default")
        .slice(-2)
        .join(".") || code.module
    );
  if ("name" in code) return code.name ?? code.type;
  const [first] = childrenOf(code);
  return first && first.type !== "literal" ? inner(first) : "…";
}

/** Stands for a value that cannot be worked out. Two of these are equal only if the values mean the same. */
export function unknownText(...terms: Term[]): string {
  const words = terms[0] ? wordsOf(terms[0].code) : "";
  const isBare = terms.flatMap(resolveNearby).every(({ code, when }) => code.type === "argument" && when.length === 0);
  return unknownValue(isBare ? words : `${words} #${printOf(...terms).slice(0, 10)}`);
}
