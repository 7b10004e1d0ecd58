import type { Delta, Judgement } from "../../../model/change-table.js";
import { asList, asTexts, canonical, pointerTo, valueAt, type Json } from "../../../model/json.js";
import { fieldName, quote, quoteAll } from "../../../text/words.js";
import { SECRET_NAME } from "../credentials.js";
import { directionOf } from "../latitude.js";

// A task's keys in the view are: workflows, its workflow's id, tasks, its id, and then the field.
const pathOf = ({ keys }: Delta): string => pointerTo("", ...keys.slice(4));
/** The id in a key of the view, without the number that tells repeated ids apart. */
export const idIn = (key = ""): string => key.split("\0")[0] ?? "";
export const taskIn = ({ keys }: Delta): string => quote(`${idIn(keys[1])}/${idIn(keys[3])}`);
const subjectOf = (delta: Delta): string =>
  `${pathOf(delta) === "/approval/gate" ? "The approval gate" : fieldName(pathOf(delta))} of task ${taskIn(delta)}`;

const mayBeSecret = ({ keys, before, after }: Delta): boolean =>
  SECRET_NAME.test(keys.at(-1) ?? "") ||
  keys.at(-1) === "stdin" ||
  (keys.some((key) => key === "provider_config" || key === "inputs") &&
    [before, after].some((value) => typeof value === "object"));
const isLong = (value: Json | undefined): boolean => canonical(value).length > 80;

/** Names the effective field and its task, since the place in the file may be a workflow or a profile. */
export function describeField(delta: Delta): string {
  const { operation, before, after } = delta;
  const subject = subjectOf(delta);
  if (mayBeSecret(delta) || isLong(before) || isLong(after)) return `${subject} was ${operation}.`;
  if (operation === "added") return `${subject} was set to ${quote(after)}.`;
  if (operation === "removed") return `${subject} was removed; it was ${quote(before)}.`;
  return `${subject} changed from ${quote(before)} to ${quote(after)}.`;
}

/** Whether an ordered field moves between two values that rank alike. */
export const staysLevel = (delta: Delta): boolean => directionOf(pathOf(delta), delta.before, delta.after) === "same";

/** Whether one side of a list's edit is no list, so that its items cannot be compared. */
export const isMalformedList = ({ before = [], after = [] }: Delta): boolean =>
  !Array.isArray(before) || !Array.isArray(after);

/** An empty list may be read as nothing or as anything, so losing the last item is never taken for a narrowing. */
export const losesLastItem = ({ before, after }: Delta): boolean =>
  asList(before).length > 0 && asList(after).length === 0;

/** Policies written for 0.1.0 know the command that comes with a new check as an `action-changed`. */
export const asAddedControl = ({ after }: Delta): Judgement =>
  ["/shell", "/proof/value_from/command", "/ca_certificate_from/command"].some((path) => valueAt(after, path))
    ? { formerly: "action-changed" }
    : {};

/** Tasks that come or go are reported as such, so only those on both sides can be out of order. */
export function asOrder({ keys, before, after }: Delta): Judgement[] {
  const [old, now] = [new Set(asTexts(before)), new Set(asTexts(after))];
  const [was, is] = [[...old].filter((id) => now.has(id)), [...now].filter((id) => old.has(id))];
  if (was.every((id, index) => id === is[index])) return [];
  const tasks = keys[3] ? `tasks that follow ${quote(keys[3])}` : "scheduled tasks";
  return [{ message: `The ${tasks} in workflow ${quote(idIn(keys[1]))} now come in the order ${quoteAll(is)}.` }];
}
