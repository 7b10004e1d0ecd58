import { reported, type Decision } from "../approval/decide.js";
import type { Gated } from "../approval/gated-change.js";
import { capabilitiesOf } from "../capabilities/held.js";
import type { Comparison } from "../changes/comparison.js";
import { effectOf, type CapabilityChange } from "../model/capability.js";
import { groupBy } from "../model/collections.js";
import { mayWiden, type ApprovalChange, type ApprovalReport } from "../model/report.js";
import type { Snapshot } from "../model/repository.js";
import { Positions } from "../syntaxes/positions.js";
import { redacted } from "../text/secrets.js";
import { nearestPointer, positionIn, textsOf } from "./places.js";

const keyOf = ({ kind, scope, name }: CapabilityChange): string => `${kind}\0${scope}\0${name}`;

/** What a card grants when it is added or comes into force, apart from what has a change of its own. */
function broughtBy({ edit, change, kinds }: Gated): CapabilityChange[] | undefined {
  if (change || !edit?.head || !kinds.some((kind) => kind === "card-added" || kind === "card-activated"))
    return undefined;
  const told = new Set(
    edit.changes.filter(mayWiden).flatMap(({ capability }) => (capability ? keyOf(capability) : [])),
  );
  return capabilitiesOf(edit.head)
    .filter((held) => effectOf(held) === "grants" && !held.dormant && !told.has(keyOf(held)) && told.add(keyOf(held)))
    .map(({ kind, name, scope, implied, opaque, value }) => ({ kind, name, scope, implied, opaque, after: value }));
}

/** Each entry of the report beside the change that it comes from. */
type Entries = [Gated, ApprovalChange][];

function entriesOf(gated: readonly Gated[], { approval, changes }: Decision): { needed: Entries; exempt: Entries } {
  const entry = (item: Gated, listed = reported(item, [])): Entries[number] => [
    item,
    {
      ...listed,
      ...redacted({ authority: item.change?.authority, text: item.change?.text, brings: broughtBy(item) }),
      ...(item.side && { side: item.side }),
    },
  ];
  const needed = new Set(changes);
  const isGain = ({ change, guarded, side }: Gated): boolean => (change ? mayWiden(change) : !guarded && !side);
  return {
    needed: changes.map((item, index) => entry(item, approval.changes?.[index])),
    exempt: gated.filter((item) => !needed.has(item) && isGain(item)).map((item) => entry(item)),
  };
}

async function addPositions(entries: Entries, snapshot: Snapshot): Promise<void> {
  const byPath = groupBy(entries, ([{ path }]) => path);
  for (const [path, text] of await textsOf(byPath.keys(), snapshot)) {
    let positions: Positions | undefined;
    for (const [{ edit, change, pointer }, entry] of byPath.get(path) ?? []) {
      if (!edit) continue;
      const { base, head, card } = edit;
      positions ??= await Positions.of(text, card.syntax);
      const place = change?.gone && base && head ? nearestPointer(pointer, base.data, head.data) : pointer;
      Object.assign(entry, positionIn(card, place, positions));
    }
  }
}

/** The approval with what each change brings, and with the gains that need none. Given `trees`, each gets its line. */
export async function withGains(
  gated: readonly Gated[],
  decision: Decision,
  trees?: Pick<Comparison, "base" | "head">,
): Promise<ApprovalReport> {
  const { needed, exempt } = entriesOf(gated, decision);
  if (trees)
    for (const [side, entries] of groupBy([...needed, ...exempt], ([{ side }]) => side))
      await addPositions(entries, trees[side ?? "head"].snapshot);
  return {
    ...decision.approval,
    ...(needed.length > 0 && { changes: needed.map(([, entry]) => entry) }),
    ...(exempt.length > 0 && { exempt: exempt.map(([, entry]) => entry) }),
  };
}
