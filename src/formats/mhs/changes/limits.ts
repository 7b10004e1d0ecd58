import type { Card } from "../../../model/card.js";
import type { ChangeRow, Delta, Judgement } from "../../../model/change-table.js";
import { asList, asObject, asText, isObject, type Json } from "../../../model/json.js";
import { fieldName, quote, quoteAll } from "../../../text/words.js";
import { fieldsOf } from "../fields.js";
import { resolve } from "../limits.js";
import { SECOND } from "./view.js";

const TIGHTENED = { kind: "limit-tightened", impact: "breaking", authority: "narrows" } as const;
const RELAXED = { kind: "limit-relaxed", impact: "additive", authority: "widens" } as const;
const OPERATOR = "operator_required";
const WINDOWS = ["rolling_1h", "rolling_24h", "rolling_7d"];

const pathOf = ({ keys }: Delta): string => (keys[1] ?? "").replace(SECOND, "");
const limitOn = (delta: Delta): string => `limit on ${quote(pathOf(delta))}`;

const restricts = (limit: Json | undefined): boolean =>
  limit === OPERATOR || ["min", "max", "allowed"].some((key) => key in asObject(limit));

/** Whether a call under this class could not hold the field at all. */
function refuses({ data }: Card, path: string): boolean {
  const root = fieldsOf(data, "input_schema")?.root;
  const end = root && resolve(root, path).deadEnd?.field;
  return end?.parts.some(({ schema, isBranch }) => !isBranch && schema.additionalProperties === false) ?? false;
}

const isBound = (value: Json | undefined): boolean =>
  value === undefined ||
  typeof value === "number" ||
  (Array.isArray(value) && value.every((item) => typeof item === "number"));
const areBounds = ({ before, after }: Delta): boolean => isBound(before) && isBound(after);

/** Item by item, since one edit of a list of bounds can do both. */
function judgeBound({ before, after }: Delta, side: "min" | "max", subject: string): Judgement[] {
  const sign = side === "min" ? -1 : 1;
  const roomAt = (bound: Json | undefined, index: number) => {
    const value = Array.isArray(bound) ? bound[index] : bound;
    return typeof value === "number" ? sign * value : Infinity;
  };
  const indexes = Array.from({ length: Math.max(1, asList(before).length, asList(after).length) }, (_, index) => index);
  const message = (moved: string) => {
    if (before === undefined) return `${subject} was set to ${quote(after)}.`;
    return after === undefined
      ? `${subject} was removed; it was ${quote(before)}.`
      : `${subject} was ${moved} from ${quote(before)} to ${quote(after)}.`;
  };
  return [
    ...(indexes.some((i) => roomAt(after, i) < roomAt(before, i))
      ? [{ ...TIGHTENED, message: message("tightened") }]
      : []),
    ...(indexes.some((i) => roomAt(after, i) > roomAt(before, i)) ? [{ ...RELAXED, message: message("relaxed") }] : []),
  ];
}

function judgeAllowed(delta: Delta): Judgement[] {
  const [was, is] = [asObject(delta.before), asObject(delta.after)];
  const only = (these: typeof was, those: typeof was) =>
    Object.entries(these).flatMap(([key, value]) => (Object.hasOwn(those, key) && those[key] === value ? [] : [value]));
  const [lost, gained] = [only(was, is), only(is, was)];
  const says = (words: string, values: Json[]) => `The ${limitOn(delta)} ${words} ${quoteAll(values)}.`;
  if (delta.operation === "added") return [{ ...TIGHTENED, message: says("now allows only", gained) }];
  if (delta.operation === "removed") return [{ ...RELAXED, message: says("no longer confines it to", lost) }];
  return [
    ...(lost.length > 0 ? [{ ...TIGHTENED, message: says("no longer allows", lost) }] : []),
    ...(gained.length > 0 ? [{ ...RELAXED, message: says("now also allows", gained) }] : []),
  ];
}

