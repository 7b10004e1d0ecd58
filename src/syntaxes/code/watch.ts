/** Which calls a reader is looking for. */
export interface Watch {
  /** Whether a call of the class or function with this dotted name builds what the reader wants. */
  builds(fullName: string): boolean;
  /** Whether an import that leads to this file still means the framework, as in the framework's own repository. */
  isFramework(specifier: string, path: string, has: (path: string) => boolean): boolean;
  /** A name from another module of the repository is looked up at once if it matches, since it may be such a class. */
  likelyNames: RegExp;
  /** Matches the members of a built thing that matter, even where it cannot be told whose they are. */
  members?: RegExp;
  /** Matches a text that seems to make such a call, so that a syntax error cannot hide it. */
  mentioned: RegExp;
}
