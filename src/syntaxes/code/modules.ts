import { parse as parseLoosely } from "jsonc-parser";
import { remember } from "../../model/collections.js";
import type { Files, SourceFile } from "../../model/files.js";
import { isObject, pointerTo, type Json } from "../../model/json.js";
import { FileFault } from "../file-fault.js";
import { languageOf } from "../languages.js";
import type { Facts } from "./facts.js";
import { findFacts } from "./find-facts.js";
import type { Language, Library } from "./language.js";
import { canParse, factsOf, loadGrammarOf, tooIntricate } from "./parse.js";
import { Frame, type Module } from "./terms.js";
import { assign, literal, member, nameAt, type Code } from "./tree.js";

/** What a format tells the reader of source code. */
export interface Subject {
  /** Whether an import is of a framework, and so is not followed. `path` is a nearby file of that name, if there is one. */
  isFramework(specifier: string, path: string | undefined, library: Library): boolean;
  /** How many imports away from the file a module is still read. By default there is no bound. */
  mostImports?: number;
  /** A file with a syntax error is at fault if it matches this and yields no card. */
  mentioned?: RegExp;
}

/** No reading of a real product comes near this. It only keeps an unforeseen shape of code from running for ever. */
const MOST_STEPS = 500_000;
/** An object of a framework's own class may lead to most of its repository. Past this, such an object stays unknown. */
const STEPS_FOR_OBJECTS = 150_000;

function codeOfData(value: Json, pointer: string): Code {
  const at = { start: 0, end: 0, pointer };
  if (typeof value !== "object" || value === null) return literal(value, at);
  const items = Object.entries(value).map(([key, inner]) => ({
    key: isObject(value) ? literal(key, at) : undefined,
    value: codeOfData(inner, pointerTo(pointer, key)),
  }));
  return { type: isObject(value) ? "dict" : "list", items, at };
}

function factsOfData(value: Json): Facts {
  const data = codeOfData(value, "");
  return findFacts(assign(member(nameAt("module", data.at), "exports", data.at), data), false);
}

/**
 * The files of a repository, as one reading needs them. Resolving never waits: a file that is not at hand counts as
 * absent and is noted, and `readModule` then fetches all such files at once and starts again.
 */
export class Modules implements Library {
  private readonly answers = new Map<string, unknown>();
  private readonly wanted = new Map<string, { path?: string; ask: () => Promise<unknown> }>();
  private opened = new Map<string, Module | undefined>();
  private readonly imports = new Map<string, string | undefined>();
  private steps = 0;
  /** How many imports lead to each module. */
  private readonly distances = new Map<string, number>();
  /** Set while `nearby` runs. */
  staysNear = false;

  constructor(
    readonly files: Files,
    readonly subject: Subject,
    readonly language: Language,
    start: string,
  ) {
    this.distances.set(start, 0);
  }

  private answer<T>(key: string, ask: () => Promise<T>, path?: string): T | undefined {
    if (!this.answers.has(key)) this.wanted.set(key, { path, ask });
    return this.answers.get(key) as T | undefined;
  }

  /** Fetches what was missed. False if nothing was. */
  async catchUp(): Promise<boolean> {
    const wanted = [...this.wanted];
    if (wanted.length === 0) return false;
    this.wanted.clear();
    const paths = wanted.flatMap(([, { path }]) => path ?? []);
    // One import leads to the next, so fetching only those that were missed would cost an attempt for each.
    if (paths.some(languageOf)) await this.files.readAhead(this.language.paths);
    await this.files.texts(paths);
    for (const [key, { ask }] of wanted) this.answers.set(key, await ask());
    this.opened = new Map();
    this.imports.clear();
    this.steps = 0;
    return true;
  }

  /** Whether an object is traced to its declared class, its subclasses and the calls that make it. */
  get tracesObjects(): boolean {
    return !this.staysNear && this.steps <= STEPS_FOR_OBJECTS;
  }

  countStep(): void {
    if (++this.steps > MOST_STEPS) throw tooIntricate();
  }

  has(path: string): boolean {
    return remember(this.answers, `has ${path}`, () => this.files.has(path)) as boolean;
  }

  private text(path: string): string | undefined {
    return this.files.textAtHand(path) ?? this.answer(`text ${path}`, () => this.files.text(path), path);
  }

  settings(path: string): Json | undefined {
    return remember(this.answers, `settings ${path}`, () => parseLoosely(this.text(path) ?? "") as Json) as Json;
  }

  search(paths: RegExp, text?: RegExp, ...also: RegExp[]): string[] {
    const search = { paths, text, also };
    return (
      this.files.searchAtHand(search) ??
      this.answer(`search ${paths} ${text} ${also.join(" ")}`, () => this.files.search(search)) ??
      []
    );
  }

  private factsAt(path: string): Facts | undefined {
    if (!languageOf(path))
      return this.answer(`data ${path}`, async () => factsOfData((await this.files.document(path)) ?? null), path);
    const text = this.text(path);
    if (!canParse(path)) return void this.answer(`grammar ${path}`, () => loadGrammarOf(path));
    const facts = text === undefined ? undefined : factsOf({ path, text });
    return facts instanceof FileFault ? void this.files.opaque(path) : facts;
  }

  /** A source file, or a JSON or YAML file as a module that exports its value. */
  open(path: string, known?: Facts): Module | undefined {
    return remember(this.opened, path, () => {
      const facts = known ?? this.factsAt(path);
      if (!facts) return undefined;
      const module = { path, facts, modules: this, callers: new Map(), subclasses: new Map() } as unknown as Module;
      return Object.assign(module, { frame: new Frame(module) });
    });
  }

  /** The file of the repository that an import stands for. */
  pathOf(specifier: string, from: string): string | undefined {
    const distance = (this.distances.get(from) ?? 0) + 1;
    if (distance > (this.subject.mostImports ?? Infinity)) return undefined;
    const isRelative = specifier.startsWith(".");
    const first = (paths: Iterable<string>): string | undefined => {
      for (const path of paths) if ((isRelative || path !== from) && this.has(path)) return path;
      return undefined;
    };
    const key = `${specifier} ${from}`;
    if (this.imports.has(key)) return this.imports.get(key);
    const near = first(this.language.candidates(specifier, from, this));
    const isFramework = !isRelative && this.subject.isFramework(specifier, near, this);
    const path = isFramework ? undefined : isRelative || near ? near : first(this.language.siblings(specifier, this));
    if (path) this.distances.set(path, Math.min(distance, this.distances.get(path) ?? distance));
    this.imports.set(key, path);
    return path;
  }
}

/** Hands a source file to `read`, again and again until every file that it needs is at hand. */
export async function readModule<Result>(
  file: SourceFile,
  files: Files,
  subject: Subject,
  read: (module: Module) => Result[],
): Promise<Result[]> {
  await loadGrammarOf(file.path);
  const facts = factsOf(file);
  if (facts instanceof FileFault) throw facts;
  const modules = new Modules(files, subject, languageOf(file.path) as Language, file.path);
  let results: Result[];
  try {
    do results = read(modules.open(file.path, facts) as Module);
    while (await modules.catchUp());
  } catch (error) {
    throw error instanceof RangeError ? tooIntricate() : error;
  }
  if (results.length > 0 || facts.errorAt === undefined || !subject.mentioned?.test(file.text)) return results;
  const message = "This file has a syntax error, and the agent that it seems to define cannot be found.";
  throw new FileFault("file/syntax", message, "Mend the code.", facts.errorAt);
}
