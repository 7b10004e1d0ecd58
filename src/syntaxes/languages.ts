import type { Language } from "./code/language.js";
import { python } from "./python/index.js";
import { typescript } from "./typescript/index.js";

const LANGUAGES: readonly Language[] = [python, typescript];

/** The paths of source code in every language that is read. */
export const SOURCE_FILES = new RegExp(LANGUAGES.map(({ paths }) => paths.source).join("|"));

export const languageOf = (path: string): Language | undefined => LANGUAGES.find(({ paths }) => paths.test(path));
