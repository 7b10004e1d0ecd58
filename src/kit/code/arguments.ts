import { undecorated } from "../../syntaxes/code/calls.js";
import { argumentsOf, fieldsOf, withChanges, type Fields } from "../../syntaxes/code/contents.js";
import { printOf, printOfPredicate } from "../../syntaxes/code/describe.js";
import { resolveNearby, textOf } from "../../syntaxes/code/resolve.js";
import { isCall, isNothing, type Term } from "../../syntaxes/code/terms.js";

export const snakeCase = (name: string): string => name.replace(/(?<=[a-z\d])[A-Z]/g, "_$&").toLowerCase();

/** The functions that some values may be, without their decorators. */
export const functionsIn = (terms: Term[]): Term[] =>
  terms
    .flatMap(resolveNearby)
    .flatMap(undecorated)
    .filter(({ code }) => code.type === "function");

/** The arguments that decide something, where a function counts by what it returns. */
const PREDICATES = /enabled|filter|prepare|approv|permission|read_only|^when$|^can_/;

/** The arguments of a call or the fields of an object, by their names in snake_case. What is taken leaves the `rest`. */
export class Arguments {
  readonly named = new Map<string, Term[]>();
  readonly positional: Term[] = [];
  readonly hidden: Term[] = [];

  static of(value: Term): Arguments {
    return new Arguments().add(isCall(value) ? withChanges(argumentsOf(value), value, false) : fieldsOf(value));
  }

  /** An argument that is given twice keeps both values. */
  add({ named, positional, hidden }: Pick<Fields, "named" | "positional" | "hidden">): this {
    for (const [key, terms] of named)
      this.named.set(snakeCase(key), [...(this.named.get(snakeCase(key)) ?? []), ...terms]);
    this.positional.push(...positional);
    this.hidden.push(...hidden);
    return this;
  }

  /** Takes out all of these arguments, and gives their values. */
  take(...names: string[]): Term[] {
    const terms = names.flatMap((name) => this.named.get(name) ?? []);
    for (const name of names) this.named.delete(name);
    return terms;
  }

  takeAll(names: RegExp): Term[] {
    return this.take(...[...this.named.keys()].filter((name) => names.test(name)));
  }

  textAt(name: string): string | undefined {
    const terms = this.named.get(name);
    return terms?.length === 1 ? textOf(terms[0]) : undefined;
  }

  /** Takes out the first of these arguments that is a constant text. */
  takeText(...names: string[]): string | undefined {
    const name = names.find((one) => this.textAt(one) !== undefined) ?? "";
    const text = this.textAt(name);
    this.named.delete(name);
    return text;
  }

  /** The digest of each named argument that has not been taken. */
  prints(): [string, string][] {
    return [...this.named]
      .map(([key, terms]): [string, string] => [
        key,
        PREDICATES.test(key) ? printOfPredicate(terms) : printOf(...terms),
      ])
      .sort();
  }

  rest(): string[] {
    return [...[...this.positional, ...this.hidden].map((term) => printOf(term)), ...this.prints().map(String)];
  }
}

/** Whether an argument is certain to be one of these values, or else certain to be off. */
export function switchOf(
  terms: readonly Term[],
  on: unknown[] = [true],
  off: unknown[] = [],
): "on" | "off" | "unknown" {
  const values = terms.flatMap(resolveNearby);
  const isOneOf =
    (list: unknown[]) =>
    ({ code }: Term) =>
      code.type === "literal" && list.includes(code.value);
  if (values.every((value) => isNothing(value) || isOneOf(off)(value))) return "off";
  return values.length === 1 && values[0]?.when.length === 0 && values.every(isOneOf(on)) ? "on" : "unknown";
}
