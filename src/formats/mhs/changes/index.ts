import type { ListedNoun } from "../../../model/change-kind.js";
import type { ChangeRow, ChangeTable, Delta } from "../../../model/change-table.js";
import { asText, isObject, type Json } from "../../../model/json.js";
import type { Authority, Impact } from "../../../model/report.js";
import { capitalise, quote, withArticle } from "../../../text/words.js";
import { rankOfRisk } from "../settings.js";
import { VERBS } from "../vocabulary.js";
import { limitRows } from "./limits.js";
import { schemaRows } from "./schemas.js";
import { view } from "./view.js";

type Verdict = [Impact, Authority];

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
const isEmpty = (set: Json | undefined): boolean => !isObject(set) || Object.keys(set).length === 0;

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
    at: ["/input_schema", "/output_schema", "/resource_kinds", "/modes", "/limits"],
    when: ({ keys: [key = ""], before, after }) =>
      key.endsWith("_schema") || !isObject(before) || !isObject(after) || (key === "resource_kinds" && isEmpty(after)),
    kind: "malformed",
    edit: "A schema, or the kinds, modes or limits as a whole, become malformed or are repaired",
    impact: "additive",
    authority: "unknown",
  },
  {
    at: "/verb",
    when: ({ before, after }) => isVerb(before) && isVerb(after),
    kind: "verb-changed",
    edit: "The verb changes. Leaving `read` widens, becoming `read` narrows, the rest is unknown",
    impact: "breaking",
    authority: "varies",
    message: moved("verb"),
    judge: ({ before, after }) => ({
      authority: before === "read" ? "widens" : after === "read" ? "narrows" : "unknown",
    }),
  },
  ...limitRows,
  {
    at: "/requires_permit",
    when: ({ after }) => after === true,
    kind: "permit-added",
    edit: "A permit becomes required",
    impact: "breaking",
    authority: "narrows",
    message: () => "A permit is now required.",
  },
  {
    at: "/requires_permit",
    when: ({ before }) => before === true,
    kind: "permit-dropped",
    edit: "A permit is no longer required",
    impact: "additive",
    authority: "widens",
    message: () => "A permit is no longer required.",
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
  ...setRows("/safety/interlocks", "interlock", ["breaking", "narrows"], ["additive", "widens"]),
  ...setRows("/resource_kinds", "resource kind", ["additive", "widens"], ["breaking", "narrows"]),
  ...setRows("/modes", "mode", ["additive", "widens"], ["breaking", "narrows"]),
  ...setRows("/constraints/requires_session_mode", "session mode", ["additive", "widens"], ["breaking", "narrows"]),
  ...setRows("/effects", "effect", ["additive", "widens"], ["additive", "unknown"]),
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
