import { posix } from "node:path";
import { NOT_THE_PRODUCT, VENDORED } from "../languages.js";
import { CHANGING_METHODS } from "./facts.js";
import { anyOf, escaped } from "./language.js";
import type { Module } from "./terms.js";

// Imports lead only to what a file uses. The files that use it are found here, by their text, so that few are parsed.

/** Past this many files, the rest are `opaque`. */
const MOST_FILES = 150;
/** A name that more files than this seem to call, such as `run`, belongs to several functions. */
const COMMON_NAME = 8;

/** The last word of the name by which a module is imported. */
const stemOf = ({ path }: Module): string =>
  posix.basename(path.replace(/\/(?:index|__init__)\.\w+$/, "")).replace(/\.\w+$/, "");

const mentionOf = (...names: string[]): string => `(?<!\\w)${anyOf(names)}(?!\\w)`;

/** What follows a name that is changed: `.tools.append(`, `.tools = ` or `["pay"] = `. */
const CHANGE = `(?:\\.\\w+)*\\.${CHANGING_METHODS}\\(|(?:\\.\\w+|\\[[^\\]\\n]{1,80}\\])+ ?\\+?=[^=]`;

/** The fields in which the frameworks keep what an agent holds. */
const GRANTING_FIELD = "tools|handoffs|sub_?[aA]gents|mcp_?[sS]ervers";

/** The product's other files that hold a word and match all of the patterns. The word rules most files out quickly. */
const pathsMatching = ({ modules, path }: Module, word: string, patterns: string[]): string[] =>
  modules
    .search(modules.language.paths, new RegExp(escaped(word)), ...patterns.map((one) => new RegExp(one, "m")))
    .filter((other) => other !== path && !NOT_THE_PRODUCT.test(other) && !VENDORED.test(other));

function filesMatching(module: Module, word: string, ...patterns: string[]): Module[] {
  const [{ modules }, paths] = [module, pathsMatching(module, word, patterns)];
  for (const other of paths.slice(MOST_FILES)) modules.files.opaque(other);
  return paths.slice(0, MOST_FILES).flatMap((other) => modules.open(other) ?? []);
}

/** Matches an import of a module's name, or of the module or its folder as a whole. */
function importOf(name: string, module: Module): string {
  const [own, home] = [anyOf([name]), anyOf([stemOf(module), posix.basename(posix.dirname(module.path))])];
  return [
    `import (?:.{0,2000}\\b${own}\\b|\\*(?! as)[^]*\\b${own}\\b)`,
    // This is one line of an import that runs over several.
    `^[ \\t]+(?:\\w+, )*${own}(?: as \\w+)?(?:,|\\)?\\s*(?:$|[#/]))`,
    `\\b${own}\\b.{0,2000}\\} ?=`,
    `${home}\\.${own}|(?:${home} as |/${home}[./\\w]*["'])[^]*\\.${own}\\b`,
  ].join("|");
}

/** The files that may use a name that a module exports. For a common name, they must also seem to import it. */
export function filesUsing(name: string, module: Module): Module[] {
  const isCommon = pathsMatching(module, name, [mentionOf(name)]).length > COMMON_NAME;
  return filesMatching(module, name, mentionOf(name), ...(isCommon ? [importOf(name, module)] : []));
}

/** A method's name is too common to go by, so a file that calls one must also name its module or one of its `owners`. */
export const filesCallingMethod = (name: string, owners: string[], module: Module): Module[] =>
  filesMatching(module, `.${name}`, `\\.${mentionOf(name)}`, mentionOf(...owners, stemOf(module)));

/** The files that may define a subclass of a module's class. */
export const filesExtending = (name: string, module: Module): Module[] =>
  filesMatching(module, name, `${mentionOf(name)}(?: as |(?<=(?:class \\w+(?:\\[.*\\])?\\([^)]*|extends [\\w.]+)))`);

/** The files that name a module in a string, as an import of its default export does. */
export const filesImporting = (module: Module): Module[] =>
  filesMatching(module, stemOf(module), `${anyOf([stemOf(module)])}(?:/index|/)?(?:\\.\\w+)?["'\`]`);

/**
 * The files that import a module's name and seem to change its value, as `desk.tools.append(` does. A change of
 * its `field`, or of one that grants, counts under any name.
 */
export function filesChanging(name: string, field: string | undefined, module: Module): Module[] {
  const anywhere = `|\\.(?:${field === undefined ? "" : `${anyOf([field])}|`}${GRANTING_FIELD})(?:${CHANGE}| ?\\+?=[^=])`;
  return filesMatching(module, name, `${mentionOf(name)}(?: as |${CHANGE})${anywhere}`, importOf(name, module));
}
