import type { ChangeRow, Delta } from "../../../model/change-table.js";
import type { ListedNoun } from "../../../model/change-kind.js";
import { quote } from "../../../text/words.js";

/** The key of a list item in the view, without the number that a repeated key gets. */
export const nameAt = ({ keys }: Delta, depth: number): string => quote(keys[depth]?.split("\0")[0]);

export const turnedOn = ({ after }: Delta): boolean => after === true;
export const turnedOff = ({ before }: Delta): boolean => before === true;

/** The two rows of a list that callers rely on: losing an item breaks them, and gaining one does not. */
export function membership(list: string, noun: string): ChangeRow[] {
  const kind = noun.toLowerCase().replace(" ", "-") as ListedNoun;
  const row = (on: "added" | "removed", impact: "additive" | "breaking", edit: string): ChangeRow => ({
    at: `${list}/*`,
    on,
    kind: `${kind}-${on}`,
    edit,
    impact,
    authority: "same",
    message: (delta) => `${noun} ${nameAt(delta, delta.keys.length - 1)} was ${on}.`,
  });
  return [row("removed", "breaking", `${noun} removed or renamed`), row("added", "additive", `${noun} added`)];
}
