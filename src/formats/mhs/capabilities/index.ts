import type { Held } from "../../../model/capability.js";
import type { Part } from "../../../model/part.js";
import type { Card } from "../../../model/card.js";
import {
  asList,
  asObject,
  asText,
  canonical,
  isObject,
  member,
  pointerTo,
  type Json,
  type JsonObject,
} from "../../../model/json.js";
import type { Authority } from "../../../model/report.js";
import { SCHEMAS } from "../fields.js";
import { defaultModesOf, distinctLimitsOf, rankOfRisk, riskOf, settingsOf } from "../settings.js";
import { MODES, VERBS } from "../vocabulary.js";
import { limitHeld, limitParts, OPERATOR, refuses } from "./limits.js";
import { schemaHeld, schemaParts } from "./schemas.js";

const SESSION_MODES = "requires_session_mode";

const nameOf = (item: Json): string => (typeof item === "string" ? item : canonical(item));

const eachOf = (list: Json | undefined, pointer: string, held: Omit<Held, "name" | "pointer">): Held[] =>
  asList(list).map((item, index) => ({
    ...held,
    name: nameOf(item),
    key: nameOf(item),
    pointer: pointerTo(pointer, index),
  }));

/** The class that each verb belongs to, by which a limit can tell whether the other side has its field. */
const classOfVerb = new WeakMap<Held, JsonObject>();

function* grantsIn(data: JsonObject): Generator<Held> {
  const id = asText(data.capability_id);
  if (id) yield { kind: "tool", noun: "class", name: id, key: "class", pointer: "/capability_id" };

  const name = asText(data.verb) ?? "unknown";
  const verb: Held = { kind: "autonomy", noun: "verb", name, scope: "verb", pointer: "/verb" };
  classOfVerb.set(verb, data);
  yield verb;

  // A class that stops declaring an effect may still have it, so losing one is not certain to narrow.
  yield* eachOf(data.effects, "/effects", { kind: "tool", noun: "effect", scope: "effects", mayRestrain: true });
  yield* eachOf(data.resource_kinds, "/resource_kinds", { kind: "data", noun: "resource kind" });
  const mode = { kind: "autonomy", noun: "mode", scope: "modes" } as const;
  yield* data.modes === undefined
    ? defaultModesOf(data).map((name) => ({ ...mode, name, key: name, implied: true, pointer: "/modes" }))
    : eachOf(data.modes, "/modes", mode);
}

function* limitsIn(data: JsonObject): Generator<Held> {
  for (const limit of distinctLimitsOf(data)) {
    if (limit.value !== OPERATOR && !isObject(limit.value)) continue;
    const hasField = (grant: Held): boolean => {
      const other = classOfVerb.get(grant);
      return other !== undefined && (!refuses(other, limit.path) || refuses(data, limit.path));
    };
    yield { ...limitHeld(limit), key: limit.key, restrains: hasField };
  }
  const { max_duration_ms, rate_limit } = asObject(data.constraints);
  for (const [numbers, block] of [
    [{ max_duration_ms }, "/constraints"],
    [asObject(rate_limit), "/constraints/rate_limit"],
  ] as const)
    for (const [name, rank] of Object.entries(numbers))
      if (typeof rank === "number") {
        const scope = block.slice(block.lastIndexOf("/") + 1);
        yield { kind: "limit", name, scope, value: String(rank), rank, pointer: pointerTo(block, name) };
      }
}

function* safeguardsIn(data: JsonObject): Generator<Held> {
  const [permit] = settingsOf(data, "requires_permit");
  if (permit?.value === true)
    yield { kind: "gate", name: "requires_permit", pointer: permit.pointer, standing: { unattended: false } };

  // A higher risk class brings stricter handling. Its absence is listed too, because a first rating has no direction.
  const [risk] = settingsOf(data, "risk_class");
  yield {
    kind: "guard",
    key: "risk",
    scope: "risk_class",
    ...(risk
      ? { name: nameOf(risk.value), pointer: risk.pointer }
      : { name: "unrated", implied: true, pointer: "/risk_class" }),
    noun: "risk class",
    standing: { risk: riskOf(data), ...(permit?.value === false && { unattended: true }) },
  };

  const interlocks = member(data.safety, "interlocks");
  yield* eachOf(interlocks, "/safety/interlocks", { kind: "guard", noun: "interlock", scope: "interlocks" });
  yield* eachOf(data.preconditions, "/preconditions", { kind: "guard", noun: "precondition", scope: "preconditions" });

  const sessions = member(data.constraints, SESSION_MODES);
  const detail = [...new Set(asList(sessions).map(nameOf))].sort();
  if (Array.isArray(sessions) && !MODES.every((mode) => detail.includes(mode)))
    yield {
      kind: "guard",
      name: SESSION_MODES,
      value: detail.join(", ") || "none",
      detail,
      pointer: `/constraints/${SESSION_MODES}`,
    };
}

export const capabilities = ({ data }: Card): Held[] => [
  ...grantsIn(data),
  ...limitsIn(data),
  ...safeguardsIn(data),
  ...SCHEMAS.map((name) => schemaHeld(data, name)),
];

function compareVerbs(before: string, after: string): Authority {
  if (!VERBS.includes(before) || !VERBS.includes(after)) return "unknown";
  return before === "read" ? "widens" : after === "read" ? "narrows" : "unknown";
}

function compareRisks(before: string, after: string): Authority {
  const [was, is] = [rankOfRisk(before), rankOfRisk(after)];
  if (is < was) return "widens";
  return after === "R3" || was !== -1 ? "narrows" : "unknown";
}

export function compareValues(before: Held, after: Held): Authority | undefined {
  if (after.scope === "verb") return compareVerbs(before.name, after.name);
  if (after.scope === "risk_class") return compareRisks(before.name, after.name);
  if (after.kind !== "guard" || after.name !== SESSION_MODES) return undefined;
  const allowed = new Set(asList(before.detail));
  return asList(after.detail).every((mode) => allowed.has(mode)) ? "narrows" : "widens";
}

export function compareParts(before: Held, after: Held): Part[] | undefined {
  if (after.scope !== undefined) return undefined;
  if (after.kind === "limit") return limitParts(before, after);
  const schema = SCHEMAS.find((name) => after.pointer === `/${name}`);
  return schema && schemaParts(before, after, schema);
}
