import { posix } from "node:path";
import { cardSetOf } from "../cards/card-set.js";
import { linkOf, namesOf } from "../cards/card.js";
import { pointsAtCard } from "../cards/links.js";
import { pairCards } from "../cards/pair.js";
import { attachmentsIn, cardsIn, type CardFile, type CardReader } from "../cards/reader.js";
import type { Card, CardSet } from "../model/card.js";
import { inStage } from "../model/progress.js";
import type { Entry, FileRef, Snapshot } from "../model/repository.js";
import { SOURCE_FILES } from "../syntaxes/languages.js";
import { dependantsOf } from "./dependants.js";
import { editOf, type CardEdit } from "./edits.js";
import { withTakeovers } from "./takeover.js";
import { groupBy } from "../model/collections.js";
import { searchForRelated } from "./related.js";

export interface Side {
  snapshot: Snapshot;
  /** The candidate files that differ from the other side's, and those whose cards differ through what they import. */
  files: CardFile[];
  /** Their cards, and those of the `related` files. */
  cards: CardSet;
}

/** What differs between two trees. */
export interface Comparison {
  base: Side;
  head: Side;
  /** Every path that differs, candidate or not. */
  paths: string[];
  edits: CardEdit[];
  /** Untouched files that the difference may bear on. */
  related: CardFile[];
  /** Untouched files that could not be searched, since the repository lacks their content. */
  missing: string[];
}

export const sameEntry = (a: Entry | undefined, b: Entry | undefined): boolean =>
  a?.id === b?.id && a?.kind === b?.kind;

/** A file's name without its folder and endings, by which a moved file can still be told. */
export const stemOf = (path: string): string => posix.basename(path).replace(/\..*/, "");

function differing(snapshot: Snapshot, other: Snapshot): FileRef[] {
  const files: FileRef[] = [];
  snapshot.files.forEach((entry, path) => sameEntry(entry, other.files.get(path)) || files.push([path, entry]));
  return files;
}

/** Files and folders that a card may name, and that the head no longer has. */
function gonePaths(files: readonly FileRef[], head: Snapshot): string[] {
  const gone = new Set<string>();
  for (const [file] of files)
    for (let path = file; path !== "." && !gone.has(path) && !head.has(path); path = posix.dirname(path))
      gone.add(path);
  return [...gone];
}

/** Marks the cards whose file is still there and no longer reads: the file's fault says all there is to say. */
export function editsBetween(
  baseFiles: readonly CardFile[],
  headFiles: readonly CardFile[],
  allBase: CardSet,
  linksToCards: ReadonlySet<CardFile> = new Set(),
): CardEdit[] {
  const unrecognised = new Map(
    headFiles.filter((file) => !file.recognised && !linksToCards.has(file)).map((file) => [file.path, file]),
  );
  const hadFile = new Set(baseFiles.map(({ path }) => path));
  const hasFile = new Set(headFiles.map(({ path }) => path));
  const newlyBroken = headFiles.filter(
    ({ path, resemblesCard, advisory }) => resemblesCard && !advisory && !hadFile.has(path),
  );
  const brokenByStem = groupBy(newlyBroken, ({ path }) => stemOf(path));
  const pairs = pairCards(cardsIn(baseFiles), cardsIn(headFiles), allBase);
  const edits = Array.from(inStage("Comparing cards", pairs), (pair) => editOf(pair));
  const deleted = new Set(edits.flatMap(({ head, card }) => (head || hasFile.has(card.path) ? [] : card.path)));

  function brokenFileOf({ path, advisory }: Card): string | undefined {
    // A settings or source file may be sound and hold no agent.
    if (advisory) return unrecognised.get(path)?.fault && path;
    if (!deleted.has(path)) return unrecognised.get(path)?.path;
    // A card that is moved and broken at once is one mistake.
    return (deleted.size === 1 && newlyBroken.length === 1 ? newlyBroken : brokenByStem.get(stemOf(path)))?.[0]?.path;
  }
  return withTakeovers(
    edits.map((edit) => {
      const unreadable = edit.head ? undefined : brokenFileOf(edit.card);
      return unreadable === undefined ? edit : { ...edit, changes: [], unreadable };
    }),
  );
}

/**
 * `reach` says how far to look among the untouched files: only as far as pairing needs, also for the cards
 * that the difference may break, or at every file. The last two give the same findings.
 */
export async function compareTrees(
  reader: CardReader,
  base: Snapshot,
  head: Snapshot,
  reach: "pairing" | "related" | "all",
): Promise<Comparison> {
  const [baseRefs, headRefs] = [differing(base, head), differing(head, base)];
  const missing: string[] = [];
  const onMissing = (path: string): void => void missing.push(path);
  const dependants = await dependantsOf(
    reader,
    { tree: base, files: baseRefs },
    { tree: head, files: headRefs },
    { thorough: reach === "all", onMissing },
  );
  const baseFiles = [...(await reader.read(base, baseRefs)), ...dependants.base];
  const headFiles = [...(await reader.read(head, headRefs)), ...dependants.head];
  const paths = [...new Set([...baseRefs, ...headRefs].map(([path]) => path))].sort();
  // A card in source code neither clashes with other cards nor links to them.
  const touched = [...baseFiles, ...headFiles].filter(({ program }) => !program);
  const cards = cardsIn(touched);
  const gone = reach === "pairing" ? [] : gonePaths(baseRefs, head);

  const bearsOnOthers =
    attachmentsIn(touched).length > 0 ||
    (reach === "pairing" ? cards.some(({ format }) => format.chain) : cards.length + gone.length > 0);
  let related: CardFile[] = [];
  if (bearsOnOthers || reach === "all") {
    const baseNames = new Set(
      cardsIn(baseFiles)
        .filter((card) => card.format.link)
        .flatMap(namesOf),
    );
    // A link that misses the base's card might name any card by its hash, which no search of the text would find.
    const strayLink = cardsIn(headFiles).some(
      (card) => linkOf(card) !== undefined && !card.format.chain?.family(card) && !baseNames.has(linkOf(card) ?? ""),
    );
    const search = reach === "all" || strayLink ? {} : searchForRelated(touched, gone);
    const changed = new Set(paths);
    // A symbolic link is related whatever its text: the branch may have broken it.
    const untouched: FileRef[] = [];
    head.files.forEach((entry, path) => {
      if ((search || entry.kind === "link") && !changed.has(path) && !SOURCE_FILES.test(path))
        untouched.push([path, entry]);
    });
    related = await reader.read(head, untouched, { ...search, onMissing });
  }

  const sideOf = (snapshot: Snapshot, files: CardFile[]): Side => ({
    snapshot,
    files,
    cards: cardSetOf(cardsIn([...related, ...files]), attachmentsIn([...related, ...files])),
  });
  const [baseSide, headSide] = [sideOf(base, baseFiles), sideOf(head, headFiles)];
  // A link to a card is no fault of the file, so it must not hide that the card which was there is gone.
  const linksToCards = new Set<CardFile>();
  for (const file of headFiles)
    if (file.linkTarget !== undefined && (await pointsAtCard(file, head, reader))) linksToCards.add(file);
  const edits = editsBetween(baseFiles, headFiles, baseSide.cards, linksToCards);
  return { base: baseSide, head: headSide, paths, related, missing, edits };
}
