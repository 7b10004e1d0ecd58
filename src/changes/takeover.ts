import type { Card } from "../model/card.js";
import { groupBy } from "../model/collections.js";
import { mayWiden } from "../model/report.js";
import { labelOf } from "../cards/card.js";
import { editOf, type CardEdit } from "./edits.js";
import type { CardChange } from "./explain.js";

/**
 * Whatever reads a path now gets the card that is there, whatever it is called. These are its gains over the card that
 * was there before. They set no bump, since the two cards count their versions apart.
 */
export function gainsOver(before: Card, after: Card): CardChange[] {
  const context = `This path held ${labelOf(before)} before.`;
  if (before.format === after.format)
    return editOf({ base: before, head: after })
      .changes.filter(mayWiden)
      .map((change) => ({
        ...change,
        message: `${change.message} ${context}`,
        ...(change.gone && { gone: false, pointer: after.format.identity.pointer }),
      }));
  const message = `${context} That was a card of another format, so the two cannot be compared.`;
  const pointer = after.format.identity.pointer;
  return [
    {
      kind: "card-moved",
      kinds: ["card-moved"],
      pointer,
      message,
      impact: "breaking",
      authority: "unknown",
      signature: pointer,
    },
  ];
}

/** Marks each edit whose card takes over a path from a card that it is not paired with. */
export function withTakeovers(edits: readonly CardEdit[]): CardEdit[] {
  const isWhole = (card: Card | undefined): card is Card => card?.at === "" && !card.encoded;
  const movers = edits.filter(({ base, head }) => base?.path !== head?.path);
  const left = groupBy(movers.map(({ base }) => base).filter(isWhole), ({ path }) => path);
  return edits.map((edit) => {
    const { base, head } = edit;
    // A new card that needs approval as a whole has nothing to add.
    if (!isWhole(head) || base?.path === head.path || (!base && head.format.grantsAuthority?.(head))) return edit;
    const candidates = left.get(head.path) ?? [];
    const before = candidates.find(({ format }) => format === head.format) ?? candidates[0];
    const takeover = before ? gainsOver(before, head) : [];
    return takeover.length > 0 ? { ...edit, takeover } : edit;
  });
}
