import { posix } from "node:path";
import { NOT_THE_PRODUCT, VENDORED } from "../languages.js";
import { anyOf } from "./language.js";
import type { Module } from "./terms.js";

// Imports lead only to what a file uses. The files that use it are found here, by their text, so that few are parsed.

/** Past this many files, the rest are `opaque`. */
const MOST_FILES = 150;
/** A name that more files than this seem to call, such as `run`, belongs to several functions. */
const COMMON_NAME = 8;

/** The last word of the name by which a module is imported. */
const stemOf = ({ path }: Module): string =>
  posix.basename(path.replace(/\/(?:index|__init__)\.\w+$/, "")).replace(/\.\w+$/, "");

const mentionOf = (...names: string[]): string => `${anyOf(names)}(?!\\w)`;

/** A name that is called, used as a decorator, or imported under another name. */
const callOf = (name: string): string => `(?<!\\w)${anyOf([name])}(?:\\s*[(<[?!:]| as )|@[\\w.]*${mentionOf(name)}`;

/** The product's other files whose text matches. Where more than `many` do, they must match `also` too. */
function filesMatching({ modules, path }: Module, text: string, also?: string, many = 0): Module[] {
  const search = (further?: RegExp): string[] =>
    modules
      .search(modules.language.paths, new RegExp(text), further)
      .filter((other) => other !== path && !NOT_THE_PRODUCT.test(other) && !VENDORED.test(other));
  const isCommon = also !== undefined && (many === 0 || search().length > many);
  const paths = search(isCommon ? new RegExp(also, "m") : undefined);
  for (const other of paths.slice(MOST_FILES)) modules.files.opaque(other);
  return paths.slice(0, MOST_FILES).flatMap((other) => modules.open(other) ?? []);
}

/** The files that may call a module's function. For a common name, a file must also seem to import it or the module. */
export function filesCalling(name: string, module: Module): Module[] {
  const [own, home] = [anyOf([name]), anyOf([stemOf(module), posix.basename(posix.dirname(module.path))])];
  const imports = [
    `import (?:.*\\b${own}\\b|\\*(?! as))`,
    // This is one line of an import that runs over several.
    `^[ \\t]+(?:\\w+, )*${own}(?: as \\w+)?(?:,|\\)?\\s*(?:$|[#/]))`,
    `\\b${own}\\b.*\\} ?=`,
    `${home}(?:\\.${own}| as | import )|/${home}[./\\w]*["']`,
  ];
  return filesMatching(module, callOf(name), imports.join("|"), COMMON_NAME);
}

/** A method's name is too common to go by, so a file that calls one must also name its class or its module. */
export const filesCallingMethod = (name: string, className: string, module: Module): Module[] =>
  filesMatching(module, name === className ? mentionOf(name) : callOf(name), mentionOf(className, stemOf(module)));

/** The files that name a module in a string, as an import of its default export does. */
export const filesImporting = (module: Module): Module[] =>
  filesMatching(module, `${anyOf([stemOf(module)])}(?:/index|/)?(?:\\.\\w+)?["'\`]`);

/** The files that name a module, and in which one of its variables is followed by `change`, as in `tools.append(`. */
export const filesChanging = (name: string, change: string, module: Module): Module[] =>
  filesMatching(module, `(?<![\\w.])${anyOf([name])}(?:${change})`, mentionOf(stemOf(module)));
