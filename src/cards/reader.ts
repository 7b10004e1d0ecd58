import type { Attachment, Card } from "../model/card.js";
import { remember, unique } from "../model/collections.js";
import type { Contents, Detector, Format } from "../model/format.js";
import { watchHeap } from "../model/heap.js";
import { asText, isObject, valueAt, type Json, type JsonObject } from "../model/json.js";
import { LIMITS } from "../model/limits.js";
import { beginStage, inStage } from "../model/progress.js";
import type { Entry, FileRef, Snapshot } from "../model/repository.js";
import { MAY_HIDE_TEXT } from "../text/hidden.js";
import { MAY_HOLD_SECRET } from "../text/secrets.js";
import { decode, type Decoded } from "../syntaxes/decode.js";
import { measure } from "../syntaxes/measure.js";
import { notADocument, parseFully, tooLarge } from "../syntaxes/parse.js";
import { FileFault, pastLimit } from "../syntaxes/file-fault.js";
import { sketchesOf } from "../syntaxes/sketch.js";
import { syntaxOf } from "../syntaxes/index.js";
import type { Syntax } from "../model/syntax.js";
import { ProgramReader, type Build, type Program, type Tree } from "./programs.js";
import { inAnySpelling, literal, sifted, ZERO_BYTE, type Search } from "./search.js";

/** What one file holds. Its text is not kept: the few files with findings are read again. */
export interface CardFile {
  path: string;
  entry: Entry;
  cards: Card[];
  attachments: Attachment[];
  /** Whether a format claims it; it may still hold no card, as an empty registry does. */
  recognised: boolean;
  /** A search by text has passed over it so far. */
  unread?: boolean;
  fault?: FileFault;
  /** It cannot be read, and has a format's telling keys or a path that a format owns. */
  resemblesCard?: boolean;
  /** Only advisory detectors claim or resemble it. */
  advisory?: boolean;
  /** The `encodedMark` of a detector that claims it. */
  encodedMark?: string;
  isJsonSchema?: boolean;
  linkTarget?: string;
  byteOrderMark?: boolean;
  /** It is source code that may build cards. It has them only where it is read as part of a tree. */
  program?: Program;
  /** The other paths on which its cards depend. */
  needs?: Build["needs"];
}

/** Which files to look at, and as what. */
export interface Scope {
  includes(path: string): boolean;
  /** Whether the file is known to be a card without a look at its content. */
  mustBeCard(path: string): boolean;
  detectorsFor(path: string): readonly Detector[];
  /** The content of the file that the policy names under this key, for a card at this path. */
  fileFor?(key: string, path: string): Json | undefined;
}

/** Where files come from. Without `files`, source code is loaded for later but gives no cards. */
export type Source = Pick<Tree, "read"> & Partial<Tree> & Pick<Snapshot, "sift">;

const isJsonSchema = (document: Json | undefined): boolean =>
  isObject(document) &&
  (/json-schema\.org/.test(asText(document.$schema) ?? "") || document.type === "object") &&
  ["properties", "definitions", "$defs"].some((key) => isObject(document[key]));

