import { capabilities, compareParts, statedOf } from "../../kit/code/capabilities.js";
import { rowsOfLists, viewOfLists } from "../../kit/code/changes.js";
import { LISTS } from "../../kit/code/lists.js";
import type { Held } from "../../model/capability.js";
import { unique } from "../../model/collections.js";
import type { Format } from "../../model/format.js";
import type { Delta, Judgement } from "../../model/change-table.js";
import { asObject, asTexts, member, pointerTo } from "../../model/json.js";
import { quote, quoteAll } from "../../text/words.js";

const USED = ["tools", "servers", "hosts", "gates", "guards"] as const;

export const keyOfTool = ({ name, scope = "" }: Pick<Held, "name" | "scope">): string => `${scope}\n${name}`;

/** For each capability, the names of its card's lists and tools, and the digests of its own arguments. */
const contexts = new WeakMap<Held, { names: ReadonlySet<string | undefined>; settings: string }>();

/** Whether a capability's list, or its tool if it is a host, is unknown to the card of another. */
const isNewTo = (other: Held, { scope }: Held): boolean => !contexts.get(other)?.names.has(scope);

/** A tool is no gain where the other card has it on a list, on a list that was only renamed, or under another variable. */
function covers(wide: Held, narrow: Held): boolean {
  if (wide.kind !== narrow.kind) return false;
  const [old, now] = [statedOf(wide), statedOf(narrow)];
  // A new tool is a gain by itself, so a host that its file already called needs no row beside it.
  if (wide.kind === "host") return wide.name === narrow.name && isNewTo(wide, narrow);
  const isRenamed = wide.scope !== undefined && isNewTo(wide, narrow) && isNewTo(narrow, wide);
  const isSameTool =
    wide.name === narrow.name ||
    (old.unnamed === true && now.unnamed === true && old.body !== undefined && old.body === now.body);
  const isNoStronger =
    old.definition === now.definition &&
    contexts.get(wide)?.settings === contexts.get(narrow)?.settings &&
    (now.reach ?? []).every((reach) => old.reach?.includes(reach)) &&
    (now.readOnly || !old.readOnly) &&
    (narrow.scope === undefined || (old.when ?? []).every((print) => now.when?.includes(print)));
  return isSameTool && isNoStronger && (narrow.scope === undefined || isRenamed);
}

function changedSettings({ before, after, head }: Delta): Judgement[] {
  const changed = capabilities(head).filter((held) => {
    const [old, now] = [before, after].map((side) => asTexts(member(side, keyOfTool(held))));
    return held.kind === "tool" && old?.length && now?.some((print) => !old.includes(print));
  });
  const names = quoteAll(unique(changed.map(({ name }) => name)));
  return changed.slice(0, 1).map(({ pointer }) => ({
    pointer,
    message: `The arguments, decorators or library of ${names} changed, which may grant or restrain.`,
  }));
}

const loosenedRegistrations = ({ before, after }: Delta): Judgement[] =>
  Object.entries(asObject(after))
    .filter(([name, now]) => asTexts(member(before, name)).some((print) => !asTexts(now).includes(print)))
    .map(([name]) => ({
      pointer: pointerTo("/registrations", name),
      message: `A condition on the call of ${quote(name)}, which registers tools, was edited or dropped.`,
    }));

export const format: Format = {
  name: "tool-code",
  title: "tools",
  schemaFaults: () => [],
  identity: { pointer: "", of: (_data, path) => path, duplicates: "allowed" },
  capabilities(card) {
    const all = capabilities(card);
    const names = new Set(all.flatMap(({ scope, name, kind }) => (kind === "tool" ? [scope, name] : [scope])));
    for (const held of all) {
      contexts.set(held, { names, settings: asTexts(member(card.data.settings, keyOfTool(held))).join() });
      // A list of tools that are held back may restrain those of any file.
      if (held.kind === "guard") held.restrains = undefined;
    }
    return all;
  },
  capabilityKinds: USED.map((list) => LISTS[list]),
  compareParts,
  covers,
  // Deleting a file deletes its tools, so their gates are no loss. Its lists of blocked tools are, since they may restrain others.
  empty: ({ data: { gates = [] } }) => ({ gates }),
  travelsAs(held) {
    const { home: _, ...stated } = statedOf(held);
    return JSON.stringify([held.kind, stated, contexts.get(held)?.settings]);
  },
  changes: {
    view: (data) => ({ ...viewOfLists(data), settings: data.settings ?? {}, registrations: data.registrations ?? {} }),
    rows: [
      ...rowsOfLists(USED),
      {
        ...{ at: "/settings", kind: "field-changed", holds: "tool", impact: "additive", authority: "unknown" },
        edit: "A tool gets other arguments or decorators, or comes from another library",
        judge: changedSettings,
      },
      {
        ...{ at: "/registrations", kind: "field-changed", holds: "tool", impact: "additive", authority: "unknown" },
        edit: "A condition around a call that registers tools is edited or dropped",
        judge: loosenedRegistrations,
      },
    ],
    otherwise: { impact: "additive", authority: "unknown" },
    respelling: "none",
  },
  rules: [],
};
