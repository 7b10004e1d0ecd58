import { posix } from "node:path";
import type { Snapshot } from "../model/repository.js";
import type { CardFile, CardReader } from "./reader.js";

const MOST_HOPS = 8;

/** Whether a symbolic link leads to a card of the same tree. */
export async function pointsAtCard(link: CardFile, snapshot: Snapshot, reader: CardReader): Promise<boolean> {
  let file: CardFile | undefined = link;
  for (let hop = 0; file?.linkTarget !== undefined && hop < MOST_HOPS; hop++) {
    if (posix.isAbsolute(file.linkTarget)) return false;
    const path: string = posix.join(posix.dirname(file.path), file.linkTarget);
    [file] = await reader.readPaths(snapshot, [path]);
  }
  return (file?.cards.length ?? 0) > 0;
}
