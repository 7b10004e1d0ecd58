import type { ChangeRow, Delta, Judgement } from "../../model/change-table.js";
import { asText } from "../../model/json.js";
import { quote, quoteAll } from "../../text/words.js";
import { hidesTools, toolShift } from "./tools.js";

const TOOL = "/card/capabilities/tools/*";
const entryOf = ({ before, after }: Delta): string => asText(after ?? before) ?? "";
const isText = ({ before, after }: Delta): boolean => typeof (after ?? before) === "string";
const isGained = (delta: Delta): boolean => isText(delta) && toolShift(delta).gained.excess.has(entryOf(delta));
const tools = (names: string[]): string => `${names.length === 1 ? "Tool" : "Tools"} ${quoteAll(names)}`;

function gain(delta: Delta): string {
  const narrower = toolShift(delta).gained.excess.get(entryOf(delta)) ?? [];
  return narrower.length > 0
    ? `${tools(narrower)} became ${quote(delta.after)}.`
    : `Tool ${quote(delta.after)} was added.`;
}

function loss(delta: Delta): Judgement | Judgement[] {
  // The tool may be among the digests, whose own row speaks for it.
  if (hidesTools(delta.head.data) && !hidesTools(delta.base.data)) return [];
  const left = toolShift(delta).lost.excess.get(entryOf(delta)) ?? [];
  return {
    message: `Tool ${quote(delta.before)} was ${left.length > 0 ? `narrowed to ${quoteAll(left)}` : "removed"}.`,
  };
}

function redundancy(delta: Delta): Judgement | Judgement[] {
  const { gained, lost } = toolShift(delta);
  const entry = entryOf(delta);
  if (delta.operation === "added")
    return lost.swallowed.has(entry) ? [] : { message: `Tool ${quote(entry)}, which was already covered, was added.` };
  return gained.swallowed.has(entry) ? [] : { message: `Tool ${quote(entry)}, which is still covered, was dropped.` };
}

/** One row for each entry, so that an approval of one new tool outlives an edit of another. */
export const toolRows: ChangeRow[] = [
  {
    at: TOOL,
    on: "added",
    when: (delta) => isGained(delta) && !hidesTools(delta.base.data),
    kind: "tool-added",
    edit: "A tool that no entry covered is added, or an entry is broadened to a glob",
    impact: "additive",
    authority: "widens",
    message: gain,
  },
  {
    at: TOOL,
    on: "added",
    when: isGained,
    kind: "tool-disclosed",
    edit: "A tool is listed where the base had `tools_sd`",
    impact: "additive",
    authority: "unknown",
    message: ({ after }) => `Tool ${quote(after)} is now listed, and may or may not have been among the hidden ones.`,
  },
  {
    at: TOOL,
    on: "removed",
    when: (delta) => isText(delta) && toolShift(delta).lost.excess.has(entryOf(delta)),
    kind: "tool-removed",
    edit: "A tool is removed and no entry covers it, or a glob is narrowed",
    impact: "breaking",
    authority: "narrows",
    judge: loss,
  },
  {
    at: TOOL,
    when: isText,
    kind: "tool-redundant",
    edit: "An entry that another covers is added or dropped",
    impact: "editorial",
    authority: "same",
    judge: redundancy,
  },
  {
    at: [TOOL, "/unreadTools"],
    kind: "tool-unread",
    edit: "An entry that is not text, or a `tools` that is not a list, is edited; Treeship reads neither",
    impact: "editorial",
    authority: "same",
  },
  {
    at: "/card/capabilities/tools_sd",
    kind: "tools-hidden",
    edit: "`tools` is hidden as `tools_sd`, or `tools_sd` is edited or removed",
    impact: "breaking",
    authority: "unknown",
    message: ({ operation }) =>
      operation === "added"
        ? "The tools are now hidden in `tools_sd`, where they cannot be compared."
        : `The hidden tools in \`tools_sd\` were ${operation}.`,
  },
];
