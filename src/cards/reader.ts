import type { Attachment, Card } from "../model/card.js";
import { remember } from "../model/collections.js";
import type { Contents, Detector, Format } from "../model/format.js";
import { asText, isObject, valueAt, type Json, type JsonObject } from "../model/json.js";
import { LIMITS } from "../model/limits.js";
import type { Entry, FileRef, Snapshot } from "../model/repository.js";
import { decode } from "./decode.js";
import { parseFully, parseQuickly, tooLarge } from "./parse.js";
import { FileProblem } from "./problem.js";
import { sketchOf } from "./sketch.js";
import { languageOf } from "./syntax.js";

/** What one file holds. Its text is not kept: the few files with findings are read again. */
export interface CardFile {
  path: string;
  entry: Entry;
  cards: Card[];
  attachments: Attachment[];
  /** Whether a format claims it; it may still hold no card, as an empty registry does. */
  recognised: boolean;
  problem?: FileProblem;
  /** It has a problem, and a format's telling keys. */
  resemblesCard?: boolean;
  isJsonSchema?: boolean;
  linkTarget?: string;
}

/** Which files to look at, and as what. */
export interface Scope {
  includes(path: string): boolean;
  /** Whether the file is known to be a card without a look at its content. */
  mustBeCard(path: string): boolean;
  detectorsFor(path: string): readonly Detector[];
}

export type Source = Pick<Snapshot, "read">;

const isJsonSchema = (document: Json | undefined): boolean =>
  isObject(document) &&
  (/json-schema\.org/.test(asText(document.$schema) ?? "") || document.type === "object") &&
  ["properties", "definitions", "$defs"].some((key) => isObject(document[key]));

const markPatterns = new WeakMap<readonly Detector[], RegExp>();

/** Matches every text that these detectors might claim. An escape could spell any word. */
const marksOf = (detectors: readonly Detector[]): RegExp =>
  remember(
    markPatterns,
    detectors,
    () => new RegExp([...detectors.flatMap(({ marks }) => marks), String.raw`\\[uUx\r\n]`].join("|")),
  );

/** Turns files into cards. A file is read once, however many trees share it. */
export class CardReader {
  private readonly files = new Map<string, CardFile>();
  private readonly formats = new Map<Detector, Format>();

  constructor(readonly scope: Scope) {}

  /** `wanted` can pass over a file by its text, which is far cheaper than parsing it. */
  async read(source: Source, files: Iterable<FileRef>, wanted?: (text: string) => boolean): Promise<CardFile[]> {
    const keyOf = ([path, { kind, id }]: FileRef): string => `${kind} ${id} ${path}`;
    const included = [...files].filter(([path]) => this.scope.includes(path));
    const unread = [...new Map(included.map((file) => [keyOf(file), file]))]
      .filter(([key]) => !this.files.has(key))
      .map(([, file]) => file);
    const open = (ref: FileRef): CardFile =>
      remember(this.files, keyOf(ref), () => ({
        path: ref[0],
        entry: ref[1],
        cards: [],
        attachments: [],
        recognised: false,
      }));

    const slowWork: (() => Promise<void>)[] = [];
    for (const ref of unread) if (ref[1].kind === "submodule") open(ref);
    await source.read(
      unread.filter(([, { kind }]) => kind !== "submodule"),
      (ref, bytes) => {
        const decoded = bytes.length > LIMITS.fileBytes ? undefined : decode(bytes);
        if (ref[1].kind === "link") open(ref).linkTarget = decoded?.text ?? "";
        else if (!decoded) this.refuse(open(ref), tooLarge(), bytes);
        else if (wanted?.(decoded.text) === false) return;
        else if (decoded.problem) this.refuse(open(ref), decoded.problem, bytes);
        else this.readText(open(ref), decoded.text, slowWork);
      },
    );
    for (const work of slowWork) await work();
    return included.flatMap((ref) => this.files.get(keyOf(ref)) ?? []);
  }

  /** Does at once what needs no module that is still unloaded, and queues the rest. */
  private readText(file: CardFile, text: string, slowWork: (() => Promise<void>)[]): void {
    const language = languageOf(file.path, text);
    const costly = language === "yaml" || text.length > 20_000;
    if (costly && !marksOf(this.scope.detectorsFor(file.path)).test(text) && !this.scope.mustBeCard(file.path)) return;
    const documents = parseQuickly(text, language);
    if (documents) return this.collect(file, documents, slowWork);
    slowWork.push(async () => {
      const result = await parseFully(text, language);
      if (result instanceof FileProblem) this.refuse(file, result, Buffer.from(text));
      else this.collect(file, result, slowWork);
    });
  }

  private refuse(file: CardFile, problem: FileProblem, bytes: Uint8Array): void {
    const sketch = sketchOf(bytes);
    file.problem = problem;
    file.resemblesCard = this.scope.detectorsFor(file.path).some((detector) => detector.resembles(sketch));
  }

  private collect(file: CardFile, documents: Json[], slowWork: (() => Promise<void>)[]): void {
    const claims: [Detector, Contents, JsonObject, number][] = [];
    for (const [index, document] of documents.entries()) {
      if (!isObject(document)) continue;
      for (const detector of this.scope.detectorsFor(file.path)) {
        const contents = detector.find(document);
        if (!contents) continue;
        claims.push([detector, contents, document, index]);
        break;
      }
    }
    file.recognised = claims.length > 0;
    if (!file.recognised) file.isJsonSchema = isJsonSchema(documents[0]);

    const makeCards = (): void => {
      for (const [detector, { cards, attachments = [] }, document, documentIndex] of claims) {
        const format = this.formats.get(detector) as Format;
        const { of = (data: JsonObject) => asText(valueAt(data, format.identity.pointer)) } = format.identity;
        for (const { data, at, signed } of cards)
          file.cards.push({
            data,
            at,
            signed,
            format,
            path: file.path,
            id: of(data) || undefined,
            document,
            documentIndex,
          });
        for (const attachment of attachments) file.attachments.push(attachment);
      }
    };
    if (claims.every(([detector]) => this.formats.has(detector))) return makeCards();
    slowWork.push(async () => {
      for (const [detector] of claims)
        if (!this.formats.has(detector)) this.formats.set(detector, await detector.load());
      makeCards();
    });
  }
}

export const cardsIn = (files: readonly CardFile[]): Card[] => files.flatMap((file) => file.cards);
export const attachmentsIn = (files: readonly CardFile[]): Attachment[] => files.flatMap((file) => file.attachments);
