import { capabilities, compareParts, covers } from "../../kit/code/capabilities.js";
import { rowsOfLists, viewOfLists } from "../../kit/code/changes.js";
import { LISTS, type ListName } from "../../kit/code/lists.js";
import type { Held } from "../../model/capability.js";
import type { ChangeRow, Delta, Judgement } from "../../model/change-table.js";
import { unique } from "../../model/collections.js";
import type { Format } from "../../model/format.js";
import { asObject, asText, pointerTo } from "../../model/json.js";
import { quoteAll } from "../../text/words.js";
import type { Card } from "../../model/card.js";

const harmless = (at: string, kind: ChangeRow["kind"], edit: string): ChangeRow => ({
  at,
  kind,
  edit,
  impact: "editorial",
  authority: "same",
});

function otherArguments({ before, after }: Delta): Judgement {
  const [old, now] = [asObject(before), asObject(after)];
  const names = unique([...Object.keys(now), ...Object.keys(old)]).filter((name) => old[name] !== now[name]);
  return {
    pointer: pointerTo("/settings", names[0] ?? ""),
    message: `${quoteAll(names)} ${names.length === 1 ? "is" : "are"} set differently, and may grant or restrain.`,
  };
}

const wordsIn = (text: string): string[] => text.match(/\w+/g) ?? [];

/**
 * An agent is deleted for certain if the edit removes its call and adds no word to the file. This does not hold for a
 * `RunConfig` or for options, since the agent that they restrained still runs without them.
 */
function isDeleted(card: Card, before: string, after: string): Promise<boolean> {
  const { start = 0, end = 0 } = card.locate?.([]).value ?? {};
  const isAgent = /^(?:new )?[\w.]*(?:[aA]gent|query|Text)[(<[]/.test(before.slice(start, end));
  const kept = wordsIn(before.slice(0, start) + before.slice(end));
  let next = 0;
  return Promise.resolve(isAgent && wordsIn(after).every((word) => (next = kept.indexOf(word, next) + 1) > 0));
}

export const format: Format = {
  name: "agent-code",
  title: "agent",
  schemaFaults: () => [],
  identity: { pointer: "/name", duplicates: "allowed" },
  capabilities(card): Held[] {
    const name = asText(card.data.model);
    const model: Held[] =
      name === undefined ? [] : [{ kind: "model", name, key: "model", effect: "describes", pointer: "/model" }];
    return [...capabilities(card), ...model];
  },
  capabilityKinds: unique([...Object.values(LISTS), "model"]),
  compareParts,
  isDeleted,
  covers,
  // An agent's restraints hold back nothing but itself, so they come and go with it.
  empty: ({ data: { gates = [], guards = [], limits = [] } }) => ({ gates, guards, limits }),
  changes: {
    view: (data) => ({ ...data, ...viewOfLists(data) }),
    rows: [
      ...rowsOfLists(Object.keys(LISTS) as ListName[]),
      {
        ...{ at: "/settings", kind: "field-changed", impact: "additive", authority: "unknown", judge: otherArguments },
        edit: "An argument that is not listed as harmless is added, removed or changed",
      },
      harmless("/name", "name-changed", "The agent is renamed"),
      harmless("/framework", "runtime-changed", "The agent moves to another framework, with the same tools"),
      harmless("/model", "model-changed", "The model changes"),
      {
        ...harmless("/instructions", "instructions-changed", "The prompt is reworded"),
        message: () => "The prompt was edited.",
      },
    ],
    otherwise: { impact: "additive", authority: "unknown" },
    respelling: "none",
  },
  rules: [],
};
