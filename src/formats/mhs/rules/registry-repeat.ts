import { remember } from "../../../model/collections.js";
import { asList, asText, member, sameJson, type Json, type JsonObject } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { ENTRY, registryFile } from "../sample.js";

const indexes = new WeakMap<JsonObject, Map<string | undefined, [index: number, entry: Json]>>();

const firstEntries = (registry: JsonObject) =>
  remember(indexes, registry, () => {
    const entries = [...asList(registry.capabilities).entries()].reverse();
    return new Map(entries.map((entry) => [asText(member(entry[1], "capability_id")), entry]));
  });

export const registryRepeat: CardRule = {
  id: "mhs/registry-repeat",
  severity: "error",
  summary: "A registry lists a class once.",
  why: "Ids are unique in a registry (CAP-002), and an edit would reach only one of two copies. Two entries that differ are `card/duplicate`.",
  examples: { bad: { files: registryFile([ENTRY, ENTRY]) }, good: { files: registryFile([ENTRY]) } },
  *checkCard({ id, at, data, document }) {
    const [index, first] = (id !== undefined && at !== "" && firstEntries(document).get(id)) || [];
    if (at !== `/capabilities/${index}` && sameJson(first, data))
      yield {
        pointer: "/capability_id",
        message: `${quote(id, 200)} is already in this registry, as \`capabilities[${index}]\`.`,
        help: "Remove this copy.",
      };
  },
};
