import type { JsonObject } from "./json.js";
import type { Place } from "./syntax.js";

export interface SourceFile {
  path: string;
  text: string;
}

/** The other files of a program's tree. Its cards are read again whenever a path that it asked about changes. */
export interface Neighbours {
  has(path: string): boolean;
  /** The texts of those of these files that can be read. */
  read(paths: readonly string[]): Promise<Map<string, string>>;
}

/** A card that a program builds. No document holds it, so it knows the places of its values itself. */
export interface BuiltCard {
  data: JsonObject;
  locate: (keys: readonly string[]) => Place;
}

/** How a detector finds cards in source code, where they may depend on other files. */
export interface ProgramDetector {
  /** A quick search of the text. A file that fails it is not parsed. */
  mayBuild(file: SourceFile): boolean;
  /** Throws a `FileFault` if the file seems to build a card that cannot be read. */
  cardsOf(file: SourceFile, neighbours: Neighbours): Promise<BuiltCard[]>;
}
