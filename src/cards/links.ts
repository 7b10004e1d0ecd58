import { posix } from "node:path";
import type { Snapshot } from "../model/repository.js";
import { decode } from "../syntaxes/decode.js";
import type { CardFile, CardReader } from "./reader.js";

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

/** The file that a path stands for: itself, or the one that its links lead to. */
export async function fileBehind(path: string, snapshot: Snapshot, reader: CardReader): Promise<CardFile | undefined> {
  const end = await endOfLinks(path, snapshot);
  return end === undefined ? undefined : (await reader.readPaths(snapshot, [end]))[0];
}

/** Whether a symbolic link leads to a card of the same tree. */
export const pointsAtCard = async ({ path }: CardFile, snapshot: Snapshot, reader: CardReader): Promise<boolean> =>
  ((await fileBehind(path, snapshot, reader))?.cards.length ?? 0) > 0;
