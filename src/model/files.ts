import type { Json } from "./json.js";
import type { Span } from "./syntax.js";

export interface SourceFile {
  path: string;
  text: string;
}

/** Looks for the files whose paths match one pattern and, if there is a second, whose text matches that. */
export interface FileSearch {
  paths: RegExp;
  text?: RegExp;
  /** Further patterns for the text. They are tried only where `text` matches, so they may be slow ones. */
  also?: readonly RegExp[];
}

/**
 * The only way for a format to read the other files of a tree. It follows symbolic links, and records every path that
 * is asked about, present or not, so that a card is read again whenever an answer would change.
 */
export interface Files {
  has(path: string): boolean;
  /**
   * The paths of the files in a folder and below it, sorted. The root is "". With `only`, the files whose
   * paths do not match it are left out, and may come and go without the card being read again.
   */
  list(folder: string, only?: RegExp): string[];
  /** The sorted paths of the files that match. The card is read again when a file starts or stops matching. */
  search(search: FileSearch): Promise<string[]>;
  /** A file's text, or undefined if it is absent. A file that exists and cannot be read is also marked `opaque`. */
  text(path: string): Promise<string | undefined>;
  /** Reads many files as `text` does, in one request. */
  texts(paths: readonly string[]): Promise<Map<string, string>>;
  /**
   * These two are `text` and `search` for synchronous code. They give undefined if a file would have to be fetched
   * first.
   */
  textAtHand(path: string): string | undefined;
  searchAtHand(search: FileSearch): string[] | undefined;
  /**
   * Fetches the matching files, unless they are very many, so that `textAtHand` finds them. The card does not come to
   * depend on them.
   */
  readAhead(paths: RegExp): Promise<void>;
  /** Parses a file by its ending and gives its first document. A file that cannot be parsed is marked `opaque`. */
  document(path: string): Promise<Json | undefined>;
  /** Says that the card depends on a file in a way that cannot be worked out, so that any edit of it is `unknown`. */
  opaque(path: string): void;
  /**
   * Marks as `opaque` each submodule, and each link out of the tree, at or below this folder, since their content
   * cannot be seen.
   */
  opaqueWhereClosed(folder: string): void;
}

/** Where a value is written, when that is not the card's own file. */
export interface Origin {
  path: string;
  /** A pointer into that file's first document, or a stretch of its text. */
  at?: string | Span;
}

/**
 * Says which other files a format's cards can depend on. Each member narrows the search for the cards that an edit of
 * other files changes, so none may rule out a real dependant.
 */
export interface Dependence {
  /** The paths that such a card can depend on. By default it can depend on any. */
  on?: RegExp;
  /**
   * For cards that depend only on files in certain folders, as a Helm template does on its chart. This matches a path
   * that marks such a folder, such as a `Chart.yaml`, and its first group is the folder with its slash.
   */
  folderMarks?: RegExp;
  /** Whether an edit of the file `edited` can affect a card in the file `root`. By default it can. */
  reaches?: (edited: string, root: string) => boolean;
  /** The paths of the files that can hold such a card. By default they are all that the detector looks at. */
  roots?: RegExp;
  /** Every file that holds such a card has a line that matches this. By default the detector's marks serve. */
  marks?: RegExp;
  /**
   * Reduces a file to the part that can affect other files' cards. If an edit leaves that part as it was, as an edit of
   * a comment does, no dependants are searched for.
   */
  outline?: (file: SourceFile) => string | Promise<string>;
}
