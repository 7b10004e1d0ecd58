import type { Found } from "../model/card.js";
import type { Dependence, Files, SourceFile } from "../model/files.js";
import type { Detector } from "../model/format.js";
import { languageOf, NOT_THE_PRODUCT, SOURCE_FILES, sourceCode } from "../syntaxes/languages.js";

const ON_IMPORTS: Dependence = {
  on: new RegExp(`${SOURCE_FILES.source}|(?<!-lock)\\.(?:json|ya?ml|toml)$`),
  reaches: (edited, root) => (languageOf(edited) ?? languageOf(root)) === languageOf(root),
  // The outline leaves out comments, layout, docstrings and most types, since they cannot change what is read from a source
  // file.
  outline: async (file) =>
    languageOf(file.path) ? (await import("../syntaxes/code/outline.js")).outlineOf(file) : file.text,
};

/**
 * A minified bundle is built from code that is read elsewhere, or is a library. Following it would take many seconds.
 * Long lines alone do not show one, since a hand-written file may hold a long prompt or picture in a string.
 */
export function isMinified({ path, text }: SourceFile): boolean {
  if (!/\.[cm]?js$/.test(path) || text.length <= 50_000) return false;
  const lines = text.split("\n").length;
  return text.length / lines > 1000 && (text.match(/;(?:var|let|const|return|function)\b/g)?.length ?? 0) > 100 + lines;
}

/** The part of a detector that finds cards in source files. Each file that `mayHold` one has a line with one of the marks. */
export const inCode = (
  marks: Detector["marks"],
  mayHold: (file: SourceFile) => boolean | undefined,
  load: () => Promise<{ cardsOf(file: SourceFile, files: Files): Promise<Found[]> }>,
): Omit<Detector, "name" | "load"> => ({
  paths: SOURCE_FILES,
  skips: NOT_THE_PRODUCT,
  marks,
  advisory: true,
  syntax: () => sourceCode,
  dependence: ON_IMPORTS,
  find: (_document, file) =>
    languageOf(file.path) && !isMinified(file) && mayHold(file)
      ? { cards: [], complete: async (files) => (await load()).cardsOf(file, files) }
      : undefined,
});
