import { cardsAt, endOfLinks } from "../cards/links.js";
import type { CardReader } from "../cards/reader.js";
import { sameEntry, type Comparison } from "../changes/comparison.js";
import { editOf, type CardEdit } from "../changes/edits.js";
import { gainsOver } from "../changes/takeover.js";
import type { Policy } from "../policy/policy.js";

/** A symbolic link where a card is expected, through which a branch changes what is read there. */
export interface Relink {
  path: string;
  target: string | undefined;
  /** The cards that the path now leads to, as if they stood there. Empty when it leads to nothing that is read. */
  edits: CardEdit[];
}

/** Cards are never read through a link, but the programs that use them do follow one. */
export async function relinks(
  { base, head, paths }: Comparison,
  reader: CardReader,
  policy: Policy,
): Promise<Relink[]> {
  const ownedByPath = (path: string): boolean =>
    policy.detectorsFor(path).some(({ advisory, marks }) => advisory && marks.length === 0);
  const hadCards = new Set(base.files.flatMap(({ path, cards }) => (cards.length > 0 ? path : [])));
  const links = new Set(
    paths.filter((path) => base.snapshot.files.get(path)?.kind === "link" && head.snapshot.files.has(path)),
  );
  head.snapshot.files.forEach(({ kind }, path) => kind === "link" && links.add(path));

  const found: Relink[] = [];
  for (const path of links) {
    if (!policy.includes(path) || !(policy.mustBeCard(path) || hadCards.has(path) || ownedByPath(path))) continue;
    const [was, target] = [await endOfLinks(path, base.snapshot), await endOfLinks(path, head.snapshot)];
    const cards = await cardsAt(target, head.snapshot, reader);
    if (cards.length === 0) {
      const isSame =
        was === target &&
        [path, target ?? path].every((one) => sameEntry(base.snapshot.files.get(one), head.snapshot.files.get(one)));
      if (ownedByPath(path) && !isSame && target !== path) found.push({ path, target, edits: [] });
    } else if (was !== target) {
      const before = await cardsAt(was, base.snapshot, reader);
      const edits = cards.map((card, index): CardEdit => {
        const [old, now] = [before.find(({ id }) => id === card.id) ?? before[index], { ...card, path }];
        if (!old) return editOf({ head: now });
        return { base: { ...old, path }, head: now, card: now, status: "modified", changes: gainsOver(old, card) };
      });
      found.push({ path, target, edits });
    }
  }
  return found;
}
