import { posix } from "node:path";
import { anyOf, foldersAbove, type Language } from "../code/language.js";
import { outlineOf, type Statements } from "../code/outline.js";

const METHOD = /^([ \t]+)(?:async )?def .*(?:\n(?:\1[ \t)].*|[ \t]*$))*\n?/gm;

const STATEMENTS: Statements = {
  start: /(?<=\n)(?=[\w@])(?<!(?:^|\n)@.*\r?\n)/,
  comment: /^[ \t]*#.*\n?/gm,
  definition: /^(?:@.*\r?\n)*(?:async def|def|class)\s/,
  fieldsOf(definition) {
    const fields = /^class\s/m.test(definition) ? definition.replace(METHOD, "") : "";
    // A plain decorator may put its function on a list.
    return fields.includes("=") ? fields : (/^(?:@\w+(?:\(.*)?\n)+.*?(?=[(:])/.exec(definition)?.[0] ?? "");
  },
  inert: /^(?:if __name__\b|(?:print|logg(?:er|ing)\.\w+)\(.*\)$)/,
  privateImport: /^(?![^]*;)(?:import\s|from\s)(?![^]*(?:\sas\s|\*))/,
  binding: /^(\w+)\s*[:=]/,
};

export const python: Language = {
  name: "python",
  paths: /\.py$/,
  outline: ({ path, text }) =>
    outlineOf(
      text,
      posix.basename(path) === "__init__.py" ? { ...STATEMENTS, privateImport: /^import [\w.]+$/ } : STATEMENTS,
    ),
  imports: (text, packages) =>
    packages.some((name) => {
      const [first = "", second] = name.split(".");
      if (!text.includes(first)) return false;
      const direct = `(?:from[ \\t]+|import[ \\t](?:[\\w. \\t]{1,200},){0,20}[ \\t]{0,20})${anyOf([name])}\\b`;
      const fromParent = second ? `|from[ \\t]+${first}[ \\t]+import[\\s\\w(,]{0,200}\\b${second}\\b` : "";
      return new RegExp(`(?:^|[:;])[ \\t]*(?:${direct}${fromParent})`, "m").test(text);
    }),
  submodule: (specifier, name) => (specifier.endsWith(".") ? specifier + name : `${specifier}.${name}`),
  candidates(specifier, from) {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const inner = specifier.slice(dots).replaceAll(".", "/");
    // Which folder is on the import path is settled at run time, so each one above the file is tried.
    const roots =
      dots > 0
        ? [posix.join(posix.dirname(from), "../".repeat(dots - 1))]
        : foldersAbove(from).flatMap((folder) => [folder, posix.join(folder, "src")]);
    return roots.flatMap((root) => [
      posix.join(root, inner, "__init__.py"),
      ...(inner ? [posix.join(root, `${inner}.py`)] : []),
    ]);
  },
};
