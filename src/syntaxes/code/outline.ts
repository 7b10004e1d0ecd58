import { groupBy } from "../../model/collections.js";

// Most edits of source code cannot change an agent in another file. An outline tells which, without a parser, so that
// such a pull request is spared a search of the repository.

/** A function or class in another file is followed only if it has one of these words or returns a list, so the outline keeps those. */
export const AGENT_WORDS = /tool|mcp|agent|skill|handoff|hand_off|guard|approv|confirm|(?:return|=>)\s*\[/i;

/** How a language's top-level statements look. */
export interface Statements {
  /** Matches, with no width, where each one starts. */
  start: RegExp;
  comment: RegExp;
  /** Matches one that only defines a function or a class. */
  definition: RegExp;
  /** What other files can read from a definition without calling it, such as a class's attributes. */
  fieldsOf(definition: string): string;
  /** Matches one that only starts the program, logs or tests. */
  inert: RegExp;
  /** Matches an import that other files are unlikely to take a name from. */
  privateImport: RegExp;
  /** Captures the name that one binds. */
  binding: RegExp;
}

const CHANGED_NAME =
  /(?<![\w$])([\w$]+)\s*(?:\.(?:append|extend|insert|add|update|setdefault|push|unshift|splice)\b|\+=|(?:\[[^\n\]]{0,200}\]|\.[\w$]+)?\s*=(?![=>]))/g;
const DEFINED_NAME = /\b(?:def|class|function|const)[\s*]+([\w$]+)/;
const wordsIn = (text: string): string[] => text.match(/[\w$]+/g) ?? [];

/** The statements of a module that can bear on what other files import from it. */
export function outlineOf(text: string, syntax: Statements): string {
  const all = text
    .replace(/\r\n?/g, "\n")
    .replace(syntax.comment, "")
    .split(syntax.start)
    .map((statement) => statement.trim());
  const [definitions, imports] = [syntax.definition, syntax.privateImport].map(
    (pattern) => new Set(all.filter((statement) => pattern.test(statement))),
  ) as [Set<string>, Set<string>];
  const variables = new Set(
    all.flatMap((one) =>
      imports.has(one) ? wordsIn(one) : definitions.has(one) ? [] : (syntax.binding.exec(one)?.[1] ?? []),
    ),
  );
  const changesVariable = (statement: string): boolean =>
    [...statement.matchAll(CHANGED_NAME)].some(([, name = ""]) => variables.has(name));

  const kept = all.map((statement) => {
    if (imports.has(statement)) return "";
    if (!definitions.has(statement))
      return syntax.inert.test(statement) && !changesVariable(statement) ? "" : statement;
    return AGENT_WORDS.test(statement) || changesVariable(statement) ? statement : syntax.fieldsOf(statement);
  });
  // What a kept statement calls in its own module is followed too. A set visits the words that are added on the way.
  const used = new Set(kept.flatMap((part) => wordsIn(part.replace(DEFINED_NAME, ""))));
  const byName = groupBy(all.keys(), (index) =>
    definitions.has(all[index] ?? "") ? DEFINED_NAME.exec(all[index] ?? "")?.[1] : undefined,
  );
  for (const name of used)
    for (const index of byName.get(name) ?? []) {
      const statement = all[index] ?? "";
      kept[index] = statement;
      for (const word of wordsIn(statement)) used.add(word);
    }
  const isWanted = (word: string): boolean =>
    !/^(?:import|from|type)$/.test(word) && (used.has(word) || AGENT_WORDS.test(word) || /^[A-Z_]+$/.test(word));
  return all
    .map((statement, index) => (imports.has(statement) && wordsIn(statement).some(isWanted) ? statement : kept[index]))
    .filter(Boolean)
    .join("\n");
}
