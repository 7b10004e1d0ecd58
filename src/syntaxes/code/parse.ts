import pythonGrammar from "@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm?bytes";
import tsxGrammar from "@vscode/tree-sitter-wasm/wasm/tree-sitter-tsx.wasm?bytes";
import typescriptGrammar from "@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm?bytes";
import { Language, Parser } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm?bytes";
import type { SourceFile } from "../../model/files.js";
import { pastLimit, type FileFault } from "../file-fault.js";
import { lower as lowerPython } from "../python/lower.js";
import { lower as lowerTypescript } from "../typescript/lower.js";
import { copyOf } from "./copy-tree.js";
import { findFacts } from "./find-facts.js";
import type { Facts } from "./facts.js";

/** The parser reports its progress about every hundred steps. A count, unlike a clock, gives every machine one verdict. */
const MOST_PROGRESS_REPORTS = 50_000;
const MOST_CHARACTERS = 1_000_000;
const KEPT_CHARACTERS = 2_500_000;
/** A branch has two versions of a file: its own, and that of its base. */
const KEPT_VERSIONS = 2;

let started: Promise<void> | undefined;
const parsers = new Map<() => Uint8Array, Parser>();

/** JavaScript may hold JSX, and only a `.ts` file may hold the casts that clash with it. */
const grammarOf = (path: string) =>
  path.endsWith(".py") ? pythonGrammar : /\.[cm]?ts$/.test(path) ? typescriptGrammar : tsxGrammar;

export const canParse = (path: string): boolean => parsers.has(grammarOf(path));

export async function loadGrammarOf(path: string): Promise<void> {
  if (canParse(path)) return;
  await (started ??= Parser.init({ wasmBinary: runtime() }));
  parsers.set(grammarOf(path), new Parser().setLanguage(await Language.load(grammarOf(path)())));
}

export const tooIntricate = () =>
  pastLimit(
    "its code is too long or too intricate to follow",
    "Define the agent in a smaller module. If the file is built or copied from elsewhere, list it under `exclude` in the policy.",
  );

function parse({ path, text }: SourceFile): Facts | FileFault {
  const grammar = grammarOf(path);
  const parser = parsers.get(grammar) as Parser;
  let reports = 0;
  parser.reset();
  const source = text.replace(/\r(?!\n)/g, "\n");
  const tree = parser.parse(source, null, { progressCallback: () => ++reports > MOST_PROGRESS_REPORTS });
  if (!tree) return tooIntricate();
  try {
    const { root, errorAt } = copyOf(tree, source);
    const isPython = grammar === pythonGrammar;
    return { ...findFacts((isPython ? lowerPython : lowerTypescript)(root), isPython), errorAt };
  } catch (error) {
    if (error instanceof RangeError) return tooIntricate();
    throw error;
  } finally {
    tree.delete();
  }
}

/** Several agents import the same modules, and both sides of a branch share most of theirs. The oldest in use is first. */
const kept = new Map<string, { path: string; grammar: unknown; facts: Facts | FileFault }>();
let keptCharacters = 0;

/** The facts of a source file, which are kept by its content. Its grammar must have been loaded. */
export function factsOf(file: SourceFile): Facts | FileFault {
  if (file.text.length > MOST_CHARACTERS) return tooIntricate();
  const [grammar, known] = [grammarOf(file.path), kept.get(file.text)];
  if (!kept.delete(file.text)) keptCharacters += file.text.length;
  const facts = known?.grammar === grammar ? known.facts : parse(file);
  kept.set(file.text, { path: file.path, grammar, facts });
  if (!known) dropOldFacts(file.path);
  return facts;
}

/** Facts take many times the memory of their text, and a replay never returns to a file's earlier versions. */
function dropOldFacts(path: string): void {
  const versions: string[] = [];
  kept.forEach((one, text) => one.path === path && versions.push(text));
  const drop = (text: string): void => {
    kept.delete(text);
    keptCharacters -= text.length;
  };
  versions.slice(0, -KEPT_VERSIONS).forEach(drop);
  for (const text of kept.keys()) {
    if (keptCharacters <= KEPT_CHARACTERS) break;
    drop(text);
  }
}
