import { textsOf, type Tree } from "../cards/programs.js";
import type { CardFile, CardReader } from "../cards/reader.js";
import type { FileRef } from "../model/repository.js";
import { languageOf, SOURCE_FILES } from "../syntaxes/languages.js";

/** One side of a difference: the whole tree, and its files that the other side lacks or has otherwise. */
export interface Differing {
  tree: Tree;
  files: readonly FileRef[];
}

/** The files of both sides, read into cards. */
export interface Touched {
  base: CardFile[];
  head: CardFile[];
}

async function outlinesOf({ tree, files }: Differing): Promise<Map<string, string | undefined>> {
  const sources = files.filter(([path, { kind }]) => kind !== "submodule" && SOURCE_FILES.test(path));
  const texts = await textsOf(tree, sources);
  return new Map(
    sources.map(([path, { id, kind }]) => {
      const text = kind === "file" ? texts.get(path) : undefined;
      return [path, text === undefined ? id : languageOf(path)?.outline({ path, text })];
    }),
  );
}

/** Whether the difference could change what some file imports. */
async function changesExports(base: Differing, head: Differing): Promise<boolean> {
  const [before, after] = [await outlinesOf(base), await outlinesOf(head)];
  return [...before.keys(), ...after.keys()].some((path) => (before.get(path) ?? "") !== (after.get(path) ?? ""));
}

/** Keeps those of the same files, as read in two trees, whose cards differ. */
export function withOtherCards(base: readonly CardFile[], head: readonly CardFile[]): Touched {
  const differs = (_: CardFile, index: number): boolean => base[index]?.cards !== head[index]?.cards;
  return { base: base.filter(differs), head: head.filter(differs) };
}

/** The untouched source files whose cards a difference changes. Unless it is `thorough`, most differences need no search. */
export async function dependantsOf(
  reader: CardReader,
  base: Differing,
  head: Differing,
  { thorough, onMissing }: { thorough: boolean; onMissing: (path: string) => void },
): Promise<Touched> {
  if (!thorough && !(await changesExports(base, head))) return { base: [], head: [] };
  const changed = new Set([...base.files, ...head.files].map(([path]) => path));
  const untouched = [...head.tree.files].filter(([path]) => !changed.has(path) && SOURCE_FILES.test(path));
  const search = { ...(!thorough && reader.searchForPrograms(untouched)), onMissing };
  const after = (await reader.read(head.tree, untouched, search)).filter(({ needs }) =>
    [...(needs?.keys() ?? [])].some((path) => changed.has(path)),
  );
  const before = await reader.read(
    base.tree,
    after.map(({ path, entry }) => [path, entry]),
  );
  return withOtherCards(before, after);
}
