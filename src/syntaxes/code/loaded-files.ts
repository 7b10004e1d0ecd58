import { posix } from "node:path";
import { unique } from "../../model/collections.js";
import { escaped, foldersAbove, type Library } from "./language.js";
import { resolveNearby, textOf } from "./resolve.js";
import type { Term } from "./terms.js";
import { childrenOf, lastName, stringIn, type Code } from "./tree.js";

// Code may open a file whose name it puts together at run time. The files that it may mean are found here.

const DATA_FILE = /\.(?:json|ya?ml|toml)$/;
/** Stands for a part of a file's name that is known only at run time. */
const ANY = "*";
/** Past this many files that a name with such a part matches, none is read. */
const MOST_MATCHES = 50;
/** An expression with more parts than this is no path, but data that the program works on. */
const MOST_PARTS = 100;
/** Only this many of the pieces before a file's name are tried as its folders. */
const MOST_FOLDERS = 5;

/** Whether a name is a parameter, or is imported and named for a path. Following every import would parse many files. */
function isGiven(code: Code): boolean {
  const source = code.type === "name" ? code.binding?.flows[0]?.value.type : undefined;
  return source === "argument" || (source === "import" && /path|file|conf|dir/i.test(lastName(code) ?? ""));
}

/** The strings that a path is put together from, in order. */
function piecesOf({ code, frame }: Term, seen = new Set<Code>()): string[] {
  if (seen.has(code) || seen.add(code).size > MOST_PARTS || code.type === "function") return [];
  if (code.type === "literal") return [stringIn(code) ?? []].flat();
  if (code.type === "text") return [textOf(frame.term(code), () => ANY)?.replace(/^\*\//, "") ?? []].flat();
  const parts = isGiven(code)
    ? resolveNearby(frame.term(code))
    : code.type === "name"
      ? (code.binding?.flows.map((flow) => frame.termAt(flow.value, flow)) ?? [])
      : // The name in `path.join` is no piece of the path.
        childrenOf(code).flatMap((part) => (part.at === code.at && part.type === "literal" ? [] : frame.term(part)));
  return parts.flatMap((part) => piecesOf(part, seen));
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
  const pieces = piecesOf(source).filter((piece) => /^[\w./*-]+$/.test(piece));
  // A variable may hold one of several names, as in `"admin.yaml" if admin else "desk.yaml"`.
  const found = pieces.flatMap((name, end) => {
    const folders = pieces
      .slice(0, end)
      .filter((piece) => !DATA_FILE.test(piece))
      .slice(-MOST_FOLDERS);
    const paths = [...folders, name].map((_, start) => posix.join(...folders.slice(start), name));
    // Without a folder, `*.json` would match any file beside the source.
    const sought = paths.filter((path) => DATA_FILE.test(path) && !path.startsWith(ANY));
    return firstMatches(
      sought.flatMap((path) => foldersAbove(from).map((folder) => posix.join(folder, path))),
      modules,
    );
  });
  return unique(found);
}

/** The modules that an import may stand for whose name ends in a part that is not known, as `f"plugins.{name}"` does. */
export function modulesLike(source: Term): string[] {
  const { modules, path: from } = source.frame.module;
  const isOwnPackage = ({ code }: Term): boolean => /^__(?:name|package)__$/.test(lastName(code) ?? "");
  const name = textOf(source, (part) => (isOwnPackage(part) ? "" : ANY)) ?? ANY;
  const isNarrow = !modules.staysNear && /^[\w./@~-]*[./]\*[\w./]*$/.test(name);
  return isNarrow ? firstMatches(modules.language.candidates(name, from, modules), modules) : [];
}
