import { addressOf } from "../cards/card.js";
import { cardsIn, type CardReader } from "../cards/reader.js";
import type { Comparison } from "../changes/comparison.js";
import type { Card } from "../model/card.js";
import { formatOf } from "../model/format.js";
import { sameJson, valueAt, type Json } from "../model/json.js";
import { LIMITS } from "../model/limits.js";
import type { Snapshot } from "../model/repository.js";
import { decode } from "../syntaxes/decode.js";
import { FileFault } from "../syntaxes/file-fault.js";
import { syntaxOf } from "../syntaxes/index.js";
import { parseFully } from "../syntaxes/parse.js";

/** An edit, in a file of values, of what a template's authority depends on. */
export interface FilledValue {
  path: string;
  card: Card;
  pointers: string[];
  /** Changes whenever the head's values at those pointers do. */
  id: string;
}

/** Looks up a value of the file. Where the file cannot be read, its id stands for every value, so any edit counts. */
async function valuesIn(snapshot: Snapshot, path: string): Promise<(pointer: string) => Json> {
  const entry = snapshot.files.get(path);
  if (!entry) return () => [];
  const read: { text?: string } = {};
  await snapshot.read([[path, entry]], (_file, bytes) => {
    if (entry.kind === "file" && bytes.length <= LIMITS.fileBytes) read.text = decode(bytes).text;
  });
  const documents = read.text === undefined ? undefined : await parseFully(read.text, syntaxOf(path, read.text));
  if (!documents || documents instanceof FileFault) return () => entry.id;
  return (pointer) =>
    documents.map((document) => valueAt(document, pointer)).filter((value): value is Json => value !== undefined);
}

export async function filledValues({ base, head, paths }: Comparison, reader: CardReader): Promise<FilledValue[]> {
  const found: FilledValue[] = [];
  for (const path of paths.filter((one) => reader.scope.includes(one)))
    for (const folder of reader.scope.detectorsFor(path).flatMap((detector) => detector.fills?.(path) ?? [])) {
      // A new template is up for review by itself.
      const templates = [...head.snapshot.files].filter(
        ([one]) => one.startsWith(folder) && base.snapshot.files.has(one),
      );
      const cards = cardsIn(await reader.read(head.snapshot, templates));
      if (cards.length === 0) continue;
      const [before, after] = [await valuesIn(base.snapshot, path), await valuesIn(head.snapshot, path)];
      for (const card of cards) {
        const pointers = (formatOf(card).filledFrom?.(card) ?? []).filter((at) => !sameJson(before(at), after(at)));
        if (pointers.length > 0) found.push({ path, card, pointers, id: addressOf([pointers, pointers.map(after)]) });
      }
    }
  return found;
}
