import { familyOf, versionOf } from "../cards/card.js";
import type { CardReader } from "../cards/reader.js";
import type { History } from "../model/repository.js";
import type { Policy } from "../policy/policy.js";
import { tooSmall } from "../rules/version.js";
import type { Faults } from "./faults.js";
import { editOf, type CardEdit } from "../changes/edits.js";
import { Replay } from "./replay.js";

export const isRelease = ({ base, head }: CardEdit, policy: Policy): boolean =>
  Boolean(
    base &&
    head &&
    versionOf(base) !== versionOf(head) &&
    familyOf(head) === undefined &&
    policy.versionsOnRelease(head.path),
  );

/** Under `versions: on-release`, a new version answers for all that changed since the previous one was set. */
export async function editsSinceRelease(
  edits: readonly CardEdit[],
  policy: Policy,
  reader: CardReader,
  history: () => Promise<History>,
  notes: Faults,
): Promise<Map<CardEdit, CardEdit>> {
  const releases = edits.filter((edit) => isRelease(edit, policy));
  const spans = new Map<CardEdit, CardEdit>();
  if (releases.length === 0) return spans;
  // A card that stays beside its successor leaves no trace in the commit that adds the successor.
  const exhaustive = releases.some(({ card }) => card.format.link?.keeping);
  const replay = new Replay(await history(), reader, exhaustive);
  for await (const _step of replay.steps());

  for (const edit of releases) {
    const life = edit.base && replay.lives.get(edit.base);
    if (!life?.releaseSeen)
      notes.skip(
        tooSmall.id,
        "This clone is too shallow to show when the previous version was set, so earlier edits may be missed. Fetch the whole history.",
      );
    if (life) spans.set(edit, editOf({ base: life.released, head: edit.head }));
  }
  return spans;
}
