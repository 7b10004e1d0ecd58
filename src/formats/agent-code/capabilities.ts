import { effectOf, type Held } from "../../model/capability.js";
import type { Card } from "../../model/card.js";
import { asList, asObject, asText, canonical, pointerTo, sameJson } from "../../model/json.js";
import type { Authority } from "../../model/report.js";
import { LISTS } from "./items.js";

const isCallable = ({ kind }: Held): boolean => kind === "tool" || kind === "agent";

/** What a gate or a blocked name holds back. The gates that name no tool hold back the whole agent. */
function restrainedBy({ kind, name, scope, opaque }: Held, names: ReadonlySet<string>): Held["restrains"] {
  if (scope !== undefined) return (grant) => grant.kind === "tool" && grant.scope === scope;
  if (kind !== "gate" || opaque || !names.has(name)) return undefined;
  return (grant) => isCallable(grant) && (grant.name === name || grant.opaque === true);
}

export function capabilities({ data }: Card): Held[] {
  const all = Object.entries(LISTS).flatMap(([list, kind]) =>
    asList(data[list]).map((entry, index): Held => {
      const { name, scope, hidden, ...detail } = asObject(entry);
      return {
        kind,
        name: asText(name) ?? canonical(entry),
        scope: asText(scope),
        // An edit of the text that hides a list is one change, not a removal and an addition.
        key: hidden ? "" : undefined,
        detail,
        implied: name === "*" || undefined,
        opaque: hidden ? true : undefined,
        conceals: hidden && kind === "tool" ? "losses" : undefined,
        // Code that cannot be read may take entries out of a list as well as add them.
        mayRestrain: Boolean(hidden),
        pointer: pointerTo("", list, index),
      };
    }),
  );
  const names = new Set(all.filter(isCallable).map(({ name }) => name));
  for (const held of all) if (effectOf(held) === "restrains") held.restrains = restrainedBy(held, names);
  const model = asText(data.model);
  return model === undefined
    ? all
    : [...all, { kind: "model", name: model, key: "model", effect: "describes", pointer: "/model" }];
}

/** A grant under a condition is still a grant, so putting one under a condition is no gain. */
export function compareValues(before: Held, after: Held): Authority | undefined {
  const [{ condition: was, ...old }, { condition, ...now }] = [asObject(before.detail), asObject(after.detail)];
  const isSameThing = before.name === after.name && before.opaque === after.opaque && sameJson(old, now);
  return isSameThing && effectOf(after) === "grants" && was === undefined && condition !== undefined
    ? "same"
    : undefined;
}

/** A `*` covers the names of its own scope, unless it holds only under a condition or is some other `*`. */
export const covers = (wide: Held, narrow: Held): boolean =>
  wide.name === "*" &&
  wide.kind === narrow.kind &&
  wide.scope !== undefined &&
  wide.scope === narrow.scope &&
  sameJson(wide.detail, {});
