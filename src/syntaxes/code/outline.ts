import { remember } from "../../model/collections.js";
import { crypto } from "../../model/crypto.js";
import type { SourceFile } from "../../model/files.js";
import { FileFault } from "../file-fault.js";
import { factsOf, loadGrammarOf } from "./parse.js";
import { childrenOf, lastName, type Code } from "./tree.js";

export const digestOf = (parts: unknown): string => crypto().hash("sha256", JSON.stringify(parts)).slice(0, 16);

const shapes = new WeakMap<Code, string>();

/** A digest of code as it is written, without its layout, comments, docstrings and types, apart from its parameters' classes. */
export const shapeOf = (whole: Code): string =>
  remember(shapes, whole, () => {
    const words: unknown[] = [];
    const pieces = [whole];
    for (const code of pieces) {
      const children = childrenOf(code);
      for (const key in code) {
        const value = code[key as keyof Code];
        if (typeof value !== "object" || key === "path" || key === "names" || key === "fieldNames") words.push(value);
      }
      words.push(children.length);
      if (code.type === "other") for (const part of code.parts) words.push(typeof part === "string" && part);
      for (const { key, spread, declared } of code.type === "function"
        ? code.parameters
        : "items" in code
          ? code.items
          : [])
        words.push(spread ?? Boolean(key), declared && lastName(declared));
      for (const child of children) pieces.push(child);
    }
    return digestOf(words);
  });

/** Two texts with the same outline have the same facts. One that cannot be parsed is its own outline. */
export async function outlineOf(file: SourceFile): Promise<string> {
  await loadGrammarOf(file.path);
  const facts = factsOf(file);
  return facts instanceof FileFault ? file.text : shapeOf(facts.code);
}
