import { labelOf } from "../../cards/card.js";
import type { CardReader } from "../../cards/reader.js";
import { compareTrees, type Comparison } from "../../changes/comparison.js";
import { mayWiden } from "../../model/report.js";
import type { FileRef, Snapshot } from "../../model/repository.js";
import { SOURCE_FILES } from "../../syntaxes/languages.js";
import { quote } from "../../text/words.js";

/** The branch's tree with these paths taken from the base's tip. */
function mergedTree(head: Snapshot, tip: Snapshot, paths: ReadonlySet<string>): Snapshot {
  const isTaken = ([path]: FileRef): boolean => paths.has(path);
  const isKept = (file: FileRef): boolean => !isTaken(file);
  return {
    files: new Map([...[...head.files].filter(isKept), ...[...tip.files].filter(isTaken)]),
    has: (path) => (paths.has(path) ? tip : head).has(path),
    async read(files, receive) {
      await head.read(files.filter(isKept), receive);
      await tip.read(files.filter(isTaken), receive);
    },
  };
}

/**
 * One side can make an agent take its tools from a list in another file, while the other side adds to that list.
 * Neither edit is a gain by itself, and git merges them cleanly. Each result names the branch's part in such a gain.
 */
export async function gainsThroughImports(
  reader: CardReader,
  ours: Comparison,
  theirs: Comparison,
): Promise<{ path: string; message: string }[]> {
  const mine = new Set(ours.paths.filter((path) => SOURCE_FILES.test(path)));
  const taken = new Set(theirs.paths.filter((path) => SOURCE_FILES.test(path) && !mine.has(path)));
  if (mine.size === 0 || taken.size === 0) return [];

  const { snapshot } = ours.head;
  const merge = await compareTrees(reader, snapshot, mergedTree(snapshot, theirs.head.snapshot, taken), "pairing");
  return merge.edits.flatMap(({ card, changes }) => {
    const judged = theirs.edits.filter((edit) => edit.card.path === card.path && edit.card.id === card.id);
    const seen = new Set(judged.flatMap((edit) => edit.changes.map(({ signature }) => signature)));
    if (!changes.some((change) => mayWiden(change) && !seen.has(change.signature))) return [];
    const imported = [...merge.base.files, ...merge.head.files].flatMap(({ path, needs }) =>
      path === card.path ? [...(needs?.keys() ?? [])] : [],
    );
    const path = [card.path, ...imported].find((file) => mine.has(file));
    const message = `Together with what the base branch has changed since this branch began, this file changes what ${labelOf(card)} in ${quote(card.path, 200)} may do.`;
    return path === undefined ? [] : [{ path, message }];
  });
}
