import { remember } from "../../model/collections.js";
import { crypto } from "../../model/crypto.js";
import { posix } from "node:path";
import type { Evaluator } from "./evaluator.js";
import { codeIn, type Code } from "./tree.js";
import { fullNameOf, importOf, nameOf, textOf, type Fn, type ListItem, type Value } from "./values.js";

const MOST_CHARACTERS = 160;
const MOST_DEPTH = 60;
const SECRET_KEY = /key|token|secret|password|authorization|credential/i;

export const digestOf = (parts: unknown): string =>
  crypto().createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 24);

/** Puts values into words, and gives each a fingerprint that only a change of its meaning alters. */
export class Describer {
  private readonly fingerprints = new Map<Value, string>();
  private depth = 0;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly entry: string,
  ) {}

  /** A value as source text without its layout, and with its local names replaced by their values. */
  textOf(value: Value): { text: string; isWhole: boolean } {
    let [budget, isWhole] = [200, true];
    const leftOut = (): string => ((isWhole = false), "…");
    const items = (list: readonly ListItem[]) => list.map((item) => (item.spread ? "..." : "") + show(item.value));
    const show = (one: Value | string): string => {
      if (typeof one === "string") return one;
      if (budget-- < 0) return leftOut();
      if (one.added) isWhole = false;
      switch (one.kind) {
        case "scalar":
          return JSON.stringify(one.value);
        case "list":
          if (one.items.some(({ when }) => when?.length)) isWhole = false;
          return `[${items(one.items).join(", ")}]`;
        case "dict":
          if (!one.instanceOf) return `{${fields(one, ": ").join(", ")}}`;
          isWhole = false;
          return one.instanceOf.code.name;
        case "call":
          if (one.result) isWhole = false;
          return `${show(one.callee)}(${[...items(one.positional), ...fields(one.named, "=")].join(", ")})`;
        case "member":
          return show(one.object) + (textOf(one.key) === undefined ? `[${show(one.key)}]` : `.${textOf(one.key)}`);
        case "choice":
          if (one.test.kind !== "scalar") isWhole = false;
          return one.options.map(show).join(" or ");
        case "sum":
          return one.parts.map(show).join(" + ");
        case "unknown":
          return one.parts
            .map(show)
            .join(" ")
            .replace(/ {2,}/g, " ")
            .replace(/(?<=[([]) | (?=[()\],])/g, "");
        default:
          if (one.kind !== "import") isWhole = false;
          return nameOf(one) ?? "function";
      }
    };
    const fields = (dict: Extract<Value, { kind: "dict" }>, sign: string): string[] => [
      ...[...dict.fields].map(
        ([key, { value }]) => key + sign + (SECRET_KEY.test(key) && textOf(value) ? leftOut() : show(value)),
      ),
      ...dict.hidden.map(({ value }) => `...${show(value)}`),
    ];
    const text = show(value);
    return text.length > MOST_CHARACTERS
      ? { text: `${text.slice(0, MOST_CHARACTERS).toWellFormed()}…`, isWhole: false }
      : { text, isWhole };
  }

  /** Where a function, class or import comes from. Paths are relative, so moving a whole folder changes none. */
  originOf(value: Value): string {
    const imported = importOf(value);
    const module = value.kind === "function" || value.kind === "class" ? value.scope.module : imported?.from;
    if (!module || (imported && !imported.module.startsWith("."))) return imported ? fullNameOf(imported) : "";
    const path = imported ? posix.dirname(module.path) : module.path;
    return `${this.placeOf(path)} ${imported ? fullNameOf(imported).replace(/\.[cm]?[jt]s(?=\.|$)/, "") : nameOf(value)}`;
  }

  placeOf(path = this.entry): string {
    return path === this.entry ? "" : posix.relative(`/${posix.dirname(this.entry)}`, `/${path}`);
  }

  /** The fingerprint of a list that cannot be read, without what was appended to it, which can. */
  fingerprintOfHidden(value: Value): string {
    return this.fingerprintOf(value.added ? { ...value, added: undefined } : value);
  }

  fingerprintOf(given: Value): string {
    const value = this.evaluator.resolve(given);
    const known = this.fingerprints.get(value);
    if (known !== undefined) return known;
    if (this.depth > MOST_DEPTH) return digestOf(this.textOf(value).text);
    this.evaluator.heap.spend();
    this.fingerprints.set(value, "itself");
    this.depth++;
    const fingerprint = digestOf([value.kind, this.meaningOf(value), this.itemsOf(value.added ?? [])]);
    this.depth--;
    this.fingerprints.set(value, fingerprint);
    return fingerprint;
  }

  private itemsOf(items: readonly ListItem[]): unknown {
    const each = items.map(({ value, spread, when = [] }) =>
      [spread ?? false, ...[value, ...when].map((one) => this.fingerprintOf(one))].join(),
    );
    return [...new Set(each)];
  }

  private meaningOf(value: Value): unknown {
    const print = (one: Value | string): string => (typeof one === "string" ? one : this.fingerprintOf(one));
    switch (value.kind) {
      case "scalar":
        return value.value;
      case "list":
        return this.itemsOf(value.items);
      case "dict":
        // An instance holds much that has no bearing, and what is read from it counts by itself.
        if (value.instanceOf) return this.originOf(value.instanceOf);
        return [
          [...value.fields].map(([key, slot]) => `${key} ${print(slot.value)}`).sort(),
          this.itemsOf(value.hidden),
        ];
      case "call": {
        // What a framework builds has a card of its own, so only which one it is counts here.
        if (value.builds) return [value.builds, textOf(value.named.fields.get("name")?.value) ?? value.label];
        const { callee, positional, named, uses } = value;
        return [print(callee), this.itemsOf(positional), print(named), uses.map(print)];
      }
      case "member":
        return importOf(value) ? this.originOf(value) : [print(value.object), print(value.key)];
      case "choice":
        return [value.options.map(print), print(value.test)];
      case "sum":
      case "unknown":
        return value.parts.map(print);
      case "function":
        return this.evaluator.mayFollow(value) ? this.bodyOf(value) : this.originOf(value);
      case "import":
        return [this.originOf(value), this.evaluator.modules.namesIn(value)];
      case "class":
        return this.originOf(value);
    }
  }

  /** A function's code, with its own names numbered and the others replaced by their fingerprints. */
  private bodyOf({ code, scope }: Fn): string {
    const locals = new Map<string, number>();
    return JSON.stringify([code.parameters, code.body], (key, inner: Code | undefined): unknown => {
      this.evaluator.heap.spend();
      if (key === "at" || key === "aboutAgents") return undefined;
      // A string that stands alone is a docstring.
      if (inner?.type === "block") return inner.body.filter((one) => !isDocstring(one));
      if (inner?.type !== "name") return inner;
      const outer = this.evaluator.holderOf(inner.name, scope)?.fields.get(inner.name)?.value;
      if (outer) return this.fingerprintOf(outer);
      return isBoundIn(code as Code, inner.name) ? remember(locals, inner.name, () => locals.size) : inner.name;
    });
  }
}

const isDocstring = (code: Code): boolean =>
  code.type === "block" && code.body.length === 1 && code.body[0]?.type === "text";

const boundNames = new WeakMap<Code, Set<string>>();

function isBoundIn(root: Code, name: string): boolean {
  return remember(boundNames, root, () => {
    const patterns = [...codeIn(root)].flatMap((code) => {
      if (code.type === "function") return code.parameters.map(({ value }) => value);
      return (code.type === "assign" || code.type === "loop") && code.target ? code.target : [];
    });
    return new Set(patterns.flatMap(namesIn));
  }).has(name);
}

function namesIn(pattern: Code): string[] {
  if (pattern.type === "either") return namesIn(pattern.left);
  if (pattern.type === "list" || pattern.type === "dict") return pattern.items.flatMap(({ value }) => namesIn(value));
  return pattern.type === "name" ? [pattern.name] : [];
}
