import type { ListedNoun } from "../../../model/change-kind.js";
import type { ChangeRow, ChangeTable, Delta } from "../../../model/change-table.js";
import { asText, isObject, type Json } from "../../../model/json.js";
import type { Impact } from "../../../model/report.js";
import { capitalise, quote, withArticle } from "../../../text/words.js";
import { rankOfRisk } from "../settings.js";
import { VERBS } from "../vocabulary.js";
import { limitRows } from "./limits.js";
import { schemaRows } from "./schemas.js";
import { view } from "./view.js";

type Verdict = [Impact, ChangeRow["authority"]];

/** The two rows of a set: an item added and an item removed. */
const setRows = (at: string, noun: string, added: Verdict, removed: Verdict): ChangeRow[] =>
  (
    [
      ["added", added],
      ["removed", removed],
    ] as const
  ).map(([on, [impact, authority]]) => ({
    at: `${at}/*`,
    on,
    kind: `${noun.replace(" ", "-") as ListedNoun}-${on}`,
    edit: `${capitalise(withArticle(noun))} is ${on}`,
    impact,
    authority,
    message: ({ before, after }) => `${capitalise(noun)} ${quote(after ?? before)} was ${on}.`,
  }));

const moved =
  (what: string, verb = "changed") =>
  ({ before, after }: Delta): string => {
    if (before === undefined) return `The ${what} was set to ${quote(after)}.`;
    return after === undefined
      ? `The ${what} ${quote(before)} was removed.`
      : `The ${what} ${verb} from ${quote(before)} to ${quote(after)}.`;
  };

const isVerb = (value: Json | undefined): boolean => VERBS.includes(asText(value) ?? "");
const isNoSet = ({ before, after }: Delta): boolean => !isObject(before) || !isObject(after);
const isEmpty = (set: Json | undefined): boolean => !isObject(set) || Object.keys(set).length === 0;

const malformed = (edit: string, holds: ChangeRow["holds"]) =>
  ({ kind: "malformed", edit, holds, impact: "additive", authority: "unknown" }) as const;

const rows: ChangeRow[] = [
  {
    at: "/capability_id",
    kind: "class-replaced",
    edit: "A new major, or a linked class of another name, takes the place of the old one",
    impact: "breaking",
    authority: "widens",
    message: moved("id"),
  },
  ...schemaRows,
  {
    at: ["/input_schema", "/output_schema"],
    ...malformed("A schema becomes malformed or is repaired", "guard"),
  },
  {
    at: "/resource_kinds",
    when: (delta) => isNoSet(delta) || isEmpty(delta.after),
    ...malformed("The list of resource kinds becomes empty or malformed, or is repaired", "data"),
  },
  { at: "/modes", when: isNoSet, ...malformed("The list of modes becomes malformed or is repaired", "autonomy") },
  { at: "/limits", when: isNoSet, ...malformed("The map of limits becomes malformed or is repaired", "limit") },
  {
    at: "/verb",
    when: ({ before, after }) => isVerb(before) && isVerb(after),
    kind: "verb-changed",
    edit: "The verb changes. Leaving `read` widens, becoming `read` narrows, the rest is unknown",
    impact: "breaking",
    authority: "varies",
    message: moved("verb"),
  },
  {
    at: "/verb",
    edit: "The verb becomes malformed or is repaired: unknown",
    impact: "additive",
    authority: "varies",
    message: moved("verb"),
  },
  ...limitRows,
  {
    at: "/requires_permit",
    when: ({ after }) => after === true,
    kind: "permit-added",
    edit: "A permit becomes required",
    impact: "breaking",
    authority: "narrows",
    message: () => "A permit is now required (`requires_permit`).",
  },
  {
    at: "/requires_permit",
    when: ({ before }) => before === true,
    kind: "permit-dropped",
    edit: "A permit is no longer required",
    impact: "additive",
    authority: "widens",
    message: () => "A permit is no longer required (`requires_permit`).",
  },
  {
    at: "/risk_class",
    when: ({ after }) => after === "R3",
    kind: "risk-raised-to-r3",
    edit: "The risk becomes R3",
    impact: "breaking",
    authority: "narrows",
    message: moved("risk", "rose"),
  },
  {
    at: "/risk_class",
    when: ({ before, after }) => rankOfRisk(after) < rankOfRisk(before),
    kind: "risk-lowered",
    edit: "The risk is lowered or removed",
    impact: "additive",
    authority: "widens",
    message: moved("risk", "was lowered"),
  },
  {
    at: "/risk_class",
    when: ({ before }) => rankOfRisk(before) !== -1,
    kind: "risk-raised",
    edit: "The risk is raised to R1 or R2",
    impact: "additive",
    authority: "narrows",
    message: moved("risk", "rose"),
  },
  {
    at: "/risk_class",
    edit: "A risk below R3 is given for the first time: unknown",
    impact: "additive",
    authority: "varies",
  },
  ...setRows("/safety/interlocks", "interlock", ["breaking", "narrows"], ["additive", "widens"]),
  ...setRows("/resource_kinds", "resource kind", ["additive", "widens"], ["breaking", "narrows"]),
  ...setRows("/modes", "mode", ["additive", "widens"], ["breaking", "narrows"]),
  ...setRows("/constraints/requires_session_mode", "session mode", ["additive", "widens"], ["breaking", "narrows"]),
  ...setRows("/effects", "effect", ["additive", "widens"], ["additive", "varies"]).map((row) =>
    row.on === "removed" ? { ...row, edit: `${row.edit}: unknown, since that may hide a risk` } : row,
  ),
  ...setRows("/hazards", "hazard", ["additive", "unknown"], ["additive", "unknown"]),
  ...setRows("/preconditions", "precondition", ["breaking", "narrows"], ["additive", "widens"]),
  ...setRows("/postconditions", "postcondition", ["additive", "same"], ["breaking", "same"]),
  ...setRows("/tags", "tag", ["editorial", "same"], ["editorial", "same"]),
  ...setRows("/examples", "example", ["editorial", "same"], ["editorial", "same"]),
  {
    at: "/status",
    when: ({ after }) => after === "deprecated",
    kind: "class-deprecated",
    edit: "The class is deprecated",
    impact: "additive",
    authority: "same",
    message: () => "The class was deprecated.",
  },
  {
    at: "/status",
    when: ({ after }) => after === "experimental",
    kind: "class-destabilised",
    edit: "The class becomes `experimental`, which would let later edits break callers",
    impact: "breaking",
    authority: "unknown",
    message: moved("status"),
  },
  {
    at: "/status",
    when: ({ after }) => after === "stable",
    kind: "class-stabilised",
    edit: "The class becomes `stable`",
    impact: "additive",
    authority: "same",
    message: moved("status"),
  },
  {
    at: [
      "title",
      "summary",
      "notes",
      "since",
      "domain",
      "$schema",
      "typical_duration_ms",
      "x-mhs-replaced-by",
      "units/*",
      "conformance_tests/*",
    ].map((key) => `/${key}`),
    kind: "description-edited",
    edit: "`title`, `summary`, `notes`, `since`, `domain`, `$schema`, `typical_duration_ms`, `x-mhs-replaced-by`, `units` or `conformance_tests`",
    impact: "editorial",
    authority: "same",
  },
];

export const changes: ChangeTable = {
  view,
  rows,
  otherwise: { impact: "additive", authority: "unknown" },
  respelling: "none",
};
