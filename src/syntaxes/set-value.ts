import { isObject, keysOf, member, sameJson, withValue, type Json } from "../model/json.js";
import { parseFully } from "./parse.js";
import { FileFault } from "./file-fault.js";
import type { Place, Syntax } from "../model/syntax.js";
import { TextEdits } from "./text-edits.js";

export interface Assignment {
  /** The number of the document in its file. */
  document: number;
  pointer: string;
  value: string;
}

/** `before` is the value that was replaced. `refused` is a sentence that says why nothing was written. */
export type Assigned = { text: string; before: Json | undefined } | { refused: string };

const SHARED = "The value is shared through a YAML anchor or alias, so writing it here would change other values too.";

/** The longest start of `keys` that the text spells out, and the value there. */
function deepest(root: Json | undefined, keys: string[], locate: (keys: string[]) => Place) {
  let depth = keys.length;
  while (depth > 0 && !locate(keys.slice(0, depth)).exact) depth--;
  const reached = keys.slice(0, depth);
  return { reached, missing: keys.slice(depth), place: locate(reached), found: reached.reduce(member, root) };
}

/**
 * Sets one value in a text, and changes no other character.
 * An edit is accepted only if parsing the result shows that this value, and no other, has changed.
 */
export async function setValue(
  text: string,
  syntax: Syntax,
  { document, pointer, value }: Assignment,
): Promise<Assigned> {
  const { editStyle } = syntax;
  if (!editStyle) return { refused: "Files of this kind are not edited automatically." };
  const documents = await parseFully(text, syntax);
  if (documents instanceof FileFault) return { refused: documents.message };
  const [root, keys] = [documents[document], keysOf(pointer)];
  const locator = (await syntax.load()).locator(text);
  const locate = (path: string[]) => locator(document, path);
  const { reached, missing, place, found } = deepest(root, keys, locate);
  const typed = text.slice(place.value.start, place.value.end);
  // A format of a team's own may count its versions in whole numbers.
  const numeric = missing.length === 0 && /^\d+$/.test(typed) && /^(?:0|[1-9]\d{0,14})$/.test(value);

  const edits = new TextEdits(text, editStyle);
  let proposals: string[];
  if (missing.length === 0) {
    if (!place.scalar) return { refused: "The field holds a list or an object, which would be lost." };
    proposals = edits.replace(place, value, numeric);
  } else if (typed.startsWith("*")) return { refused: SHARED };
  else if (found === null) proposals = edits.fill(place, missing, value);
  else if (isObject(found)) {
    const members = Object.keys(found)
      .map((name) => ({ isText: typeof found[name] === "string", ...locate([...reached, name]) }))
      .flatMap(({ key, exact, ...rest }) => (key && exact ? [{ key, ...rest }] : []))
      .sort((a, b) => a.key.start - b.key.start);
    const merge = locate([...reached, "<<"]);
    if (merge.exact && merge.key && merge.key.start > (members.at(-1)?.key.start ?? -1))
      members.push({ ...merge, key: merge.key, isText: false });
    proposals = edits.add(place.value, members, members.find(({ isText }) => isText)?.value, missing, value);
  } else return { refused: "The field's parent is not an object." };

  const wanted = documents.with(document, withValue(root, pointer, numeric ? Number(value) : value) ?? null);
  for (const proposal of proposals) {
    const result = await parseFully(proposal, syntax);
    if (!(result instanceof FileFault) && sameJson(result, wanted))
      return { text: proposal, before: keys.reduce(member, root) };
  }
  const hasAliases = editStyle === "yaml" && /(?:^|[\s[{,])\*\S/.test(text);
  return { refused: hasAliases ? SHARED : "The field is written in a way that cannot be edited safely." };
}
