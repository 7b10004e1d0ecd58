import { parseFile } from "../cards/parse.js";
import { Positions, type Position } from "../cards/positions.js";
import type { Json } from "../model/json.js";
import type { Fault } from "../model/rule.js";
import { oneLine } from "../text/words.js";

export interface Problem extends Position {
  path: string;
  pointer: string;
  message: string;
  help: string;
}

/** A file of settings or facts: one document, with faults that can be placed in it. */
export interface DataFile {
  /** Null when the file is empty; undefined when it has `problems`. */
  data: Json | undefined;
  text: string;
  document: number;
  problems: Problem[];
  place(faults: readonly Fault[]): Promise<Problem[]>;
}

export async function readDataFile(path: string, bytes: Uint8Array): Promise<DataFile> {
  const { text, language, documents, problem } = await parseFile(path, bytes);
  const document = Math.max(
    0,
    documents.findIndex((content) => content !== null),
  );
  const positions = () => Positions.of(text, language);
  const place = async (faults: readonly Fault[], index = document): Promise<Problem[]> => {
    const located = faults.length > 0 ? await positions() : undefined;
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

  if (bytes.length < 1000 && text.trim() === "") return { ...file, data: null, problems: [] };
  if (problem)
    return {
      ...file,
      data: undefined,
      problems: [
        {
          path,
          pointer: "",
          ...(await positions()).atOffset(problem.offset),
          message: problem.message,
          help: problem.help,
        },
      ],
    };
  const second = documents.findIndex((content, index) => content !== null && index > document);
  if (second === -1) return { ...file, data: documents[document] ?? null, problems: [] };
  return {
    ...file,
    data: undefined,
    problems: await place(
      [{ pointer: "", message: "This file holds more than one YAML document.", help: "Join them into one." }],
      second,
    ),
  };
}

export const describeProblems = (problems: readonly Problem[]): string =>
  problems
    .slice(0, 10)
    .map(({ path, line, column, message, help }) => `\n  ${oneLine(path)}:${line}:${column} ${message} ${help}`)
    .join("");
