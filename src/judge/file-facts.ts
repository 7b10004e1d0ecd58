import { pointsAtCard } from "../cards/links.js";
import type { CardFile, CardReader } from "../cards/reader.js";
import { bytesOf, type Snapshot } from "../model/repository.js";
import type { Policy } from "../policy/policy.js";
import type { FileFacts } from "../rules/hooks.js";
import { parseFile } from "../syntaxes/parse.js";

export interface Tree {
  snapshot: Snapshot;
  reader: CardReader;
  policy: Policy;
}

function whyCard({ path, isJsonSchema }: CardFile, policy: Policy): string | undefined {
  if (policy.lists(path)) return "The policy lists this file as a card";
  return policy.mustBeCard(path) && !isJsonSchema ? "This file is named like a card" : undefined;
}

/** Gathers what the file rules need. `given` is the caller's own reason why the file must be a card. */
export async function factsOf(file: CardFile, { snapshot, reader, policy }: Tree, given?: string): Promise<FileFacts> {
  if (file.recognised) {
    const requiredFormat = policy.requiredFormat(file.path);
    return requiredFormat === undefined ? file : { ...file, requiredFormat };
  }
  const because = given ?? whyCard(file, policy);
  if (because === undefined || file.fault) return { ...file, because };
  // The reader does not parse a file that holds none of a card's words, so it may not know that this one is broken.
  const bytes = await bytesOf(snapshot, file.path);
  const fault = bytes && (await parseFile(file.path, bytes)).fault;
  return { ...file, because, fault, leadsToCard: await pointsAtCard(file, snapshot, reader) };
}
