import { posix } from "node:path";
import { parseFile } from "../cards/parse.js";
import type { FileProblem } from "../cards/problem.js";
import type { CardFile, CardReader } from "../cards/reader.js";
import type { Snapshot } from "../model/repository.js";
import { bytesOf } from "../policy/load.js";
import type { Policy } from "../policy/policy.js";
import { fileDuplicateKey, fileLimit, fileSyntax, fileUnrecognised } from "../rules/file.js";
import { quote } from "../text/words.js";
import { aboutFile, type Draft } from "./draft.js";

const RULES = { "file/syntax": fileSyntax, "file/duplicate-key": fileDuplicateKey, "file/limit": fileLimit };
const MOST_HOPS = 8;

export async function pointsAtCard(link: CardFile, snapshot: Snapshot, reader: CardReader): Promise<boolean> {
  let file: CardFile | undefined = link;
  for (let hop = 0; file?.linkTarget !== undefined && hop < MOST_HOPS; hop++) {
    if (posix.isAbsolute(file.linkTarget)) return false;
    const path: string = posix.join(posix.dirname(file.path), file.linkTarget);
    [file] = await reader.readPaths(snapshot, [path]);
  }
  return (file?.cards.length ?? 0) > 0;
}

function whyCard({ path, isJsonSchema }: CardFile, policy: Policy): string | undefined {
  if (policy.lists(path)) return "The policy lists this file as a card";
  return policy.mustBeCard(path) && !isJsonSchema ? "This file is named like a card" : undefined;
}

/** The reader does not parse a file that holds none of a card's words, so it may not know that this one is broken. */
async function problemOf(path: string, snapshot: Snapshot): Promise<FileProblem | undefined> {
  const bytes = await bytesOf(snapshot, path);
  return bytes && (await parseFile(path, bytes)).problem;
}

export interface Tree {
  snapshot: Snapshot;
  reader: CardReader;
  policy: Policy;
}

/** The fault of a file that must be a card and is none. `because` is the caller's own reason why it must. */
export async function fileFault(
  file: CardFile,
  { snapshot, reader, policy }: Tree,
  because?: string,
): Promise<Draft | undefined> {
  const { path, entry } = file;
  const unrecognised = (message: string, help: string) => aboutFile(fileUnrecognised, path, message, help);
  if (file.recognised) {
    const required = policy.requiredFormat(path);
    const other = required === undefined ? undefined : file.cards.find(({ format }) => format.name !== required);
    return (
      other &&
      unrecognised(
        `The policy lists this file as ${quote(required)}, but it holds a card of the format ${quote(other.format.name)}.`,
        "Move it, or change the entry under `cards:`.",
      )
    );
  }

  const reason = because ?? whyCard(file, policy);
  const problem = file.problem ?? (reason && (await problemOf(path, snapshot)));
  if (problem && (reason || file.resemblesCard))
    return { ...aboutFile(RULES[problem.rule], path, problem.message, problem.help), place: problem.offset };
  if (reason === undefined) return undefined;
  if (entry.kind === "submodule")
    return unrecognised(
      `${reason}, but it is a submodule, whose content cannot be reviewed here.`,
      "Commit the card itself.",
    );
  if (entry.kind === "link")
    return (await pointsAtCard(file, snapshot, reader))
      ? undefined
      : unrecognised(
          `${reason}, but it is a symbolic link to ${quote(file.linkTarget, 200)}, which is no card in this tree.`,
          "Put the card itself here, or point the link at one.",
        );
  return unrecognised(
    `${reason}, but its content fits no known card format.`,
    "Give it the fields of a card. If it is no card, delete it, rename it, or list it under `exclude` in the policy.",
  );
}
