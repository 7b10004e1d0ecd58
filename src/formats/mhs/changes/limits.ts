import type { ChangeRow, Delta } from "../../../model/change-table.js";
import { isObject, type Json } from "../../../model/json.js";
import { quote } from "../../../text/words.js";
import { isBound, OPERATOR, refuses, restricts } from "../capabilities/limits.js";
import { SECOND } from "../settings.js";

const pathOf = ({ keys }: Delta): string => (keys[1] ?? "").replace(SECOND, "");

const bothAre =
  (isFit: (value: Json) => boolean) =>
  ({ before, after }: Delta): boolean =>
    [before, after].every((value) => value === undefined || isFit(value));

/** The comparison of a limit's parts gives each such edit its kind, impact and authority. */
const BY_PARTS = { otherKinds: ["limit-tightened", "limit-relaxed"], impact: "varies", authority: "varies" } as const;

export const limitRows: ChangeRow[] = [
  {
    at: "/limits/*",
    on: "added",
    kind: "limit-added",
    edit: "A limit is added: breaking, unless it has no bound or its field is new too",
    impact: "varies",
    authority: "narrows",
    message: (delta) => `A limit on ${quote(pathOf(delta))} was added.`,
    judge: (delta) => ({
      impact: restricts(delta.after) && !refuses(delta.base.data, pathOf(delta)) ? "breaking" : "additive",
    }),
  },
  {
    at: "/limits/*",
    on: "removed",
    kind: "limit-removed",
    edit: "A limit is removed: widens, unless its field goes with it",
    impact: "additive",
    authority: "varies",
    message: (delta) => `The limit on ${quote(pathOf(delta))} was removed.`,
  },
  {
    at: "/limits/*",
    when: ({ before, after }) => (before === OPERATOR && isObject(after)) || (after === OPERATOR && isObject(before)),
    kind: "limit-operator",
    edit: "A rule becomes `operator_required`: breaking, and unknown if it had a bound. The reverse: widens, and breaking if it has a bound",
    impact: "varies",
    authority: "varies",
  },
  {
    at: ["/limits/*/min", "/limits/*/max"],
    when: bothAre(isBound),
    kind: "limit-moved",
    edit: "A limit's `min` or `max`. Added or tightened: breaking, narrows. Relaxed or removed: additive, widens",
    ...BY_PARTS,
  },
  {
    at: "/limits/*/allowed",
    when: bothAre(isObject),
    kind: "limit-allowed",
    edit: "A limit's `allowed`. Fewer values: breaking, narrows. More: additive, widens",
    ...BY_PARTS,
  },
  {
    at: "/limits/*/per",
    kind: "limit-window",
    edit: "A limit's `per`. Added or longer: breaking, narrows. Removed or shorter: additive, widens. To or from `session`: breaking, unknown",
    ...BY_PARTS,
  },
  {
    at: "/limits/*/unit",
    on: "changed",
    kind: "limit-unit",
    holds: "limit",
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
    when: bothAre((value) => typeof value === "number"),
    kind: "constraint-moved",
    otherKinds: ["limit-tightened", "limit-relaxed"],
    edit: "A rate or the longest duration. Added or lowered: breaking, narrows. Raised or removed: additive, widens",
    impact: "varies",
    authority: "varies",
    judge: ({ before = Infinity, after = Infinity }) =>
      Number(after) > Number(before) ? { kind: "limit-relaxed", impact: "additive" } : { kind: "limit-tightened" },
  },
];
