import { groupBy, remember, unique } from "../model/collections.js";
import { CardwardenError } from "../model/errors.js";
import { LIMITS } from "../model/limits.js";
import type { FileRef, Snapshot } from "../model/repository.js";
import { isWithin, withParents } from "../model/json.js";

/** The result of following a path through symbolic links. */
export interface Route {
  /** The path with every link resolved. It is undefined if the path leaves the tree, or the links form a loop. */
  end: string | undefined;
  /** The links on the way. */
  links: string[];
}

const topOf = (path: string): string => path.split("/", 1)[0] as string;

/** The symbolic links of a tree. */
export class SymbolicLinks {
  private readonly byEnd: Map<string | undefined, string[]>;
  /** The first name in the path of each link. A path that starts with another name crosses none. */
  private readonly tops: ReadonlySet<string>;
  private readonly names = new Map<string, string[]>();
  private namesMade = 0;

  /** `targets` holds the text of each link. */
  constructor(
    readonly targets: ReadonlyMap<string, string>,
    private readonly files: Snapshot["files"],
  ) {
    this.tops = new Set([...targets.keys()].map(topOf));
    // Links in `node_modules` are left out: they often form loops, and no vendor looks for an agent there.
    const links = [...targets.keys()].filter((link) => !/(?:^|\/)node_modules\//.test(link));
    this.byEnd = groupBy(links, (link) => this.follow(link).end);
  }

  static async of({ files, read }: Pick<Snapshot, "files" | "read">): Promise<SymbolicLinks> {
    const links: FileRef[] = [];
    files.forEach((entry, path) => entry.kind === "link" && links.push([path, entry]));
    const targets = new Map<string, string>();
    // A link whose text a partial clone lacks is taken to lead out of the tree, where nothing is known.
    if (links.length > 0)
      await read(
        links,
        // A link's target is not decoded like a document, since a byte-order mark in it is part of the name.
        ([path], bytes) => targets.set(path, Buffer.from(bytes).toString()),
        (path) => targets.set(path, "/"),
      );
    return new SymbolicLinks(targets, files);
  }

  /** Walks a path as the operating system does, so `..` after a link goes up from the link's target. */
  follow(path: string): Route {
    const links: string[] = [];
    if (!this.tops.has(topOf(path)) && !/(?:^|\/)\.{0,2}(?:\/|$)/.test(path)) return { end: path, links };
    const [walked, ahead] = [[] as string[], path.split("/")];
    for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
      if (["", ".", ".."].includes(name)) {
        const isLost = links.length > 0 && this.stopsAt(walked.join("/"), name, links);
        if (isLost || (name === ".." && walked.pop() === undefined)) return { end: undefined, links };
        continue;
      }
      const here = [...walked, name].join("/");
      const target = this.targets.get(here);
      if (target === undefined) walked.push(name);
      else if (links.push(here) > LIMITS.linkHops || target.startsWith("/")) return { end: undefined, links };
      else ahead.unshift(...target.split("/"));
    }
    return { end: walked.join("/"), links };
  }

  /** The operating system finds nothing at `a.json/` or at `absent/../a.json`, though both look like `a.json`. */
  private stopsAt(place: string, next: string, links: readonly string[]): boolean {
    if (next !== "..") return this.files.get(place)?.kind === "file";
    const isInside = (path: string): boolean => path !== place && isWithin(path, place);
    return !links.some(isInside) && ![...this.files.keys()].some(isInside);
  }

  /** The other paths that lead to a file. `passed` are the links that such a path must not take again. */
  aliasesOf(path: string, passed: readonly string[] = []): string[] {
    if (this.byEnd.size === 0) return [];
    return [...withParents(path)].flatMap((end) =>
      (this.byEnd.get(end) ?? [])
        .filter((link) => !passed.includes(link))
        .flatMap((link) =>
          passed.length === 0
            ? remember(this.names, link, () => this.namesOf(link, []))
            : isWithin(link, end)
              ? link
              : this.namesOf(link, passed),
        )
        .map((name) => name + (end === "" ? `/${path}` : path.slice(end.length))),
    );
  }

  /** Gives a link's own path, and the further paths that it has if it lies in a folder that other links lead to. */
  private namesOf(link: string, passed: readonly string[]): string[] {
    if (passed.length > 0 && ++this.namesMade > LIMITS.nestedLinks)
      throw new CardwardenError(
        `The symbolic links of this tree lead into one another in more than ${LIMITS.nestedLinks} ways, so what a vendor would load through them cannot be worked out. Remove the links that form a ring.`,
      );
    return unique([link, ...this.aliasesOf(link, [...passed, link])]);
  }
}
