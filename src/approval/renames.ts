import { labelOf } from "../capabilities/describe.js";
import { capabilitiesOf } from "../capabilities/held.js";
import { patternsOverlap } from "../capabilities/patterns.js";
import { cardsIn, type CardReader } from "../cards/reader.js";
import { HIDING_ESCAPE, literal, ZERO_BYTE } from "../cards/search.js";
import type { Comparison } from "../changes/comparison.js";
import type { CardEdit } from "../changes/edits.js";
import { effectOf, type Held } from "../model/capability.js";
import type { Card } from "../model/card.js";
import { unique } from "../model/collections.js";
import { SOURCE_FILES } from "../syntaxes/languages.js";
import { quote } from "../text/words.js";

type Rename = [before: string, after: string];

function renamesIn({ base, head }: CardEdit): Rename[] {
  const [before = [], after = []] = [base, head].map((card) => card?.format.namesInRules?.(card));
  return before.flatMap((old, index): Rename[] => (after[index] && after[index] !== old ? [[old, after[index]]] : []));
}

/** What a new name does to the rules of another card, if that is a gain. */
function gainIn(card: Card, [before, after]: Rename): string | undefined {
  const rulesOn = (name: string): Held[] =>
    capabilitiesOf(card).filter(
      (held) =>
        ["tool", "gate", "guard"].includes(held.kind) &&
        [held.name, ...(held.matches ?? [])].some((pattern) => patternsOverlap(pattern, name)),
    );
  const [old, now] = [rulesOn(before), rulesOn(after)];
  const onlyIn = (side: Held[], other: Held[]) => side.filter((held) => !other.some(({ kind }) => kind === held.kind));
  const escaped = onlyIn(old, now).find((held) => effectOf(held) === "restrains");
  const entered = onlyIn(now, old).find((held) => effectOf(held) === "grants");
  const effect = escaped ? `escapes ${labelOf(escaped)}` : entered && `comes under ${labelOf(entered)}`;
  return effect && `${effect} in ${quote(card.path, 200)}`;
}

/** The edits that rename a card out of a restraint, or into a grant, that another file holds. `effect` says which. */
export async function gainsByRenaming(
  { edits, head }: Comparison,
  reader: CardReader,
): Promise<{ edit: CardEdit; effect: string }[]> {
  const renamed = edits.map((edit) => ({ edit, renames: renamesIn(edit) })).filter(({ renames }) => renames.length > 0);
  if (renamed.length === 0) return [];
  const marks = unique(renamed.flatMap(({ renames }) => renames.map(([old]) => old.slice(0, old.indexOf("(") + 1))));
  const files = [...head.snapshot.files].filter(([path]) => !SOURCE_FILES.test(path));
  const pattern = [...marks.map(literal), HIDING_ESCAPE, ZERO_BYTE].join("|");
  const others = cardsIn(await reader.read(head.snapshot, files, { pattern }));
  return renamed.flatMap(({ edit, renames }) => {
    const [effect] = others.flatMap((card) => renames.flatMap((rename) => gainIn(card, rename) ?? []));
    return effect === undefined ? [] : { edit, effect };
  });
}
