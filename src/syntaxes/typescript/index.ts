import { posix } from "node:path";
import { anyOf, foldersAbove, type Language } from "../code/language.js";
import { outlineOf, type Statements } from "../code/outline.js";

const STATEMENTS: Statements = {
  start: /(?<=\n)(?=[\w$@])/,
  comment: /^[ \t]*\/\/.*\n?/gm,
  definition:
    /^(?![^]+\bexports?\b)(?:export )?(?:default )?(?:(?:async )?function\b|(?:abstract )?class\s|interface\s|type\s|const [\w$]+ = (?:async )?\([^()]*\)[^=\n]*=>)/,
  fieldsOf: (definition) => (/\bstatic\s/.test(definition) ? definition : ""),
  inert: /^(?![^]*\bexports?\b)(?:await )?(?:describe|test|it|main|console\.\w+)\b[.(]/,
  privateImport: /^import\s(?![^]*(?:[(=]|\bexport\b))/,
  binding: /^(?:export )?(?:const|let|var) ([\w$]+)/,
};

const ENDINGS = ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs"];

/** It stands for JavaScript too. */
export const typescript: Language = {
  name: "typescript",
  paths: /(?<!\.d|\.min)\.(?:[cm]?[jt]s|[jt]sx)$/,
  outline: ({ text }) => (text.includes("export") ? outlineOf(text, STATEMENTS) : ""),
  imports: (text, packages) =>
    packages.some((name) => text.includes(name)) &&
    new RegExp(`\\b(?:from\\s*|(?:require|import)\\s*\\(\\s*)["'](?:npm:)?${anyOf(packages)}["'/@]`).test(text),
  candidates(specifier, from) {
    // `@/` and `~/` are the usual aliases of a project's root or its `src` folder.
    const stems = /^\.\.?(?:\/|$)/.test(specifier)
      ? [posix.join(posix.dirname(from), specifier)]
      : /^[@~]\//.test(specifier)
        ? foldersAbove(from).flatMap((folder) =>
            ["src", ""].map((root) => posix.join(folder, root, specifier.slice(2))),
          )
        : [];
    return stems.flatMap((stem) =>
      /\.[cm]?[jt]sx?$/.test(stem)
        ? [stem, stem.replace(/js(x?)$/, "ts$1"), stem.replace(/\.js$/, ".tsx")]
        : [stem, posix.join(stem, "index")].flatMap((name) => ENDINGS.map((ending) => `${name}.${ending}`)),
    );
  },
};