/** One search of the file's text spares the rules on credentials and hidden characters a search of every value. */
const isPlainText = (text: string): boolean =>
  !MAY_HIDE_TEXT.test(text) && !MAY_HOLD_SECRET.test(text) && !(text.includes("\\") && /\\[^"n]/.test(text));

const markPatterns = new WeakMap<readonly Detector[], RegExp>();

/** Matches every text that these detectors might claim, once its escapes are spelt out. */
const marksOf = (detectors: readonly Detector[]): RegExp =>
  remember(markPatterns, detectors, () => {
    const words = detectors.flatMap(({ marks }) => (marks.length > 0 ? marks : [""]));
    return new RegExp(words.map((word) => (typeof word === "string" ? literal(word) : word.source)).join("|"));
  });

const keyOf = (path: string, { kind, id }: Entry): string => (id === "" ? path : `${kind} ${id} ${path}`);

/** Turns files into cards. A file is read once, however many trees share it. */
export class CardReader {
  private readonly files = new Map<string, CardFile>();
  private readonly formats = new Map<Detector, Format>();
  private readonly heavyFiles = new Map<string, number>();
  private readonly programs = new ProgramReader();
  private readonly builtFiles = new Map<Build, CardFile>();
  private room: number = LIMITS.heavyFiles;

  constructor(readonly scope: Scope) {}

  /** A `search` is for cards, so it also passes over the files that are too large to hold one. */
  async read(source: Source, files: Iterable<FileRef>, search?: Search): Promise<CardFile[]> {
    const includes = (path: string): boolean => this.scope.includes(path);
    const included: CardFile[] = [];
    const unread = new Map<FileRef, CardFile>();
    for (const ref of await sifted(source, files, includes, search?.pattern)) {
      const { 0: path, 1: entry } = ref;
      const key = keyOf(path, entry);
      let file = this.files.get(key);
      if (!file)
        this.files.set(
          key,
          (file = { path, entry, cards: [], attachments: [], recognised: false, unread: entry.kind !== "submodule" }),
        );
      if (file.unread) unread.set(ref, file);
      included.push(file);
    }

    const slowWork: (() => Promise<void>)[] = [];
    const advance = beginStage("Reading files", unread.size);
    const receive = (ref: FileRef, bytes: Uint8Array): void => {
      advance();
      const file = unread.get(ref);
      if (!file?.unread) return;
      const decoded = bytes.length > LIMITS.fileBytes ? undefined : decode(bytes);
      if (search && file.entry.kind !== "link" && (!decoded || search.wants?.(decoded.text) === false)) return;
      file.unread = false;
      watchHeap(bytes.length);
      if (decoded?.byteOrderMark) file.byteOrderMark = true;
      if (file.entry.kind === "link") file.linkTarget = decoded?.text ?? "";
      else if (decoded) this.readText(file, decoded, slowWork);
      else this.refuse(file, tooLarge(), bytes);
    };
    await source.read([...unread.keys()], receive, search?.onMissing);
    for (const work of inStage("Parsing files", slowWork)) await work();
    const built = new Map<CardFile, CardFile>();
    for (const file of inStage("Reading source code", source.files ? included.filter(({ program }) => program) : []))
      built.set(file, await this.builtIn(source as Tree, file, file.program as Program));
    return included.filter((file) => !file.unread).map((file) => built.get(file) ?? file);
  }

  /** One state of a file, if it has been read. */
  known(path: string, entry: Entry | undefined): CardFile | undefined {
    return entry && this.files.get(keyOf(path, entry));
  }

  /** Every state of a file that has been read and holds a card, or may. */
  cardFilesSeen(): CardFile[] {
    return [...this.files.values()].filter(
      ({ path, recognised, resemblesCard, program }) =>
        recognised || resemblesCard || program || this.scope.mustBeCard(path),
    );
  }

  /** Finds those of these source files that may build a card. */
  searchForPrograms(files: readonly FileRef[]): Search {
    const detectors = unique(files.map(([path]) => this.scope.detectorsFor(path))).flat();
    return { pattern: `${marksOf(unique(detectors.filter(({ program }) => program))).source}|${ZERO_BYTE}` };
  }

  private async builtIn(tree: Tree, file: CardFile, program: Program): Promise<CardFile> {
    const build = await this.programs.build(program, tree);
    return remember(this.builtFiles, build, () => ({
      ...file,
      ...build,
      recognised: build.cards.length > 0,
      resemblesCard: build.fault !== undefined,
      advisory: program.detectors.every(({ advisory }) => advisory),
    }));
  }

  /** Reads the files at these paths, and passes over any that the snapshot lacks. */
  readPaths(snapshot: Snapshot, paths: readonly string[]): Promise<CardFile[]> {
    const files = paths.flatMap((path): FileRef[] => {
      const entry = snapshot.files.get(path);
      return entry ? [[path, entry]] : [];
    });
    return this.read(snapshot, files);
  }

  /** Does at once what needs no module that is still unloaded, and queues the rest. */
  private readText(file: CardFile, { text, fault }: Decoded, slowWork: (() => Promise<void>)[]): void {
    const { path } = file;
    if (this.scope.detectorsFor(path).some(({ program }) => program)) {
      if (!this.marksFor(file).test(text)) return;
      // Source code may declare an encoding of its own, so the best guess at its text is read.
      const detectors = this.scope.detectorsFor(path).filter(({ program }) => program?.mayBuild({ path, text }));
      if (detectors.length > 0) file.program = { path, text, detectors };
      return;
    }
    if (fault) return void slowWork.push(() => this.refuseText(file, fault, text));
    const syntax = this.syntaxOf(file.path, text);
    const costly = syntax.name !== "json" || text.length > 20_000;
    if (costly && !this.hasMarks(file, text) && !this.scope.mustBeCard(file.path)) {
      // If this was a card at the base, the finding should say what became of it.
      if (!syntax.freeText) file.fault = notADocument(text);
      return;
    }
    const documents = syntax.parseQuickly?.(text);
    if (documents) return this.collect(file, documents, text, syntax, slowWork);
    slowWork.push(async () => {
      const result = await parseFully(text, syntax);
      if (result instanceof FileFault) await this.refuseText(file, result, text);
      else this.collect(file, result, text, syntax, slowWork);
    });
  }

  /** The syntax in which a file is read. */
  syntaxOf(path: string, text: string): Syntax {
    for (const detector of this.scope.detectorsFor(path)) {
      const chosen = detector.syntax?.(path, text);
      if (chosen) return chosen;
    }
    return syntaxOf(path, text);
  }

  private marksFor({ path }: CardFile): RegExp {
    return marksOf(this.scope.detectorsFor(path));
  }

  private hasMarks(file: CardFile, text: string): boolean {
    const marks = this.marksFor(file);
    return inAnySpelling(text, (spelling) => marks.test(spelling));
  }

  private noteResemblance(file: CardFile, test: (detector: Detector) => boolean | undefined): boolean {
    const resembled = this.scope.detectorsFor(file.path).filter(test);
    if (resembled.length === 0) return false;
    file.resemblesCard = true;
    file.advisory = resembled.every(({ advisory }) => advisory);
    return true;
  }

  private refuse(file: CardFile, fault: FileFault, bytes: Uint8Array): void {
    file.fault = fault;
    for (const sketch of sketchesOf(bytes, this.marksFor(file)))
      if (this.noteResemblance(file, (detector) => detector.resembles?.(sketch))) return;
    this.noteResemblance(file, ({ marks }) => marks.length === 0);
  }

  /** A file also counts as a card if a less careful program would read one from it. */
  private async refuseText(file: CardFile, fault: FileFault, text: string): Promise<void> {
    this.refuse(file, fault, Buffer.from(text));
    if (file.resemblesCard || !this.hasMarks(file, text)) return;
    const documents = (await this.syntaxOf(file.path, text).load()).salvage?.(text).filter(isObject) ?? [];
    this.noteResemblance(file, (detector) => documents.some((data) => detector.find(data, { path: file.path, text })));
  }

  /** Whether there is room to keep a card file. Other states of the same path share its room. */
  private admits(path: string, documents: Json[], text: string): boolean {
    // Only an alias can make a short text heavy.
    if (text.length < LIMITS.heavyFile / 64 && !text.includes("*")) return true;
    const { weight } = measure(documents);
    const more = weight - (this.heavyFiles.get(path) ?? 0);
    if (weight <= LIMITS.heavyFile || more <= 0) return true;
    if (more > this.room) return false;
    this.room -= more;
    this.heavyFiles.set(path, weight);
    return true;
  }

  private collect(
    file: CardFile,
    documents: Json[],
    text: string,
    syntax: Syntax,
    slowWork: (() => Promise<void>)[],
  ): void {
    const claims: [Detector, Contents, JsonObject, number][] = [];
    for (const [index, document] of documents.entries()) {
      if (!isObject(document)) continue;
      let claimed = false;
      for (const detector of this.scope.detectorsFor(file.path)) {
        const contents: Contents | undefined =
          claimed && !detector.advisory ? undefined : detector.find(document, { path: file.path, text });
        if (contents) claims.push([detector, contents, document, index]);
        claimed ||= contents !== undefined;
      }
    }
    if (claims.length > 0) file.advisory = claims.every(([{ advisory }]) => advisory);
    if (claims.length > 0 && !this.admits(file.path, documents, text)) {
      file.fault = pastLimit("it is one of too many very large card files", "Move bulk data out of the cards.");
      file.resemblesCard = true;
      return;
    }
    file.recognised = claims.length > 0;
    for (const [{ encodedMark }] of claims) file.encodedMark ??= encodedMark;
    if (!file.recognised) file.isJsonSchema = isJsonSchema(documents[0]);

    watchHeap(text.length);
    const plainText = file.recognised && isPlainText(text);
    const makeCards = (): void => {
      for (const [detector, { cards, attachments = [] }, document, documentIndex] of claims) {
        const format = this.formats.get(detector) as Format;
        const { of = (data: JsonObject) => asText(valueAt(data, format.identity.pointer)) } = format.identity;
        for (const { data, at, encoded } of cards)
          file.cards.push({
            data,
            at,
            encoded,
            format,
            path: file.path,
            syntax,
            advisory: detector.advisory,
            id: of(data, file.path) || undefined,
            document,
            documentIndex,
            plainText: plainText && !encoded,
            byteOrderMark: file.byteOrderMark,
            policyFile: detector.policyFile && this.scope.fileFor?.(detector.policyFile.key, file.path),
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
