import { posix } from "node:path";
import type { Tree } from "../cards/programs.js";
import type { CardFile, CardReader } from "../cards/reader.js";
import { remember, unique } from "../model/collections.js";
import type { Entry, FileRef, History, HistoryStep } from "../model/repository.js";
import { decode } from "../syntaxes/decode.js";
import { SOURCE_FILES } from "../syntaxes/languages.js";
import { withOtherCards, type Touched } from "./dependants.js";

/** Keeps the tree of a first-parent line as its steps go by, so that a step also touches the files that import its own. */
export class Timeline {
  private readonly files = new Map<string, Entry>();
  private readonly tree: Tree;
  /** For each path, the files that have asked about it at some time. */
  private readonly importers = new Map<string, Set<string>>();
  /** The symbolic links of the tree, each with the path that it points at once that has been read. */
  private readonly links = new Map<string, string | undefined>();
  private hasSkipped = false;

  constructor(
    history: Pick<History, "read">,
    private readonly reader: CardReader,
    /** Only these paths are read for cards. By default all are. */
    private readonly followed?: ReadonlySet<string>,
  ) {
    this.tree = { files: this.files, read: (files, receive) => history.read(files, receive) };
  }

  /** Passes a step without reading it. */
  skip(step: HistoryStep): void {
    this.apply(step);
    this.hasSkipped = true;
  }

  /** Passes a step, and gives the files whose cards it may have changed. */
  async take(step: HistoryStep): Promise<Touched> {
    const changed = new Set([...step.before.keys(), ...step.after.keys()]);
    if (this.hasSkipped && [...changed].some((path) => SOURCE_FILES.test(path))) {
      await this.read([...this.files].filter(([path]) => SOURCE_FILES.test(path)));
      this.hasSkipped = false;
    }
    const dependants = unique([...changed].flatMap((path) => [...(this.importers.get(path) ?? [])])).flatMap(
      (path): FileRef[] => {
        const entry = this.files.get(path);
        return entry && !changed.has(path) ? [[path, entry]] : [];
      },
    );
    const [base, before] = [await this.read(step.before), await this.read(dependants)];
    this.apply(step);
    const [head, after] = [await this.read(step.after), await this.read(dependants)];
    const others = withOtherCards(before, after);
    return { base: [...base, ...others.base], head: [...head, ...others.head] };
  }

  /** Whether the step that was just taken may bear on a card through a symbolic link, or through a template's values. */
  async bearsOnOtherCards(step: HistoryStep): Promise<boolean> {
    const { scope } = this.reader;
    const changed = [...step.before, ...step.after];
    const folders = changed.flatMap(([path]) => scope.detectorsFor(path).flatMap((one) => one.fills?.(path) ?? []));
    for (const folder of unique(folders)) {
      const templates = await this.read([...this.files].filter(([path]) => path.startsWith(folder)));
      if (templates.some(({ recognised }) => recognised)) return true;
    }

    if (changed.some(([path, { kind }]) => kind === "link" && scope.includes(path))) return true;
    if (![...this.links.keys()].some((path) => scope.includes(path))) return false;
    const unread = [...this.links].flatMap(([path, target]): FileRef[] =>
      target === undefined ? [[path, this.files.get(path) as Entry]] : [],
    );
    await this.tree.read(unread, ([path], bytes) =>
      this.links.set(path, posix.join(posix.dirname(path), decode(bytes).text)),
    );
    const targets = new Set(this.links.values());
    return changed.some(([path]) => targets.has(path));
  }

  private apply({ before, after }: HistoryStep): void {
    for (const path of before.keys()) {
      this.files.delete(path);
      this.links.delete(path);
    }
    for (const [path, entry] of after) {
      this.files.set(path, entry);
      if (entry.kind === "link") this.links.set(path, undefined);
    }
  }

  private async read(refs: Iterable<FileRef>): Promise<CardFile[]> {
    const wanted = [...refs].filter(([path]) => this.followed?.has(path) ?? true);
    const files = wanted.length === 0 ? [] : await this.reader.read(this.tree, wanted);
    for (const { path, needs } of files)
      for (const needed of needs?.keys() ?? []) remember(this.importers, needed, () => new Set()).add(path);
    return files;
  }
}
