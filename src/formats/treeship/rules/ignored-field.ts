import { asList, asObject, isObject, pointerTo, valueAt, type Json, type JsonObject } from "../../../model/json.js";
import type { CardRule, Fault } from "../../../model/rule.js";
import { nearest } from "../../../text/nearest.js";
import { fieldName, quote, quoteAll } from "../../../text/words.js";

const GRADES = ["captured", "exercised", "discovered", "declared"];

type Shape = [expected: string, fits: (value: Json) => boolean];
const TEXT: Shape = ["text", (value) => typeof value === "string"];
const LIST: Shape = ["a list", Array.isArray];
const BOOLEAN: Shape = ["`true` or `false`, without quotes", (value) => typeof value === "boolean"];
const COUNT: Shape = ["a number from 0 up", (value) => typeof value === "number" && value >= 0];
const GRADE: Shape = [quoteAll(GRADES, "or"), (value) => typeof value === "string" && GRADES.includes(value)];
/** The shape of a field that the schema checks already, or whose form Treeship leaves open. */
const ANY: Shape = ["anything", () => true];

const OPTIONAL_KEYS: Record<string, Record<string, Shape>> = {
  "": {
    owner: ANY,
    supersedes: ANY,
    constraints: ANY,
    policy_ref: ANY,
    attestations: ANY,
    evidence_anchor: ANY,
    capability_provenance: ANY,
  },
  "/capabilities": {
    tools: LIST,
    tools_sd: ANY,
    models: LIST,
    model_fingerprint: TEXT,
    can_delegate: BOOLEAN,
    max_subagents: COUNT,
  },
  "/constraints": { data_access: TEXT, requires_human_approval: BOOLEAN },
};
const REQUIRED_KEYS = new Set(["schema", "agent", "keyid", "version", "capabilities"]);

function* misshapen(pointer: string, value: Json | undefined, [expected, fits]: Shape): Generator<Fault> {
  if (value !== undefined && !fits(value))
    yield {
      pointer,
      message: `${fieldName(pointer)} is ${quote(value)}, which has no effect: it should be ${expected}.`,
      help: expected === LIST[0] && typeof value === "string" ? `Write ${quote([value])}.` : `Write ${expected}.`,
    };
}

function* keyFaults(object: JsonObject, parent: string, known: Record<string, Shape>): Generator<Fault> {
  for (const [key, value] of Object.entries(object)) {
    if (REQUIRED_KEYS.has(key)) continue;
    const pointer = pointerTo(parent, key);
    const shape = Object.hasOwn(known, key) ? known[key] : undefined;
    const meant = shape ? undefined : nearest(key, Object.keys(known));
    if (shape) yield* misshapen(pointer, value, shape);
    else if (meant !== undefined && !Object.hasOwn(object, meant))
      yield {
        pointer,
        onKey: true,
        message: `Treeship does not read ${fieldName(pointer)}. Did you mean ${quote(meant)}?`,
        help: `Rename it to ${quote(meant)}.`,
      };
  }
}

export const ignoredField: CardRule = {
  id: "treeship/ignored-field",
  severity: "warning",
  summary: "Each field is spelt and typed so that it takes effect.",
  why: "Treeship checks only the top level of a card, and allows unknown keys. A misspelt constraint binds nobody, a `tools` that is not a list means no tools, and `status: revoked` revokes nothing.",
  examples: {
    bad: { card: { "/capabilities/tools": "repo.read" } },
    good: { card: { "/capabilities/tools": ["repo.read"] } },
  },
  *checkCard({ data }) {
    for (const [parent, known] of Object.entries(OPTIONAL_KEYS))
      yield* keyFaults(asObject(valueAt(data, parent)), parent, known);
    for (const list of ["/capabilities/tools", "/capabilities/models"])
      for (const [index, item] of asList(valueAt(data, list)).entries())
        if (typeof item !== "string") yield* misshapen(pointerTo(list, index), item, TEXT);
    for (const [tool, entry] of Object.entries(asObject(data.capability_provenance)))
      if (isObject(entry)) yield* misshapen(pointerTo("/capability_provenance", tool, "grade"), entry.grade, GRADE);
    if (data.status === "revoked")
      yield {
        pointer: "/status",
        message: "`status: revoked` does not revoke a card.",
        help: "Commit a signed `agent_card_revocation.v1` receipt that names the card.",
      };
  },
};
