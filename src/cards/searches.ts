import { remember } from "../model/collections.js";
import type { FileSearch } from "../model/files.js";
import type { FileRef, Snapshot } from "../model/repository.js";
import type { KeptTexts } from "./texts.js";
import type { Tree } from "./tree.js";

/**
 * With more unread files than this, git searches them first. Fewer are simply read, and their texts serve every later
 * search.
 */
const MANY_FILES = 3000;

export const keyOfSearch = ({ paths, text, also }: FileSearch): string => `${paths} ${text} ${also?.join(" ")}`;

const stateOf = ([path, { id }]: FileRef): string => id || path;

interface SearchedTree {
  /** The paths that match, by the key of the search. */
  found: Map<string, string[]>;
  /** The files to search, by the pattern of their paths. */
  candidates: Map<string, FileRef[]>;
}

/** Answers `Files.search`. Each state of a file is tested once for each pattern, however many trees share it. */
export class Searches {
  private readonly verdicts = new Map<string, Map<string, boolean>>();
  private readonly trees = new WeakMap<Tree, SearchedTree>();

  constructor(private readonly texts: KeptTexts) {}

  private knownOf(tree: Tree): SearchedTree {
    return remember(this.trees, tree, () => ({ found: new Map(), candidates: new Map() }));
  }

  private candidatesIn(tree: Tree, paths: RegExp): FileRef[] {
    return remember(this.knownOf(tree).candidates, paths.source, () => filesAmong(tree.stored.files, paths));
  }

  /** A file that a partial clone lacks is passed over here, and reported by the search for cards. */
  async readAhead(tree: Tree, paths: RegExp): Promise<void> {
    const unread = this.candidatesIn(tree, paths).filter((file) => !this.texts.get(file));
    if (unread.length <= MANY_FILES) await this.texts.load(tree, unread, () => undefined);
  }

  /** The paths that match a search, or undefined if a file would have to be read first. */
  atHand(tree: Tree, search: FileSearch): string[] | undefined {
    const [{ found }, key] = [this.knownOf(tree), keyOfSearch(search)];
    if (!found.has(key)) {
      const { matches, unread } = this.test(this.candidatesIn(tree, search.paths), search);
      if (unread.length === 0) found.set(key, matches);
    }
    return found.get(key);
  }

  async in(tree: Tree, search: FileSearch): Promise<string[]> {
    const found = this.atHand(tree, search) ?? (await this.among(tree, this.candidatesIn(tree, search.paths), search));
    this.knownOf(tree).found.set(keyOfSearch(search), found);
    return found;
  }

  /** The sorted paths of those files that match. */
  async among(
    source: Pick<Snapshot, "read" | "sift">,
    files: Iterable<FileRef>,
    search: FileSearch,
  ): Promise<string[]> {
    const candidates = filesAmong(files, search.paths);
    const { unread } = this.test(candidates, search);
    const sifted = unread.length > MANY_FILES ? await source.sift?.(unread, search.text?.source ?? "") : undefined;
    await this.texts.load(source, sifted ?? unread, () => undefined);
    return this.test(candidates, search, true).matches;
  }

  /** With `isFinal`, a file that is still unread has been ruled out by git, or is missing. */
  private test(files: readonly FileRef[], { text, also = [] }: FileSearch, isFinal = false) {
    const unread: FileRef[] = [];
    let matches = files;
    for (const pattern of text ? [text, ...also] : []) {
      const verdicts = remember(this.verdicts, String(pattern), () => new Map<string, boolean>());
      matches = matches.filter((file) => {
        let verdict = verdicts.get(stateOf(file));
        if (verdict === undefined) {
          const kept = this.texts.get(file);
          if (kept || isFinal) verdicts.set(stateOf(file), (verdict = pattern.test(kept?.text ?? "")));
          else unread.push(file);
        }
        return verdict;
      });
    }
    return { matches: matches.map(([path]) => path).sort(), unread };
  }
}

function filesAmong(files: Iterable<FileRef>, paths: RegExp): FileRef[] {
  const found: FileRef[] = [];
  for (const file of files) if (file[1].kind === "file" && paths.test(file[0])) found.push(file);
  return found;
}
