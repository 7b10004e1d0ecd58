import { from, setOf } from "../../../changes/view.js";
import type { View } from "../../../model/change-table.js";
import { asObject, isObject, sameJson, type Json, type JsonObject } from "../../../model/json.js";
import { BLOCK_OF, defaultModesOf, distinctLimitsOf, settingsOf, statusOf } from "../settings.js";
import { MODES } from "../vocabulary.js";

/** Views a list as a set. A missing list is the same as an empty one. */
const listView = (list: Json | undefined, pointer: string): View => setOf(list === undefined ? [] : list, pointer);

/** Views a list of modes as a set. A missing list stands for all the modes. */
const modesView = (list: Json | undefined, pointer: string, all: string[]): View =>
  list === undefined
    ? from(pointer, Object.fromEntries(all.map((mode) => [mode, from(pointer, mode)])))
    : setOf(list, pointer);

const limitsView = (data: JsonObject): View =>
  Object.fromEntries(
    distinctLimitsOf(data).map(({ key, value, pointer }) => [
      key,
      from(pointer, isObject(value) ? { ...value, allowed: setOf(value.allowed, `${pointer}/allowed`) } : value),
    ]),
  );

const SETS = [
  "tags",
  "effects",
  "hazards",
  "preconditions",
  "postconditions",
  "conformance_tests",
  "examples",
  "resource_kinds",
];

/** The class in its flat form, with defaults filled in and sets keyed by their items. */
export function view(data: JsonObject): View {
  const { risk_class, requires_permit, limits, interlocks, ...otherSafety } = asObject(data.safety);
  const { concurrency, rate_limit, requires_session_mode, ...otherConstraints } = asObject(data.constraints);
  const orRest = (block: Json | undefined, rest: View): View => (block === undefined || isObject(block) ? rest : block);

  // A nested value stays in its block if it is malformed or disagrees with the top level, so that edits of it are seen.
  const shadowed = (name: keyof typeof BLOCK_OF, nested: Json | undefined): View => {
    if (name === "limits") return isObject(nested) ? undefined : nested;
    return data[name] === undefined || sameJson(data[name], nested) ? undefined : nested;
  };
  const effective = (name: keyof typeof BLOCK_OF, absent?: Json): View => {
    const [setting] = settingsOf(data, name);
    return setting ? from(setting.pointer, setting.value) : absent;
  };

  return {
    ...data,
    ...Object.fromEntries(SETS.map((name) => [name, listView(data[name], `/${name}`)])),
    status: statusOf(data),
    units: data.units === undefined ? {} : data.units,
    modes: modesView(data.modes, "/modes", defaultModesOf(data)),
    risk_class: effective("risk_class"),
    requires_permit: effective("requires_permit", false),
    concurrency: effective("concurrency"),
    limits: orRest(data.limits, limitsView(data)),
    safety: orRest(data.safety, {
      ...otherSafety,
      interlocks: listView(interlocks, "/safety/interlocks"),
      risk_class: shadowed("risk_class", risk_class),
      requires_permit: shadowed("requires_permit", requires_permit),
      limits: shadowed("limits", limits),
    }),
    constraints: orRest(data.constraints, {
      ...otherConstraints,
      rate_limit: rate_limit === undefined ? {} : rate_limit,
      requires_session_mode: modesView(requires_session_mode, "/constraints/requires_session_mode", MODES),
      concurrency: shadowed("concurrency", concurrency),
    }),
  };
}
