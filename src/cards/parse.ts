import type { Json } from "../model/json.js";
import { LIMITS } from "../model/limits.js";
import { decode, type Decoded } from "./decode.js";
import { measure } from "./measure.js";
import { parsePlainYaml } from "./plain-yaml.js";
import { FileProblem, pastLimit } from "./problem.js";
import { languageOf, loadSyntax, type Language } from "./syntax.js";

export const tooLarge = (): FileProblem =>
  pastLimit(`it is larger than ${LIMITS.fileBytes / 2 ** 20} MiB`, "Split it, or move bulk data out of it.");

/** Things that are plainly not a document, which a parser would describe badly or even accept. */
export function notADocument(text: string): FileProblem | undefined {
  const problem = (message: string, help: string, offset?: number) =>
    new FileProblem("file/syntax", message, help, offset);
  if (!/\S/.test(text)) return problem("This file is empty.", "Restore its content, or delete it.");
  if (text.startsWith("version https://git-lfs."))
    return problem(
      "This file is a Git LFS pointer, so its content cannot be reviewed.",
      "Take it out of LFS (`git lfs untrack`) and commit the file itself.",
    );
  if (text.startsWith("```"))
    return problem(
      "This file is wrapped in a Markdown code fence.",
      "Remove the first and the last line of backticks.",
    );
  const conflict = text.includes("<<<<<<<") || text.includes(">>>>>>>") ? /^(?:<{7}|>{7})(?: |\r?$)/m.exec(text) : null;
  return conflict
    ? problem(
        "This file still holds merge conflict markers.",
        "Resolve the conflict and remove the markers.",
        conflict.index,
      )
    : undefined;
}

/** At least the number of keys that the text has; more if a string holds something like one. */
function keysAtMost(text: string): number {
  let count = 0;
  for (let colon = text.indexOf(":"); colon !== -1; colon = text.indexOf(":", colon + 1)) {
    let before = colon - 1;
    while (text.charCodeAt(before) <= 32) before--;
    if (text.charCodeAt(before) === 34) count++;
  }
  return count;
}

/** The documents of an ordinary file, without loading a full parser. Undefined leaves the file to `parseFully`. */
export function parseQuickly(text: string, language: Language): Json[] | undefined {
  try {
    if (language === "yaml") {
      const documents = parsePlainYaml(text);
      if (documents) measure(documents);
      return documents;
    }
    const documents = [JSON.parse(text) as Json];
    // JSON.parse drops a repeated key in silence, which shows in the count.
    return measure(documents).keys === keysAtMost(text) ? documents : undefined;
  } catch {
    return undefined;
  }
}

export async function parseFully(text: string, language: Language): Promise<Json[] | FileProblem> {
  const problem = notADocument(text);
  if (problem) return problem;
  const syntax = await loadSyntax(language);
  try {
    const documents = syntax.parse(text);
    measure(documents);
    return documents;
  } catch (error) {
    if (error instanceof FileProblem) return error;
    throw error;
  }
}

export interface Parsed extends Decoded {
  language: Language;
  documents: Json[];
}

/** Reads one JSON or YAML file, however it was saved. */
export async function parseFile(path: string, bytes: Uint8Array): Promise<Parsed> {
  const decoded =
    bytes.length > LIMITS.fileBytes ? { ...decode(new Uint8Array()), problem: tooLarge() } : decode(bytes);
  const language = languageOf(path, decoded.text);
  const result = decoded.problem ?? parseQuickly(decoded.text, language) ?? (await parseFully(decoded.text, language));
  return result instanceof FileProblem
    ? { ...decoded, language, documents: [], problem: result }
    : { ...decoded, language, documents: result };
}
