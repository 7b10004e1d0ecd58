import { parseFile } from "../syntaxes/parse.js";
import { Positions } from "../syntaxes/positions.js";
import type { Json } from "../model/json.js";
import type { Fault, PlacedFault } from "../model/rule.js";
import { oneLine } from "../text/words.js";

/** A file of settings or facts: one document, with faults that can be placed in it. */
export interface DataFile {
  /** Null when the file is empty; undefined when it has `faults`. */
  data: Json | undefined;
  text: string;
  document: number;
  faults: PlacedFault[];
  place(faults: readonly Fault[]): Promise<PlacedFault[]>;
}

/** The ending of `fileName` chooses the syntax, and `path` is what faults call the file. */
export async function readDataFile(fileName: string, bytes: Uint8Array, path = fileName): Promise<DataFile> {
  const { text, syntax, documents, fault } = await parseFile(fileName, bytes);
  const document = Math.max(
    0,
    documents.findIndex((content) => content !== null),
  );
  const place = async (faults: readonly Fault[], index = document): Promise<PlacedFault[]> => {
    const located = faults.length > 0 ? await Positions.of(text, syntax) : undefined;
    return faults.flatMap(({ pointer, onKey, message, help }) => {
      if (!located) return [];
      const { position, typed } = located.atPointer(index, pointer, onKey);
      const [what, how] = [message, help].map((wording) =>
        typeof wording === "string" ? wording : wording(typed),
      ) as [string, string];
      return { path, pointer, ...position, message: what, help: how };
    });
  };
  const file = { text, document, place };

  if (bytes.length < 1000 && text.trim() === "") return { ...file, data: null, faults: [] };
  if (fault)
    return {
      ...file,
      data: undefined,
      faults: [
        {
          path,
          pointer: "",
          ...new Positions(text).atOffset(fault.offset),
          message: fault.message,
          help: fault.help,
        },
      ],
    };
  const second = documents.findIndex((content, index) => content !== null && index > document);
  if (second === -1) return { ...file, data: documents[document] ?? null, faults: [] };
  return {
    ...file,
    data: undefined,
    faults: await place(
      [{ pointer: "", message: "This file holds more than one YAML document.", help: "Join them into one." }],
      second,
    ),
  };
}

export const describeFaults = (faults: readonly PlacedFault[]): string =>
  faults
    .slice(0, 10)
    .map(({ path, line, column, message, help }) => `\n  ${oneLine(path)}:${line}:${column} ${message} ${help}`)
    .join("");
