import {
  Composer,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  Parser as TokenParser,
  type CST,
  type Document,
  type ParsedNode,
  type YAMLError,
} from "yaml";
import { remember } from "../../model/collections.js";
import { isObject, type Json } from "../../model/json.js";
import { LIMITS } from "../../model/limits.js";
import { quote, withCommas } from "../../text/words.js";
import { tooDeep } from "../measure.js";
import { duplicateKey, FileFault, pastLimit } from "../file-fault.js";
import type { Locator, Parser, Place, Span } from "../../model/syntax.js";
import { plainLocator } from "./plain-locator.js";

const QUOTE_IT =
  "Put the value in double quotes if it holds `: ` or starts with a special character, and check the indentation.";
const MISTAKES: Partial<Record<YAMLError["code"], [what: string, help: string]>> = {
  TAB_AS_INDENT: ["a line is indented with a tab", "Indent with spaces."],
  BAD_INDENT: [
    "this line is not indented like its neighbours",
    "Start the items of one list or mapping in the same column, and close every bracket.",
  ],
  BLOCK_AS_IMPLICIT_KEY: ["a value holds `: `, or the next line is indented too far", QUOTE_IT],
  MULTILINE_IMPLICIT_KEY: [
    "a key has no `: ` after it",
    "Write `key: value`, with a space after the colon, and indent a value that runs over several lines.",
  ],
  BAD_DQ_ESCAPE: ["a quoted value holds an unknown escape", "Write a backslash as `\\\\`, or use single quotes."],
};

const invalid = (what: string, help: string, offset: number): FileFault =>
  new FileFault("file/syntax", `This is not valid YAML: ${what}.`, help, offset);

