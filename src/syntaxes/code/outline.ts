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
  /** Matches one that does nothing but call, such as a test. */
  call: RegExp;
  /** Matches an import that other files are unlikely to take a name from. */
  privateImport: RegExp;
  /** Captures the name that one binds. */
  binding: RegExp;
}

const CHANGED_NAME =
  /(?<![\w$])([\w$]+)\s*(?:\.(?:append|extend|insert|add|update|setdefault|push|unshift|splice)\b|\+=|(?:\[[^\n\]]{0,200}\]|\.[\w$]+)?\s*=(?![=>]))/g;
const wordsIn = (text: string): string[] => text.match(/[\w$]+/g) ?? [];

/** The statements of a module that can bear on what other files import from it. */
export function outlineOf(text: string, syntax: Statements): string {
  const all = text
    .replace(syntax.comment, "")
    .split(syntax.start)
    .map((statement) => statement.trim());
  const isDefinition = (statement: string): boolean => syntax.definition.test(statement);
  const variables = new Set(all.flatMap((one) => (isDefinition(one) ? [] : (syntax.binding.exec(one)?.[1] ?? []))));
  const bears = (statement: string): boolean => {
    if (syntax.privateImport.test(statement)) return false;
    if (syntax.call.test(statement)) return wordsIn(statement).some((word) => variables.has(word));
    if (!isDefinition(statement)) return true;
    return (
      AGENT_WORDS.test(statement) || [...statement.matchAll(CHANGED_NAME)].some(([, name = ""]) => variables.has(name))
    );
  };
  const kept = new Set(all.filter(bears));
  const used = new Set(wordsIn([...kept].join("\n")));
  const isUsedImport = (statement: string): boolean =>
    syntax.privateImport.test(statement) &&
    wordsIn(statement).some(
      (word) =>
        !/^(?:import|from|type)$/.test(word) && (used.has(word) || AGENT_WORDS.test(word) || /^[A-Z_]{3,}$/.test(word)),
    );
  return all.filter((statement) => statement !== "" && (kept.has(statement) || isUsedImport(statement))).join("\n");
}