/** The same budget is tighter over a longer time, and any budget is tighter than the same number for each call. */
function judgeWindow({ before, after }: Delta): Judgement {
  if (before === undefined || after === undefined) return before === undefined ? TIGHTENED : RELAXED;
  const [was, is] = [WINDOWS.indexOf(asText(before) ?? ""), WINDOWS.indexOf(asText(after) ?? "")];
  return was === -1 || is === -1 ? {} : is > was ? TIGHTENED : RELAXED;
}

export const limitRows: ChangeRow[] = [
  {
    at: "/limits/*",
    on: "added",
    kind: "limit-added",
    edit: "A limit is added: breaking, unless it has no bound or its field is new too",
    impact: "varies",
    authority: "narrows",
    message: (delta) => `A ${limitOn(delta)} was added.`,
    judge: (delta) => ({
      impact: restricts(delta.after) && !refuses(delta.base, pathOf(delta)) ? "breaking" : "additive",
    }),
  },
  {
    at: "/limits/*",
    on: "removed",
    kind: "limit-removed",
    edit: "A limit is removed: widens, unless its field goes with it",
    impact: "additive",
    authority: "varies",
    message: (delta) => `The ${limitOn(delta)} was removed.`,
    judge: (delta) => ({
      authority: refuses(delta.head, pathOf(delta)) && !refuses(delta.base, pathOf(delta)) ? "same" : "widens",
    }),
  },
  {
    at: "/limits/*",
    when: ({ before, after }) => (before === OPERATOR && isObject(after)) || (after === OPERATOR && isObject(before)),
    kind: "limit-operator",
    edit: "A rule becomes `operator_required`: breaking, and unknown if it had a bound. The reverse: widens, and breaking if it has a bound",
    impact: "varies",
    authority: "varies",
    message: (delta) =>
      `The ${limitOn(delta)} ${delta.after === OPERATOR ? "is now" : "is no longer"} left to the operator.`,
    judge: ({ before, after }) => ({
      impact: restricts(after) ? "breaking" : "additive",
      authority: before === OPERATOR ? "widens" : restricts(before) ? "unknown" : "narrows",
    }),
  },
  {
    at: ["/limits/*/min", "/limits/*/max"],
    when: areBounds,
    kind: "limit-moved",
    edit: "A limit's `min` or `max`. Added or tightened: breaking, narrows. Relaxed or removed: additive, widens",
    impact: "varies",
    authority: "varies",
    judge(delta) {
      const side = delta.keys[2] === "min" ? "min" : "max";
      return judgeBound(delta, side, `The \`${side}\` ${limitOn(delta)}`);
    },
  },
  {
    at: "/limits/*/allowed",
    when: ({ before, after }) => [before, after].every((set) => set === undefined || isObject(set)),
    kind: "limit-allowed",
    edit: "A limit's `allowed`. Fewer values: breaking, narrows. More: additive, widens",
    impact: "varies",
    authority: "varies",
    judge: judgeAllowed,
  },
  {
    at: "/limits/*/per",
    kind: "limit-window",
    edit: "A limit's `per`. Added or longer: breaking, narrows. Removed or shorter: additive, widens. To or from `session`: breaking, unknown",
    impact: "varies",
    authority: "varies",
    judge: judgeWindow,
  },
  {
    at: "/limits/*/unit",
    on: "changed",
    kind: "limit-unit",
    edit: "A limit's `unit` changes. If that breaks callers, the input's unit says so",
    impact: "additive",
    authority: "unknown",
  },
  {
    at: ["reason", "source", "ref", "unit"].map((key) => `/limits/*/${key}`),
    kind: "limit-described",
    edit: "A limit's `reason`, `source` or `ref`; its `unit` spelled out or left to the field",
    impact: "editorial",
    authority: "same",
  },
  {
    at: ["/constraints/max_duration_ms", "/constraints/rate_limit/*"],
    when: areBounds,
    kind: "constraint-moved",
    edit: "A rate or the longest duration. Added or lowered: breaking, narrows. Raised or removed: additive, widens",
    impact: "varies",
    authority: "varies",
    judge: (delta) => judgeBound(delta, "max", fieldName(delta.pointer)),
  },
];
