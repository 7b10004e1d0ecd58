import { isObject, keysOf, member, sameJson, valueAt, withValue, type Json } from "../model/json.js";
import { parseFully } from "./parse.js";
import { FileFault } from "./file-fault.js";
import type { Locator, Place, Syntax } from "../model/syntax.js";
import { TextEdits, type Splice } from "./text-edits.js";

export interface Assignment {
  /** The number of the document in its file. */
  document: number;
  pointer: string;
  value: string;
}

/** `before` is the value that was replaced. `refused` is a sentence that says why nothing was written. */
export type Assigned = { before: Json | undefined } | { refused: string };

const SHARED = "The value is shared through a YAML anchor or alias, so writing it here would change other values too.";

/** The longest start of `keys` that the text spells out, and the value there. */
function deepest(root: Json | undefined, keys: string[], locate: (keys: string[]) => Place) {
  let depth = keys.length;
  while (depth > 0 && !locate(keys.slice(0, depth)).exact) depth--;
  const reached = keys.slice(0, depth);
  return { reached, missing: keys.slice(depth), place: locate(reached), found: reached.reduce(member, root) };
}

/** The ways to write one assignment, best first, and the value that it is to give. */
interface Plan {
  assignment: Assignment;
  proposals: Splice[];
  meant: Json;
}

function planFor(
  assignment: Assignment,
  text: string,
  root: Json | undefined,
  locator: Locator,
  edits: TextEdits,
): Plan | string {
  const { document, pointer, value } = assignment;
  const locate = (path: string[]) => locator(document, path);
  const { reached, missing, place, found } = deepest(root, keysOf(pointer), locate);
  const typed = text.slice(place.value.start, place.value.end);
  // A format of a team's own may count its versions in whole numbers.
  const numeric = missing.length === 0 && /^\d+$/.test(typed) && /^(?:0|[1-9]\d{0,14})$/.test(value);
  const plan = (proposals: Splice[]): Plan => ({ assignment, proposals, meant: numeric ? Number(value) : value });

  if (missing.length === 0)
    return place.scalar
      ? plan(edits.replace(place, value, numeric))
      : "The field holds a list or an object, which would be lost.";
  if (typed.startsWith("*")) return SHARED;
  if (found === null) return plan(edits.fill(place, missing, value));
  if (!isObject(found)) return "The field's parent is not an object.";
  const members = Object.keys(found)
    .map((name) => ({ isText: typeof found[name] === "string", ...locate([...reached, name]) }))
    .flatMap(({ key, exact, ...rest }) => (key && exact ? [{ key, ...rest }] : []))
    .sort((a, b) => a.key.start - b.key.start);
  const merge = locate([...reached, "<<"]);
  if (merge.exact && merge.key && merge.key.start > (members.at(-1)?.key.start ?? -1))
    members.push({ ...merge, key: merge.key, isText: false });
  return plan(edits.add(place.value, members, members.find(({ isText }) => isText)?.value, missing, value));
}

function spliced(text: string, splices: readonly Splice[]): string {
  let [result, done] = ["", 0];
  for (const { start, end, content } of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, start) + content;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

/**
 * Sets values in a text, and changes no other character. An edit is accepted only if parsing the result shows that
 * these values, and no others, have changed. All are tried at once, and halved only if that fails.
 */
export async function setValues(
  text: string,
  syntax: Syntax,
  assignments: readonly Assignment[],
): Promise<{ text: string; results: Assigned[] }> {
  const refuseAll = (refused: string) => ({ text, results: assignments.map(() => ({ refused })) });
  if (!syntax.editStyle) return refuseAll("Files of this kind are not edited automatically.");
  const documents = await parseFully(text, syntax);
  if (documents instanceof FileFault) return refuseAll(documents.message);
  const [locator, edits] = [(await syntax.load()).locator(text), new TextEdits(text, syntax.editStyle)];
  const planned = assignments.map((one) => planFor(one, text, documents[one.document], locator, edits));
  const plans = planned.filter((plan) => typeof plan !== "string");

  const wanted = [...documents];
  for (const { assignment, meant } of plans)
    wanted[assignment.document] = withValue(wanted[assignment.document], assignment.pointer, meant) ?? null;
  const [only, second] = plans;
  const attempts = second
    ? [plans.flatMap(({ proposals }) => proposals[0] ?? [])]
    : (only?.proposals.map((one) => [one]) ?? []);
  const resultOf = (plan: Plan | string): Assigned =>
    typeof plan === "string"
      ? { refused: plan }
      : { before: valueAt(documents[plan.assignment.document], plan.assignment.pointer) };
  for (const attempt of attempts) {
    const proposal = spliced(text, attempt);
    const result = await parseFully(proposal, syntax);
    if (!(result instanceof FileFault) && sameJson(result, wanted))
      return { text: proposal, results: planned.map(resultOf) };
  }
  if (second) {
    const half = Math.ceil(assignments.length / 2);
    const first = await setValues(text, syntax, assignments.slice(0, half));
    const rest = await setValues(first.text, syntax, assignments.slice(half));
    return { text: rest.text, results: [...first.results, ...rest.results] };
  }
  const hasAliases = syntax.editStyle === "yaml" && /(?:^|[\s[{,])\*\S/.test(text);
  const refused = hasAliases ? SHARED : "The field is written in a way that cannot be edited safely.";
  return { text, results: planned.map((plan) => ({ refused: typeof plan === "string" ? plan : refused })) };
}
