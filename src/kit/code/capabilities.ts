import { effectOf, type Held } from "../../model/capability.js";
import type { Card, CardType } from "../../model/card.js";
import { pointerTo } from "../../model/json.js";
import type { Part } from "../../model/part.js";
import { REACH_PHRASES, worstFirst } from "../../model/reach.js";
import { labelOf } from "../../capabilities/describe.js";
import { capitalise } from "../../text/words.js";
import { claudeRule, permissionOf, ruleCovers } from "../permissions/tool-rule.js";
import { comparedIn, LISTS, statedIn, type ListName, type Stated } from "./lists.js";

/** Claude's permission modes, from the strictest. */
const MODES = ["plan", "dontAsk", "default", "acceptEdits", "auto", "bypassPermissions"];

export interface HeldInCode extends Held {
  stated: Stated;
}

export const statedOf = (held: Held): Stated => (held as HeldInCode).stated;

/** The fields of a capability that depend on the entry, such as a limit's number or a permission mode's rank. */
function particulars(list: ListName, { name, value, hidden, rule }: Stated): Partial<Held> {
  if (list === "extensions")
    return { effect: "grants", noun: "extension", opaque: true, unremarked: !hidden, mayRestrain: true };
  if (list === "limits") return { rank: value, value: value?.toString() };
  if (list === "modes") {
    const rank = MODES.indexOf(name);
    const effect =
      name === "default" ? "describes" : hidden || rank > MODES.indexOf("default") ? "grants" : "restrains";
    return {
      rank: hidden ? undefined : rank,
      noun: "permission mode",
      effect,
      standing: name === "bypassPermissions" ? { unattended: true } : undefined,
    };
  }
  if (!rule) return {};
  const kind = list === "tools" ? "tool" : "guard";
  const { key, matches, withholds } = permissionOf(name, claudeRule(name, kind === "tool"), { kind, pointer: "" });
  return { key, matches, withholds };
}

const isCallable = ({ kind }: Held): boolean => kind === "tool" || kind === "agent";

/** What a gate or a blocked name holds back. The gates that name no tool hold back the whole agent. */
function restrainedBy({ kind, name, scope, opaque }: Held, names: ReadonlySet<string>): Held["restrains"] {
  if (kind === "gate" && !opaque && names.has(name))
    return (grant) => isCallable(grant) && (grant.name === name || grant.opaque === true);
  return scope === undefined ? undefined : (grant) => grant.scope === scope || grant.name === scope;
}

export function capabilities({ data }: Card): HeldInCode[] {
  const all = (Object.keys(LISTS) as ListName[]).flatMap((list) =>
    statedIn(data, list).map((stated, index): HeldInCode => {
      const { name, scope, hidden, implied, reach, knownReach } = stated;
      return {
        ...{ kind: LISTS[list], name, scope, stated, knownReach, guessedReach: reach },
        // An edit of the text that hides a list is one change, not a removal and an addition.
        key: hidden ? "" : undefined,
        detail: [comparedIn(list, stated), stated.when ?? [], stated.definition ?? ""],
        implied: implied || name === "*" || undefined,
        opaque: hidden,
        conceals: hidden && list === "tools" ? "losses" : undefined,
        // Code that cannot be read may take entries out of a list as well as add them.
        mayRestrain: hidden ?? stated.mayRestrain,
        pointer: pointerTo("", list, index),
        ...particulars(list, stated),
      };
    }),
  );
  const names = new Set(all.filter(isCallable).map(({ name }) => name));
  for (const held of all) if (effectOf(held) === "restrains") held.restrains = restrainedBy(held, names);
  return all;
}

/** What became of a capability that both cards have: its reach, its hint, its settings and a restraint's conditions. */
export const compareParts: CardType["compareParts"] = (before, after) => {
  const [old, now] = [statedOf(before), statedOf(after)];
  if (after.kind === "model" || before.rank !== after.rank) return undefined;
  // The table compares all extensions in one row.
  if (after.noun === "extension") return [];
  const label = capitalise(labelOf(after));
  const part = (authority: Part["authority"], words: string): Part[] => [
    { at: "", kind: `${after.kind}-changed`, impact: "additive", authority, message: `${label} ${words}.` },
  ];
  const gained = worstFirst(now.reach ?? []).filter((reach) => !old.reach?.includes(reach));
  const isWeaker = effectOf(after) === "restrains" && now.when?.some((print) => !old.when?.includes(print));
  const parts = [
    ...(gained.length > 0
      ? part("widens", `can now ${gained.map((reach) => REACH_PHRASES[reach]).join(" and ")}, by its code`)
      : []),
    ...(old.readOnly && !now.readOnly ? part("widens", "no longer says that it only reads") : []),
    ...(isWeaker ? part("unknown", "now applies under other conditions") : []),
    ...(old.definition !== now.definition ||
    old.hidden !== now.hidden ||
    old.knownReach?.join() !== now.knownReach?.join()
      ? part(
          "unknown",
          now.hidden
            ? "cannot be read, and what it is made from has changed"
            : "has other arguments, or comes from elsewhere",
        )
      : []),
  ];
  return parts.length > 0 ? parts : part("same", "is written differently, and can do no more");
};

/** A `*` covers the names of its own scope, and one rule those that it matches, unless it holds only under a condition. */
export function covers(wide: Held, narrow: Held): boolean {
  if (wide.kind !== narrow.kind || wide.scope !== narrow.scope || wide.kind === "model") return false;
  const [{ rule, when, definition }, allows] = [statedOf(wide), wide.kind === "tool"];
  if (when || definition) return false;
  if (rule)
    return (
      statedOf(narrow).rule === true &&
      ruleCovers(claudeRule(wide.name, allows), claudeRule(narrow.name, allows), allows)
    );
  return wide.name === "*" && wide.scope !== undefined && !statedOf(narrow).reach;
}
