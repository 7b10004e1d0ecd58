import { from, keyed, setOf } from "../../changes/view.js";
import type { Card } from "../../model/card.js";
import type { View } from "../../model/change-table.js";
import { unique } from "../../model/collections.js";
import { asList, asObject, asText, canonical, isObject, type Json, type JsonObject } from "../../model/json.js";
import { sortedDigests } from "./capabilities.js";

const unlessFalse = (value: Json | undefined): Json | undefined => (value === false ? undefined : value);

function capabilitiesView(capabilities: JsonObject): View {
  const { tools, models, tools_sd: digests } = capabilities;
  return {
    ...capabilities,
    tools: keyed(asList(tools), "/capabilities/tools", canonical),
    tools_sd: sortedDigests(digests),
    models: setOf(models === undefined ? [] : models, "/capabilities/models"),
    can_delegate: unlessFalse(capabilities.can_delegate),
  };
}

/** The labels of the keys that the envelope says have signed it. */
const signerLabels = ({ encoded }: Card): string[] | undefined =>
  encoded && unique(asList(encoded.wrapper.signatures).map((item) => asText(asObject(item).keyid) ?? "")).sort();

/** The card's own fields lie under `card`, so that none can be mistaken for `unreadTools` or `signers`. */
export function view(data: JsonObject, card: Card): View {
  const { capabilities = {}, constraints = {}, attestations = [] } = data;
  const { tools } = asObject(capabilities);
  return {
    card: from("", {
      ...data,
      capabilities: isObject(capabilities) ? capabilitiesView(capabilities) : capabilities,
      constraints: isObject(constraints)
        ? { ...constraints, requires_human_approval: unlessFalse(constraints.requires_human_approval) }
        : constraints,
      attestations: keyed(attestations, "/attestations", canonical),
    }),
    unreadTools: from("/capabilities/tools", Array.isArray(tools) ? undefined : tools),
    signers: from("/keyid", signerLabels(card)),
  };
}
