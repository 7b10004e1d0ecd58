import type { Json } from "../../model/json.js";

/** What a language may ask of the repository. Text and searches that are not at hand yet come back empty at first. */
export interface Library {
  has(path: string): boolean;
  /** A file of JSON, with or without comments. */
  settings(path: string): Json | undefined;
  search(paths: RegExp, text?: RegExp, ...also: RegExp[]): string[];
}

/** A programming language. This part is small, so that a grammar loads only when a file needs it. */
export interface Language {
  name: string;
  paths: RegExp;
  /** Whether the text seems to import one of these packages, or a module inside it. */
  imports(text: string, packages: readonly string[]): boolean;
  /** The files that an import in the file `from` may stand for, the likeliest first. */
  candidates(specifier: string, from: string, library: Library): Iterable<string>;
  /** As `candidates`, in the repository's other packages. */
  siblings(specifier: string, library: Library): Iterable<string>;
  /** The module that a name stands for when its package does not bind it. */
  submodule?(specifier: string, name: string): string;
}

export const escaped = (name: string): string => name.replace(/[^\p{L}\w-]/gu, "\\$&");
export const anyOf = (names: readonly string[]): string => `(?:${names.map(escaped).join("|")})`;

/** The folder of a file and those above it, nearest first. */
export function foldersAbove(path: string): string[] {
  const parts = path.split("/");
  return parts.map((_, index) => parts.slice(0, parts.length - 1 - index).join("/") || ".");
}
