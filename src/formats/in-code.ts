import type { Detector } from "../model/format.js";
import type { ProgramDetector } from "../model/program.js";
import { languageOf, SOURCE_FILES } from "../syntaxes/languages.js";

/** Tests, and the libraries of a virtual environment that was committed. */
const NOT_THE_PRODUCT =
  /(?:^|\/)(?:(?:tests?|__tests__|site-packages)\/|test_[^/]*\.py$)|_test\.(?:py|go)$|\.(?:test|spec)\.[^/]+$/;

/** The part of a detector that finds cards in the source files which import one of these packages, or its names. */
export const inCode = (
  packages: readonly string[],
  load: () => Promise<Pick<ProgramDetector, "cardsOf">>,
  byName?: { mark: string; imports: (text: string) => boolean },
): Omit<Detector, "name" | "load"> => ({
  paths: SOURCE_FILES,
  skips: NOT_THE_PRODUCT,
  // Python can write `google.adk` as `from google import adk`.
  marks: [...packages.map((name) => name.replace(/\..*/, "")), ...(byName ? [byName.mark] : [])],
  advisory: true,
  find: () => undefined,
  program: {
    mayBuild: ({ path, text }) => languageOf(path)?.imports(text, packages) === true || byName?.imports(text) === true,
    cardsOf: async (file, neighbours) => (await load()).cardsOf(file, neighbours),
  },
});
