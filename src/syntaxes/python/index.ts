import { posix } from "node:path";
import { anyOf, foldersAbove, type Language } from "../code/language.js";

function* filesOf(module: string, roots: readonly string[]): Generator<string> {
  const inner = module.replaceAll(".", "/");
  for (const root of roots) {
    yield posix.join(root, inner, "__init__.py");
    if (inner) yield posix.join(root, `${inner}.py`);
  }
}

export const python: Language = {
  name: "python",
  paths: /\.py$/,
  imports: (text, packages) =>
    packages.some((name) => {
      const [first = "", second] = name.split(".");
      if (!text.includes(first)) return false;
      const direct = `(?:from[ \\t]+|import[ \\t](?:[\\w. \\t]{1,200},){0,20}[ \\t]{0,20})${anyOf([name])}\\b`;
      const fromParent = second ? `|from[ \\t]+${first}[ \\t]+import[\\s\\w(,]{0,200}\\b${second}\\b` : "";
      return new RegExp(`(?:^[ \\t]*|[:;] ?)(?:${direct}${fromParent})`, "m").test(text);
    }),
  submodule: (specifier, name) => (specifier.endsWith(".") ? specifier + name : `${specifier}.${name}`),
  candidates(specifier, from) {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    // Which folder is on the import path is settled at run time, so each one above the file is tried.
    // The folder of an `__init__.py` is a package, and is not on that path.
    const folders = foldersAbove(from).slice(from.endsWith("/__init__.py") ? 1 : 0);
    const roots =
      dots > 0
        ? [posix.join(posix.dirname(from), "../".repeat(dots - 1))]
        : folders.flatMap((folder) => [folder, posix.join(folder, "src")]);
    return filesOf(specifier.slice(dots), roots);
  },
  siblings(specifier, library) {
    const isProject = (root: string): boolean =>
      ["pyproject.toml", "setup.py"].some((name) => library.has(posix.join(root.replace(/(?:^|\/)src$/, ""), name)));
    const packages = library
      .search(/\/__init__\.py$/)
      .filter((path) => path.endsWith(`/${specifier.split(".", 1).join()}/__init__.py`));
    return filesOf(specifier, packages.map((path) => posix.join(path, "../..")).filter(isProject));
  },
};
