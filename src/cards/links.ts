import { posix } from "node:path";
import type { Card } from "../model/card.js";
import type { Snapshot } from "../model/repository.js";
import { decode } from "../syntaxes/decode.js";
import { cardsIn, type CardFile, type CardReader } from "./reader.js";

const MOST_HOPS = 8;

/** The path at which a chain of symbolic links ends. Undefined if it leaves the tree or does not end. */
export async function endOfLinks(start: string, snapshot: Snapshot): Promise<string | undefined> {
  let path = start;
  for (let hop = 0; hop <= MOST_HOPS; hop++) {
    const entry = snapshot.files.get(path);
    if (entry?.kind !== "link") return entry && path;
    let target = "";
    await snapshot.read([[path, entry]], (_, bytes) => (target = decode(bytes).text));
    if (posix.isAbsolute(target)) return undefined;
    path = posix.join(posix.dirname(path), target);
  }
  return undefined;
}

/** The cards at the end of a chain of links. A chain with no end has none. */
export const cardsAt = async (end: string | undefined, snapshot: Snapshot, reader: CardReader): Promise<Card[]> =>
  end === undefined ? [] : cardsIn(await reader.readPaths(snapshot, [end]));

/** Whether a symbolic link leads to a card of the same tree. */
export const pointsAtCard = async ({ path }: CardFile, snapshot: Snapshot, reader: CardReader): Promise<boolean> =>
  (await cardsAt(await endOfLinks(path, snapshot), snapshot, reader)).length > 0;
