import type { Json } from "../model/json.js";
import { LIMITS } from "../model/limits.js";
import { decode, type Decoded } from "./decode.js";
import { measure } from "./measure.js";
import { syntaxOf } from "./index.js";
import { FileFault, pastLimit } from "./file-fault.js";
import type { Syntax } from "../model/syntax.js";

export const tooLarge = (): FileFault =>
  pastLimit(`it is larger than ${LIMITS.fileBytes / 2 ** 20} MiB`, "Split it, or move bulk data out of it.");

/** Things that are plainly not a document, which a parser would describe badly or even accept. */
export function notADocument(text: string): FileFault | undefined {
  const fault = (message: string, help: string, offset?: number) => new FileFault("file/syntax", message, help, offset);
  if (!/\S/.test(text)) return fault("This file is empty.", "Restore its content, or delete it.");
  if (text.startsWith("version https://git-lfs."))
    return fault(
      "This file is a Git LFS pointer, so its content cannot be reviewed.",
      "Take it out of LFS (`git lfs untrack`) and commit the file itself.",
    );
  if (text.startsWith("```"))
    return fault("This file is wrapped in a Markdown code fence.", "Remove the first and the last line of backticks.");
  const conflict = text.includes("<<<<<<<") || text.includes(">>>>>>>") ? /^(?:<{7}|>{7})(?: |\r?$)/m.exec(text) : null;
  return conflict
    ? fault(
        "This file still holds merge conflict markers.",
        "Resolve the conflict and remove the markers.",
        conflict.index,
      )
    : undefined;
}

export async function parseFully(text: string, syntax: Syntax): Promise<Json[] | FileFault> {
  const fault = syntax.freeText ? undefined : notADocument(text);
  if (fault) return fault;
  const parser = await syntax.load();
  try {
    const documents = parser.parse(text);
    measure(documents);
    return documents;
  } catch (error) {
    if (error instanceof FileFault) return error;
    throw error;
  }
}

export interface Parsed extends Decoded {
  syntax: Syntax;
  documents: Json[];
}

/** Reads one file in the syntax of its ending, however it was saved. */
export async function parseFile(path: string, bytes: Uint8Array): Promise<Parsed> {
  const decoded = bytes.length > LIMITS.fileBytes ? { ...decode(new Uint8Array()), fault: tooLarge() } : decode(bytes);
  const syntax = syntaxOf(path, decoded.text);
  const result = decoded.fault ?? syntax.parseQuickly?.(decoded.text) ?? (await parseFully(decoded.text, syntax));
  return result instanceof FileFault
    ? { ...decoded, syntax, documents: [], fault: result }
    : { ...decoded, syntax, documents: result };
}
