import { keyed } from "../../changes/view.js";
import type { ChangeRow, Delta, Judgement, View } from "../../model/change-table.js";
import { groupBy, unique } from "../../model/collections.js";
import { asObject, pointerTo, type Json, type JsonObject } from "../../model/json.js";
import { quoteAll } from "../../text/words.js";
import { comparedIn, LISTS, mayRestrain, statedIn, type ListName, type Stated } from "./lists.js";

const EDITS: Record<ListName, string> = {
  tools: "A tool is added, removed, given other arguments, or can do more",
  servers: "A tool server is added, removed or given other arguments",
  hosts: "A tool starts or stops calling a host",
  agents: "A sub-agent, a hand-off or an agent used as a tool is added, removed or given other arguments",
  commands: "Code execution is switched on, off or set up differently",
  modes: "The permission mode changes",
  limits: "A bound on rounds or cost is added, removed or moved",
  gates: "Human confirmation is switched on, off or made to depend on an expression",
  guards: "A guardrail, a vetoing callback or a blocked name is added, removed or put under a condition",
  extensions: "Middleware, a plugin or a hook that is not known is added or removed",
};

const entriesIn = (data: JsonObject) =>
  Object.keys(LISTS).flatMap((list) =>
    statedIn(data, list).map((stated, index) => {
      const { name, scope, hidden, definition } = stated;
      return {
        list,
        stated,
        pointer: pointerTo("", list, index),
        key: JSON.stringify([list, scope, hidden || name, list === "extensions" || definition]),
      };
    }),
  );

/** One change for all the entries that both cards have and that fail a test, since one edit often concerns a whole list. */
const together =
  (fails: (old: Stated, now: Stated, list: string) => boolean, words: (names: string) => string) =>
  ({ base, head }: Delta): Judgement[] => {
    const old = new Map(entriesIn(base.data).map(({ key, stated }) => [key, stated]));
    const failed = entriesIn(head.data).filter(
      ({ key, stated, list }) => old.has(key) && fails(old.get(key) as Stated, stated, list),
    );
    const names = unique(failed.flatMap(({ stated, list }) => (list === "hosts" ? [] : stated.name)));
    return failed
      .slice(0, names.length > 0 ? 1 : 0)
      .map(({ pointer }) => ({ pointer, message: words(quoteAll(names)) }));
  };

const settingsOf = ({ definition, when }: Stated): string => `${definition} ${when?.join()}`;

/** One change for all the extensions whose arguments or conditions differ, since they often share a value that is edited. */
function reconfigured({ base, head }: Delta): Judgement[] {
  const [old, now] = [base, head].map(({ data }) =>
    groupBy(
      entriesIn(data).filter(({ list }) => list === "extensions"),
      ({ key }) => key,
    ),
  );
  const printOf = (group: { stated: Stated }[] = []): string =>
    group
      .map(({ stated }) => settingsOf(stated))
      .sort()
      .join();
  const changed = [...(now ?? [])].flatMap(([key, group]) =>
    old?.has(key) && printOf(old.get(key)) !== printOf(group) ? group : [],
  );
  const names = quoteAll(unique(changed.map(({ stated }) => stated.name)));
  return changed.slice(0, 1).map(({ pointer }) => ({
    pointer,
    message: `The arguments or conditions of ${names} changed, which may grant or restrain.`,
  }));
}

/** The lists of a card, in which order means nothing. */
export function viewOfLists(data: JsonObject): Record<string, View> {
  const entries = entriesIn(data);
  const column = (of: (stated: Stated) => Json | undefined): Json =>
    Object.fromEntries(
      entries.flatMap(({ key, stated }) => (of(stated) === undefined ? [] : [[key, of(stated) as Json]])),
    );
  const lists = Object.keys(LISTS).map((list): [string, View] => {
    const compared = (item: Json): Json => comparedIn(list, asObject(item) as unknown as Stated);
    return [list, keyed(data[list] ?? [], `/${list}`, compared, compared)];
  });
  return {
    ...Object.fromEntries(lists),
    conditions: column(({ when }) => when),
    extended: data.extensions && statedIn(data, "extensions").map(settingsOf).sort(),
    verdicts: column(({ verdicts }) => verdicts),
    sources: column(({ home, body }) => home && `${home} ${body}`),
  };
}

const ROWS_OF_GUARDS: ChangeRow[] = [
  {
    ...{ at: "/extended", kind: "field-changed", holds: "guard", impact: "additive", authority: "unknown" },
    edit: "Such an extension gets other arguments or conditions",
    judge: reconfigured,
  },
  {
    ...{ at: "/verdicts", kind: "field-changed", holds: "guard", impact: "additive", authority: "unknown" },
    edit: "A guard's body raises or returns something else, or under other conditions",
    judge: together(
      (old, now) => old.verdicts !== undefined && old.verdicts !== now.verdicts,
      (names) => `The code of ${names} no longer raises or returns what it did, and may let more through.`,
    ),
  },
];

export const rowsOfLists = (lists: readonly ListName[]): ChangeRow[] => [
  ...lists.map((list): ChangeRow => ({
    at: `/${list}/*`,
    holds: LISTS[list],
    edit: EDITS[list],
    impact: "additive",
    authority: "varies",
  })),
  {
    ...{ at: "/conditions", kind: "field-changed", holds: "tool", impact: "additive", authority: "unknown" },
    edit: "A condition, filter, removal or later assignment that held a grant back is edited or dropped",
    judge: together(
      (old, now, list) => !mayRestrain(list) && (old.when ?? []).some((print) => !now.when?.includes(print)),
      (names) => `A condition or filter on ${names} was edited or dropped.`,
    ),
  },
  ...(lists.includes("extensions") ? ROWS_OF_GUARDS : []),
  {
    ...{ at: "/sources", kind: "field-changed", holds: "tool", impact: "additive", authority: "unknown" },
    edit: "A name now stands for other code in another place",
    judge: together(
      (old, now) => old.home !== now.home && old.body !== now.body,
      (names) => `Other code, from another place, now stands behind ${names}.`,
    ),
  },
];
