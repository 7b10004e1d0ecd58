import type { CardFile } from "../cards/card-file.js";
import type { CardReader } from "../cards/reader.js";
import type { Needs } from "../cards/recorded-files.js";
import { differing, Tree } from "../cards/tree.js";
import { remember, unique } from "../model/collections.js";
import type { Entry, FileRef, History, HistoryStep } from "../model/repository.js";
import { dependencesOf, rootsIn, type Touched } from "./dependants.js";

export function applyStep({ before, after }: HistoryStep, files: Map<string, Entry>): Map<string, Entry> {
  for (const path of before.keys()) files.delete(path);
  for (const [path, entry] of after) files.set(path, entry);
  return files;
}

export const touchesLinks = ({ before, after }: HistoryStep): boolean =>
  [...before.values(), ...after.values()].some(({ kind }) => kind === "link");

/**
 * Follows the tree along a first-parent history, one commit at a time. It finds the same dependants as `dependantsOf`,
 * but from an index of what each file has asked about, so that no commit needs a search of the tree.
 */
export class Timeline {
  private files = new Map<string, Entry>();
  /** Undefined after a step that was skipped, when neither the links nor the index are up to date. */
  private tree: Tree | undefined;
  private readonly indexed = new Set<unknown>();
  /** For each path, the files that have asked about it at some time. */
  private readonly askers = new Map<string, Set<string>>();
  /** What each file asked when it was last read. */
  private readonly needs = new Map<string, Needs>();

  constructor(
    private readonly history: Pick<History, "read">,
    private readonly reader: CardReader,
    /** Only these paths are read for cards. By default all are. */
    private readonly followed?: ReadonlySet<string>,
  ) {}

  /** Moves past a commit without reading its cards. */
  skip(step: HistoryStep): void {
    applyStep(step, this.files);
    this.tree = undefined;
    this.indexed.clear();
  }

  /** Moves past a commit, and returns the files whose cards it may have changed. */
  async take(step: HistoryStep): Promise<Touched> {
    const edited = unique([...step.before.keys(), ...step.after.keys()]);
    const old = this.tree ?? (await this.treeOf(this.files));
    const relinks = touchesLinks(step) || edited.some((path) => old.links.aliasesOf(path).length > 0);
    for (const kin of dependencesOf(this.reader)) {
      const [dependence] = kin;
      if (this.indexed.has(dependence) || !(relinks || edited.some((path) => dependence.on?.test(path) ?? true)))
        continue;
      await this.read(old, rootsIn(old, kin));
      this.indexed.add(dependence);
    }

    // Most steps leave the links alone, and then the one map of files is changed in place.
    const next = relinks ? await this.treeOf(applyStep(step, new Map(this.files))) : undefined;
    const aliases = next ? [...differing(old, next), ...differing(next, old)].map(([path]) => path) : [];
    const changed = new Set([...edited, ...aliases]);
    const affected = unique([...this.dependantsOf(step, edited, relinks), ...(await this.searchersOf(step, old))]);
    const dependants = affected.filter((path) => !changed.has(path));

    const [base, before] = [await this.read(old, old.refsAt(changed)), await this.read(old, old.refsAt(dependants))];
    this.files = next ? (next.stored.files as Map<string, Entry>) : applyStep(step, this.files);
    const now = (this.tree = next ?? new Tree(old.stored, old.links, old.aliases));
    const [head, after] = [await this.read(now, now.refsAt(changed)), await this.read(now, now.refsAt(dependants))];
    const wasReread = (_: CardFile, index: number): boolean => before[index] !== after[index];
    return { base: [...base, ...before.filter(wasReread)], head: [...head, ...after.filter(wasReread)] };
  }

  private dependantsOf({ before, after }: HistoryStep, edited: readonly string[], relinks: boolean): string[] {
    const cameOrWent = edited.filter((path) => before.get(path)?.kind !== after.get(path)?.kind);
    // A link or a new submodule changes the answers for paths other than its own.
    if (relinks || cameOrWent.some((path) => after.get(path)?.kind === "submodule")) return [...this.needs.keys()];
    const listers = cameOrWent.length === 0 ? [] : [...this.needs];
    return unique([
      ...edited.flatMap((path) => [...(this.askers.get(path) ?? [])]),
      ...listers.flatMap(([path, needs]) => (cameOrWent.some((one) => needs.lists(one)) ? path : [])),
    ]);
  }

  /** The files that made a search whose result this commit changes. */
  private async searchersOf({ before, after }: HistoryStep, tree: Tree): Promise<string[]> {
    const { searches } = this.reader.readings;
    const verdicts = new Map<string, boolean>();
    const searchers: string[] = [];
    for (const [path, needs] of this.needs)
      for (const [key, { search }] of needs.searches) {
        if (!verdicts.has(key)) {
          const [was, is] = [await searches.among(tree, before, search), await searches.among(tree, after, search)];
          verdicts.set(key, was.join("\0") !== is.join("\0"));
        }
        if (verdicts.get(key)) searchers.push(path);
      }
    return searchers;
  }

  private treeOf(files: Map<string, Entry>): Promise<Tree> {
    return this.reader.treeOf({ files, read: (...request) => this.history.read(...request) });
  }

  private async read(tree: Tree, refs: readonly FileRef[]): Promise<CardFile[]> {
    const wanted = refs.filter(([path]) => this.followed?.has(path) ?? true);
    const files = wanted.length === 0 ? [] : await this.reader.read(tree, wanted);
    for (const { path, needs } of files) {
      if (needs) this.needs.set(path, needs);
      for (const asked of needs?.paths ?? []) remember(this.askers, asked, () => new Set()).add(path);
    }
    return files;
  }
}