function explain({ code, message, pos: [offset] }: YAMLError, text: string): FileFault {
  const start = text.lastIndexOf("\n", offset) + 1;
  const pasted = /^[ \w-]*:?\xa0/.exec(text.slice(start, start + 200))?.[0];
  if (pasted)
    return invalid("there is a no-break space here", "Replace it with a plain space.", start + pasted.length - 1);
  const mark = /^Missing closing (["'])quote/.exec(message)?.[1];
  // The parser notices where the value should have ended; the mistake is where it began.
  if (mark)
    return invalid(
      "a quoted value is never closed",
      "Add the closing quote.",
      Math.max(0, text.lastIndexOf(mark, offset - 1)),
    );
  const [what, help] = MISTAKES[code] ?? [quote(message, 120), QUOTE_IT];
  return invalid(what, help, offset);
}

const tooManyTokens = (): FileFault =>
  pastLimit(`it has more than ${withCommas(LIMITS.yamlTokens)} YAML tokens or lines`, "Split it.");

/** The parser's own stages, so that a hostile file is stopped before it has been built in memory. */
function* tokensOf(source: string): Generator<CST.Token> {
  // YAML ends a line at a lone CR, and the library does not.
  const text = source.replace(/\r(?!\n)/g, "\n");
  // A block of text is one token, and costs the parser by the line.
  if (text.split("\n", LIMITS.yamlTokens + 1).length > LIMITS.yamlTokens) throw tooManyTokens();
  const tokens = new TokenParser();
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (++count > LIMITS.yamlTokens) throw tooManyTokens();
    const hiddenBreak = lexeme.startsWith("#") ? lexeme.search(/[\x85\u2028\u2029]/) : -1;
    if (hiddenBreak !== -1)
      throw new FileFault(
        "file/syntax",
        "This comment holds an invisible line break, so some programs read the rest of it as data.",
        "Remove the character.",
        tokens.offset + hiddenBreak,
      );
    for (const token of tokens.next(lexeme)) {
      yield token;
      if (token.type === "error") return;
    }
    if (tokens.stack.length > LIMITS.depth + 2) throw tooDeep(tokens.offset);
  }
  yield* tokens.end();
}

type OnError = (source: unknown, code: string, message: string, warning?: boolean) => void;

/** Always by the core schema of YAML 1.2: dates stay text, and `off` is a word. Only the first error is noted. */
function compose(text: string): Iterable<Document.Parsed> {
  const composer = new Composer({ schema: "core", uniqueKeys: false, merge: false, resolveKnownTags: false });
  // The library has no option for this, and a stack trace for each of a million mistakes would exhaust the heap.
  const hooks = composer as unknown as { onError: OnError };
  const note = hooks.onError;
  let noted = false;
  hooks.onError = (source, code, message, warning) => {
    if (warning || noted) return;
    noted = true;
    note(source, code, message);
  };
  return composer.compose(tokensOf(text), true, text.length);
}

const isMergeKey = (node: ParsedNode): boolean => isScalar(node) && node.type === "PLAIN" && node.source === "<<";
const keyText = (node: ParsedNode | null): string | undefined => (isScalar(node) ? node.source : undefined);

/** An alias shares its anchor's value, so the work is linear however far the aliases would expand. */
function* valuesOf(text: string, { allowDuplicates = false } = {}): Generator<Json> {
  const anchors = new Map<string, Json>();
  let merged = 0;

  function convert(node: ParsedNode | null): Json {
    if (node === null) return null;
    if (isAlias(node)) {
      const value = anchors.get(node.source);
      if (value !== undefined) return value;
      throw invalid(
        `the alias ${quote(`*${node.source}`)} has no finished anchor before it`,
        "Define the anchor first, or quote the value if the `*` is text.",
        node.range[0],
      );
    }
    if (node.anchor) anchors.delete(node.anchor);
    const value = isScalar(node)
      ? (node.value as Json)
      : isSeq(node)
        ? node.items.map(convert)
        : convertPairs(node.items);
    if (node.anchor) anchors.set(node.anchor, value);
    return value;
  }

  function convertPairs(pairs: { key: ParsedNode; value: ParsedNode | null }[]): Json {
    const own = new Map<string, Json>();
    const inherited = new Map<string, Json>();
    const [, second] = pairs.filter(({ key }) => isMergeKey(key));
    if (second && !allowDuplicates) throw duplicateKey("`<<`", second.key.range[0]);
    for (const { key, value } of pairs) {
      const converted = convert(key);
      const name = keyText(key) ?? converted;
      if (typeof name !== "string")
        throw invalid("a key is a list or a mapping", "Quote a value that starts with `{` or `[`.", key.range[0]);
      if (own.has(name) && !allowDuplicates) throw duplicateKey(quote(name), key.range[0]);
      if (!isMergeKey(key)) own.set(name, convert(value));
      else
        for (const source of [convert(value)].flat()) {
          if (!isObject(source))
            throw invalid("`<<` can only merge mappings", "Point the alias at a mapping.", key.range[0]);
          for (const [field, content] of Object.entries(source)) {
            if (++merged > LIMITS.values)
              throw pastLimit("its merge keys copy too many values", "Merge less.", key.range[0]);
            if (!inherited.has(field)) inherited.set(field, content);
          }
        }
    }
    return Object.fromEntries([...inherited, ...own]);
  }

  for (const { errors, contents } of compose(text)) {
    if (errors[0]) throw explain(errors[0], text);
    anchors.clear();
    yield convert(contents);
  }
}

const spanOf = ({ range: [start, end] }: ParsedNode): Span => ({ start, end });

export function fullLocator(text: string): Locator {
  const roots = Array.from(compose(text), ({ contents }) => contents);
  type Child = [name: ParsedNode | undefined, node: ParsedNode | null | undefined];
  const members = new Map<ParsedNode, Map<string | undefined, Child>>();
  const childOf = (node: ParsedNode, key: string): Child | undefined => {
    if (isSeq(node)) return [undefined, node.items[Number(key)]];
    if (!isMap(node)) return undefined;
    return remember(
      members,
      node,
      () => new Map(node.items.map((pair): [string | undefined, Child] => [keyText(pair.key), [pair.key, pair.value]])),
    ).get(key);
  };

  return (index, keys): Place => {
    const root = roots[index];
    if (!root) return { value: { start: 0, end: 0 }, exact: false, scalar: false };
    let [name, node]: [ParsedNode | undefined, ParsedNode] = [undefined, root];
    const exact = keys.every((key) => {
      const [nextName, next] = childOf(node, key) ?? [];
      if (next) [name, node] = [nextName, next];
      return Boolean(next);
    });
    return { key: name && spanOf(name), value: spanOf(node), exact, scalar: isScalar(node) || isAlias(node) };
  };
}

export const parser = {
  parse: (text) => [...valuesOf(text)],

  salvage(text) {
    const documents: Json[] = [];
    try {
      for (const document of valuesOf(text, { allowDuplicates: true })) documents.push(document);
    } catch (error) {
      if (!(error instanceof FileFault)) throw error;
    }
    return documents;
  },

  locator(text): Locator {
    const quick = plainLocator(text);
    let full: Locator | undefined;
    return (document, keys) => quick(document, keys) ?? (full ??= fullLocator(text))(document, keys);
  },
} satisfies Parser;
