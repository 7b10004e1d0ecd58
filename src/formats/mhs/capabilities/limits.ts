import type { Held } from "../../../model/capability.js";
import type { Part } from "../../../model/part.js";
import {
  asList,
  asObject,
  asText,
  canonical,
  isObject,
  sameJson,
  type Json,
  type JsonObject,
} from "../../../model/json.js";
import { quote, quoteAll } from "../../../text/words.js";
import { fieldsOf } from "../fields.js";
import { resolve } from "../limits.js";
import type { Limit } from "../settings.js";

export const OPERATOR = "operator_required";
const WINDOWS = ["rolling_1h", "rolling_24h", "rolling_7d"];
const TIGHTENED = { kind: "limit-tightened", impact: "breaking", authority: "narrows" } as const;
const RELAXED = { kind: "limit-relaxed", impact: "additive", authority: "widens" } as const;

/** Whether the limit rules out any call. One that gives only a reason leaves the numbers to each binding. */
export const restricts = (limit: Json | undefined): boolean =>
  limit === OPERATOR || ["min", "max", "allowed"].some((key) => key in asObject(limit));

/** Whether it is certain that no call of this class can hold the field. */
export function refuses(data: JsonObject, path: string): boolean {
  const root = fieldsOf(data, "input_schema")?.root;
  const end = root && resolve(root, path).deadEnd?.field;
  if (!end || end.others || end.isPartial) return false;
  return end.parts.some(({ schema, isBranch }) => !isBranch && schema.additionalProperties === false);
}

export const isBound = (value: Json | undefined): boolean =>
  value === undefined ||
  typeof value === "number" ||
  (Array.isArray(value) && value.every((item) => typeof item === "number"));

const textOf = (value: Json | undefined): string | undefined =>
  value === undefined || typeof value === "string" ? value : canonical(value);

/** A limit in a few words, such as "0 to 1500 /min". */
function summaryOf(limit: Json | undefined): string | undefined {
  if (!isObject(limit)) return textOf(limit);
  const [min, max, allowed, unit, per] = ["min", "max", "allowed", "unit", "per"].map((key) => textOf(limit[key]));
  const range = min && max ? `${min} to ${max}` : min ? `at least ${min}` : max && `at most ${max}`;
  const bounds = [range, allowed && `one of ${allowed}`].filter(Boolean).join(", ");
  return bounds ? [bounds, unit, per && `per ${per}`].filter(Boolean).join(" ") : undefined;
}

export const limitHeld = ({ path, value, pointer }: Limit): Held => ({
  kind: "limit",
  name: path,
  value: summaryOf(value),
  detail: value,
  pointer,
});

type Move = Pick<Part, "kind" | "impact" | "authority" | "message">;
type Judge = (before: Json | undefined, after: Json | undefined, subject: string) => Move[];

function sentence(subject: string, moved: string, before: Json | undefined, after: Json | undefined): string {
  if (before === undefined) return `The ${subject} was set to ${quote(after)}.`;
  return after === undefined
    ? `The ${subject} was removed; it was ${quote(before)}.`
    : `The ${subject} was ${moved} from ${quote(before)} to ${quote(after)}.`;
}

/** A list of bounds is judged item by item, since one edit can tighten one item and relax another. */
const judgeBound =
  (side: "min" | "max"): Judge =>
  (before, after, subject) => {
    if (!isBound(before) || !isBound(after)) return [];
    const roomAt = (bound: Json | undefined, index: number) => {
      const value = Array.isArray(bound) ? bound[index] : bound;
      return typeof value === "number" ? (side === "min" ? -value : value) : Infinity;
    };
    const indexes = [...Array(Math.max(1, asList(before).length, asList(after).length)).keys()];
    const says = (moved: string) => sentence(`\`${side}\` ${subject}`, moved, before, after);
    const moves: Move[] = [];
    if (indexes.some((i) => roomAt(after, i) < roomAt(before, i)))
      moves.push({ ...TIGHTENED, message: says("tightened") });
    if (indexes.some((i) => roomAt(after, i) > roomAt(before, i))) moves.push({ ...RELAXED, message: says("relaxed") });
    return moves.length > 0
      ? moves
      : [{ kind: "respelled", impact: "editorial", authority: "same", message: says("rewritten") }];
  };

const judgeAllowed: Judge = (before, after, subject) => {
  if (![before, after].every((list) => list === undefined || Array.isArray(list))) return [];
  const only = (these: Json | undefined, those: Json | undefined) => {
    const others = new Set(asList(those).map((value) => canonical(value)));
    return asList(these).filter((value) => !others.has(canonical(value)));
  };
  const [lost, gained] = [only(before, after), only(after, before)];
  const says = (words: string, values: Json[]) => `The ${subject} ${words} ${quoteAll(values) || "nothing"}.`;
  if (before === undefined) return [{ ...TIGHTENED, message: says("now allows only", gained) }];
  if (after === undefined) return [{ ...RELAXED, message: says("no longer confines it to", lost) }];
  return [
    ...(lost.length > 0 ? [{ ...TIGHTENED, message: says("no longer allows", lost) }] : []),
    ...(gained.length > 0 ? [{ ...RELAXED, message: says("now also allows", gained) }] : []),
  ];
};

/** The same budget is tighter over a longer time, and any budget is tighter than the same number for each call. */
const judgeWindow: Judge = (before, after, subject) => {
  const message = sentence(`window of the ${subject}`, "changed", before, after);
  if (after === undefined) return [{ ...RELAXED, message }];
  const [was, is] = [WINDOWS.indexOf(asText(before) ?? ""), WINDOWS.indexOf(asText(after) ?? "")];
  if (before === undefined && (is !== -1 || after === "session")) return [{ ...TIGHTENED, message }];
  if (was === -1 || is === -1) return [{ kind: "limit-window", impact: "breaking", authority: "unknown", message }];
  return [{ ...(is > was ? TIGHTENED : RELAXED), message }];
};

const JUDGES = { min: judgeBound("min"), max: judgeBound("max"), allowed: judgeAllowed, per: judgeWindow };

/** An operator may choose any bound, so handing a bounded limit to one is neither tighter nor looser. */
function operatorPart(before: Held, after: Held): Part {
  const toOperator = after.detail === OPERATOR;
  const rule = summaryOf((toOperator ? before : after).detail);
  const bounds = rule === undefined ? "" : `; it ${toOperator ? "was" : "is now"} ${quote(rule)}`;
  return {
    at: "",
    before: before.value,
    after: after.value,
    kind: "limit-operator",
    impact: restricts(after.detail) ? "breaking" : "additive",
    authority: !toOperator ? "widens" : restricts(before.detail) ? "unknown" : "narrows",
    message: `The limit on ${quote(after.name)} is ${toOperator ? "now" : "no longer"} left to the operator${bounds}.`,
  };
}

/** What became of each bound of a limit. The change table reports whatever is malformed. */
export function limitParts(before: Held, after: Held): Part[] {
  const [was, is] = [before.detail, after.detail];
  if (!isObject(was) || !isObject(is)) return was === is ? [] : [operatorPart(before, after)];
  return Object.entries(JUDGES).flatMap(([key, judge]) =>
    (sameJson(was[key], is[key]) ? [] : judge(was[key], is[key], `limit on ${quote(after.name)}`)).map((move) => ({
      ...move,
      at: `/${key}`,
      scope: key,
      before: textOf(was[key]),
      after: textOf(is[key]),
    })),
  );
}
