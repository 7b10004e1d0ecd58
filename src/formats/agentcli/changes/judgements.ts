import type { Delta, Judgement } from "../../../model/change-table.js";
import { asList, asObject, asTexts, canonical, pointerTo, valueAt, type Json } from "../../../model/json.js";
import type { Impact } from "../../../model/report.js";
import { fieldName, quote, quoteAll } from "../../../text/words.js";
import { SECRET_NAME } from "../credentials.js";
import { directionOf, type Direction } from "../latitude.js";

// A task's keys in the view are: workflows, its workflow's id, tasks, its id, and then the field.
const pathOf = ({ keys }: Delta): string => pointerTo("", ...keys.slice(4));
/** A repeated id has a number after a zero byte. */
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

/** Only a widening can leave callers unharmed. */
const moving = (authority: Direction, widening: Impact): Judgement => ({
  authority,
  impact: authority === "widens" ? widening : "breaking",
});

/** For a field whose values are ordered. `level` is the authority of a move between values that rank alike. */
export const alongLadder =
  (widening: Impact, level: Direction = "same") =>
  (delta: Delta): Judgement => {
    const direction = directionOf(pathOf(delta), delta.before, delta.after);
    return moving(direction === "same" ? level : direction, widening);
  };

/** For a field that holds a task back while it is set. */
export const asRestraint =
  (changed: Direction) =>
  ({ operation }: Delta): Judgement => ({
    authority: operation === "removed" ? "widens" : operation === "added" ? "narrows" : changed,
  });

function without(list: Json[], others: Json[]): Json[] {
  const known = new Set(others.map((item) => canonical(item)));
  return list.filter((item) => !known.has(canonical(item)));
}

/** For a set in which each item allows something. */
export function asGrants(delta: Delta): Judgement[] {
  const { before = [], after = [] } = delta;
  if (!Array.isArray(before) || !Array.isArray(after)) return [{}];
  const part = (items: Json[], verb: string, direction: Direction): Judgement[] =>
    items.length === 0
      ? []
      : [{ ...moving(direction, "additive"), message: `${subjectOf(delta)} ${verb} ${quoteAll(items)}.` }];
  const parts = [
    ...part(without(after, before), "gained", "widens"),
    ...part(without(before, after), "lost", "narrows"),
  ];
  return parts.length > 0 ? parts : [{ authority: "same" }];
}

/** An empty list may be read as nothing or as anything, so it is never taken for a narrowing. */
const isEmpty = (value: Json | undefined): boolean => Array.isArray(value) && value.length === 0;

export function asAllowedPaths(delta: Delta): Judgement | Judgement[] {
  if (delta.operation === "changed") return isEmpty(delta.after) ? {} : asGrants(delta);
  return moving(delta.operation === "removed" ? "widens" : "narrows", "additive");
}

export const asDelegators = (delta: Delta): Judgement | Judgement[] =>
  asList(delta.before).length > 0 && asList(delta.after).length === 0 ? {} : asGrants(delta);

/** A control that is added narrows the task, but a command that comes with it is new code to run. */
export function asAddedControl(delta: Delta): Judgement[] {
  const commands = ["/shell", "/proof/value_from/command", "/ca_certificate_from/command"];
  const command = commands.map((path) => valueAt(delta.after, path)).find((value) => value !== undefined);
  const runs: Judgement = {
    kind: "action-changed",
    authority: "unknown",
    message: `${subjectOf(delta)} runs ${quote(command)}.`,
  };
  return command === undefined ? [{}] : [{}, runs];
}

export const asProvider = ({ before, after }: Delta): Judgement => ({
  authority: after === "none" ? "widens" : before === "none" ? "narrows" : "unknown",
});

/** A task that moves between a schedule and a trigger loses or gains that trigger's condition. */
export const asInvocation = ({ before }: Delta): Judgement => ({
  authority: asObject(before).condition === undefined ? "same" : "widens",
});

/** Tasks that come or go are reported as such, so only those on both sides can be out of order. */
export function asOrder({ keys, before, after }: Delta): Judgement[] {
  const [old, now] = [new Set(asTexts(before)), new Set(asTexts(after))];
  const [was, is] = [[...old].filter((id) => now.has(id)), [...now].filter((id) => old.has(id))];
  if (was.every((id, index) => id === is[index])) return [];
  const tasks = keys[3] ? `tasks that follow ${quote(keys[3])}` : "scheduled tasks";
  return [{ message: `The ${tasks} in workflow ${quote(idIn(keys[1]))} now come in the order ${quoteAll(is)}.` }];
}
