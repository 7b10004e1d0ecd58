import { posix } from "node:path";
import { escaped, foldersAbove, type Library } from "./language.js";
import { feeding, resolveNearby, textOf } from "./resolve.js";
import type { Term } from "./terms.js";
import { lastName, stringIn, type Code } from "./tree.js";

// Code may open a file whose name it puts together at run time. The files that it may mean are found here.

const DATA_FILE = /\.(?:json|ya?ml|toml)$/;
/** Stands for a part of a file's name that is known only at run time. */
const ANY = "*";
/** Past this many files that a name with such a part matches, none is read. */
const MOST_MATCHES = 50;
/** No path has more pieces than this. The rest are other strings that flow into the same expression. */
const MOST_PIECES = 6;

/** Whether a name is a parameter, or is imported and named for a path. Following every import would parse many files. */
function isGiven(code: Code): boolean {
  const source = code.type === "name" ? code.binding?.flows[0]?.value.type : undefined;
  return source === "argument" || (source === "import" && /path|file|conf|dir/i.test(lastName(code) ?? ""));
}

/** The strings that a path is put together from, in the order in which they are written. */
function piecesOf({ code: source, frame }: Term, depth = 0): string[] {
  const codes = [...feeding([source])].sort((a, b) => a.at.start - b.at.start);
  const inTemplates = new Set(codes.flatMap((code) => (code.type === "text" ? code.parts : [])));
  return codes.flatMap((code) => {
    if (inTemplates.has(code)) return [];
    if (code.type === "text") return textOf(frame.term(code), () => ANY)?.replace(/^\*\//, "") ?? [];
    const values = isGiven(code) && depth < 3 ? resolveNearby(frame.term(code)) : [];
    return stringIn(code) ?? values.flatMap((value) => piecesOf(value, depth + 1));
  });
}

/** The files of the first folder in which one of these paths has any. */
function firstMatches(paths: Iterable<string>, modules: Library): string[] {
  const found: string[] = [];
  let folder: string | undefined;
  for (const path of paths) {
    const [start, ...rest] = path.split(ANY) as [string, ...string[]];
    if (found.length > 0 && start !== folder) break;
    folder = start;
    const pattern = new RegExp(`^${[start, ...rest].map(escaped).join("[^/]+")}$`);
    found.push(...(rest.length > 0 ? modules.search(pattern) : [path].filter((one) => modules.has(one))));
  }
  return found.length <= MOST_MATCHES ? found : [];
}

/**
 * The data files that an expression may open. A path is put together in many ways, so its pieces are joined and sought
 * from each folder above the source file. `f"agents/{name}.yaml"` gives every such file of that folder.
 */
export function dataFilesOf(source: Term): string[] {
  const { modules, path: from } = source.frame.module;
  const pieces = piecesOf(source);
  const names = pieces
    .slice(0, pieces.findIndex((piece) => DATA_FILE.test(piece)) + 1)
    .filter((piece) => /^[\w./*-]+$/.test(piece))
    .slice(-MOST_PIECES);
  const paths = names.flatMap((_, start) => {
    const path = posix.join(...names.slice(start));
    // Without a folder, `*.json` would match any file beside the source.
    return DATA_FILE.test(path) && !path.startsWith(ANY)
      ? foldersAbove(from).map((folder) => posix.join(folder, path))
      : [];
  });
  return firstMatches(paths, modules);
}

/** The modules that an import may stand for whose name ends in a part that is not known, as `f"plugins.{name}"` does. */
export function modulesLike(source: Term): string[] {
  const { modules, path: from } = source.frame.module;
  const isOwnPackage = ({ code }: Term): boolean => /^__(?:name|package)__$/.test(lastName(code) ?? "");
  const name = textOf(source, (part) => (isOwnPackage(part) ? "" : ANY)) ?? ANY;
  const isNarrow = !modules.staysNear && /^[\w./@~-]*[./]\*[\w./]*$/.test(name);
  return isNarrow ? firstMatches(modules.language.candidates(name, from, modules), modules) : [];
}
