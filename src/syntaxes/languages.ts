import type { Syntax } from "../model/syntax.js";
import type { Language } from "./code/language.js";
import { python } from "./python/index.js";
import { typescript } from "./typescript/index.js";

const LANGUAGES: readonly Language[] = [python, typescript];

/** The paths of source code in every language that is read. */
export const SOURCE_FILES = new RegExp(LANGUAGES.map(({ paths }) => paths.source).join("|"));

export const languageOf = (path: string): Language | undefined => LANGUAGES.find(({ paths }) => paths.test(path));

/** Source code has no documents. A detector sees one empty document, and finds the cards with `Contents.complete`. */
export const sourceCode: Syntax = {
  name: "code",
  freeText: true,
  anyEncoding: true,
  program: true,
  parseQuickly: () => [{}],
  load: () =>
    Promise.resolve({
      parse: () => [{}],
      locator: () => () => ({ value: { start: 0, end: 0 }, exact: false, scalar: false }),
    }),
};

/** Other projects' code that was copied in. Its tools count only where an agent takes them. */
export const VENDORED = /(?:^|\/)(?:vendor|third[_-]party|node_modules)\/|[.-]bundle\.[cm]?js$/;

/** Tests and their helpers, and what package managers keep in a repository: a virtual environment, and Yarn itself. */
export const NOT_THE_PRODUCT =
  /(?:^|\/)(?:(?:(?:\w+[_-])?tests|test|__tests__|e2e|(?:__)?mocks(?:__)?|__fixtures__|test[_-]?(?:[hH]elpers|[uU]tils)|site-packages|\.yarn)\/|(?:test_[^/]*|conftest)\.py$)|_test\.(?:py|go)$|\.eval\.[cm]?[jt]sx?$|\.(?:test|spec)\.[^/]+$/;
