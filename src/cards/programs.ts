import type { Card } from "../model/card.js";
import { remember } from "../model/collections.js";
import type { Detector } from "../model/format.js";
import { asText, sameJson, valueAt } from "../model/json.js";
import { LIMITS } from "../model/limits.js";
import type { BuiltCard, Neighbours } from "../model/program.js";
import type { FileRef, Snapshot } from "../model/repository.js";
import type { Syntax } from "../model/syntax.js";
import { decode } from "../syntaxes/decode.js";
import { FileFault } from "../syntaxes/file-fault.js";
import { languageOf } from "../syntaxes/languages.js";

export type Tree = Pick<Snapshot, "files" | "read">;

/** A source file that may build cards. Which ones it builds depends on the tree that it is in. */
export interface Program {
  path: string;
  text: string;
  detectors: readonly Detector[];
}

/** What a program builds in one tree. */
export interface Build {
  cards: Card[];
  fault?: FileFault;
  /** The other paths that were asked about, each with its content's id, or undefined if no file was there. */
  needs: ReadonlyMap<string, string | undefined>;
}

function idIn({ files }: Tree, path: string): string | undefined {
  const entry = files.get(path);
  return entry?.kind === "file" ? entry.id : undefined;
}

/** The texts of source files. One that is too large has none. */
export async function textsOf(source: Pick<Tree, "read">, files: readonly FileRef[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (files.length > 0)
    await source.read(
      files,
      ([path], bytes) => bytes.length <= LIMITS.fileBytes && texts.set(path, decode(bytes).text),
    );
  return texts;
}

/** Each card of a program counts as one document of its file. */
function syntaxOver(path: string, built: readonly BuiltCard[]): Syntax {
  const start = { value: { start: 0, end: 0 }, exact: false, scalar: false };
  return {
    name: languageOf(path)?.name ?? "code",
    freeText: true,
    program: true,
    load: () =>
      Promise.resolve({
        parse: () => built.map(({ data }) => data),
        locator: () => (document, keys) => built[document]?.locate(keys) ?? start,
      }),
  };
}

async function cardsBuiltBy(program: Program, neighbours: Neighbours): Promise<Card[]> {
  const { path } = program;
  const built: BuiltCard[] = [];
  const syntax = syntaxOver(path, built);
  const cards: Card[] = [];
  for (const detector of program.detectors)
    for (const card of (await detector.program?.cardsOf(program, neighbours)) ?? []) {
      const [format, { data }] = [await detector.load(), card];
      const id = format.identity.of ? format.identity.of(data, path) : asText(valueAt(data, format.identity.pointer));
      const documentIndex = built.push(card) - 1;
      const { advisory } = detector;
      cards.push({ data, at: "", format, path, syntax, advisory, id: id || undefined, document: data, documentIndex });
    }
  return cards;
}

const sameCards = (a: readonly Card[], b: readonly Card[]): boolean =>
  a.length === b.length && a.every((card, i) => card.format === b[i]?.format && sameJson(card.data, b[i].data));

/** Reads programs into cards, once for each state of the files that they import. */
export class ProgramReader {
  private readonly builds = new Map<Program, Build[]>();
  private readonly texts = new Map<string, string | undefined>();

  /** Two builds of one program that have equal cards share the very same array of them. */
  async build(program: Program, tree: Tree): Promise<Build> {
    const earlier = remember(this.builds, program, (): Build[] => []);
    const known = earlier.findLast(({ needs }) => [...needs].every(([path, id]) => idIn(tree, path) === id));
    if (known) return known;

    const needs = new Map<string, string | undefined>();
    const build: Build = { cards: [], needs };
    try {
      const cards = await cardsBuiltBy(program, this.neighboursIn(tree, needs));
      build.cards = earlier.findLast((other) => sameCards(other.cards, cards))?.cards ?? cards;
    } catch (error) {
      if (!(error instanceof FileFault)) throw error;
      build.fault = error;
    }
    earlier.push(build);
    return build;
  }

  private neighboursIn(tree: Tree, needs: Map<string, string | undefined>): Neighbours {
    const keyOf = (path: string): string => `${idIn(tree, path)} ${path}`;
    const has = (path: string): boolean => needs.set(path, idIn(tree, path)).get(path) !== undefined;
    return {
      has,
      read: async (paths) => {
        const unread = paths.flatMap((path): FileRef[] => {
          const entry = tree.files.get(path);
          return has(path) && entry && !this.texts.has(keyOf(path)) ? [[path, entry]] : [];
        });
        const texts = await textsOf(tree, unread);
        for (const [path] of unread) this.texts.set(keyOf(path), texts.get(path));
        return new Map(
          paths.flatMap((path): [string, string][] => {
            const text = this.texts.get(keyOf(path));
            return text === undefined ? [] : [[path, text]];
          }),
        );
      },
    };
  }
}
