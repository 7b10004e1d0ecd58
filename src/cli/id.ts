import { addressOf, familyOf, namesOf } from "../cards/card.js";
import { cardsOfFile } from "../judge/diff.js";
import { pathsSnapshot, toPosix } from "../sources/disk.js";
import { oneLine } from "../text/words.js";
import { policyOnDisk } from "./config.js";
import { print } from "./stdout.js";

/** One line for each card of the file. */
export async function run(path: string, flags: { config?: string }): Promise<number> {
  const cards = await cardsOfFile(pathsSnapshot([path]).snapshot, toPosix(path), await policyOnDisk(flags.config));
  for (const card of cards)
    print(`${oneLine((familyOf(card) !== undefined && namesOf(card)[0]) || addressOf(card.data))}\n`);
  return 0;
}
