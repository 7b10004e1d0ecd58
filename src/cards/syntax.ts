import type { Json } from "../model/json.js";

export interface Span {
  start: number;
  end: number;
}

/** Where a pointer leads in a text. If `exact` is false it leads nowhere, and this is its deepest ancestor. */
export interface Place {
  key?: Span;
  value: Span;
  exact: boolean;
  scalar: boolean;
}

/** The full parser of a language: slow, but it knows positions and explains mistakes. */
export interface Syntax {
  /** The documents of a text. Throws a `FileProblem`. */
  parse(text: string): Json[];
  /** For a text that we refuse: the documents that a less careful program would still read from it. */
  salvage(text: string): Json[];
  /** For a text that parses. */
  locator(text: string): (document: number, keys: readonly string[]) => Place;
}

export type Language = "json" | "yaml";

export const languageOf = (path: string, text: string): Language =>
  /\.ya?ml$/i.test(path) || (!/\.(json|treeship)$/i.test(path) && !text.trimStart().startsWith("{")) ? "yaml" : "json";

export const loadSyntax = async (language: Language): Promise<Syntax> =>
  language === "json" ? (await import("./json-syntax.js")).json : (await import("./yaml-syntax.js")).yaml;
