import type { Card } from "../../../model/card.js";
import { remember } from "../../../model/collections.js";
import { asList, asObject, type Json, type JsonObject } from "../../../model/json.js";
import type { CardRule, Fault } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { PRESENTED_CARD, type Enclosure } from "../containers.js";
import { readable, signatureDamage } from "../damage.js";
import { open, RECEIPT_TYPE, signedAt } from "../envelope.js";
import { adding, SIGNED_ID, signedSample } from "../sample.js";
import { idFault } from "./id.js";
import { forgery } from "./signature.js";

/** Treeship reads the clock once for the statement and once for the record, so the two times may differ a little. */
const CLOCK_SLACK_MS = 60_000;

/** For each outer field, the values that the envelope bears out. */
function borneOut(card: Card, { container, envelope }: Enclosure): Record<string, Json[]> {
  const { data, document, at } = card;
  if (at === PRESENTED_CARD) return data.agent === undefined ? {} : { agent: [data.agent] };
  if (container !== "record") return {};
  const time = signedAt(card);
  const drift = typeof document.signed_at === "string" ? Date.parse(document.signed_at) - Date.parse(time) : 0;
  return {
    digest: [open(envelope).digest],
    payload_type: [RECEIPT_TYPE],
    key_id: asList(envelope.signatures).map((signature) => asObject(signature).keyid ?? null),
    ...(Math.abs(drift) > CLOCK_SLACK_MS && { signed_at: [time] }),
  };
}

const indexes = new WeakMap<JsonObject, Set<Json | undefined>>();

function unlistedFault({ document, encoded, at }: Card): Fault | undefined {
  const listed = remember(indexes, document, () => {
    const { artifacts } = open(asObject(document.bundle)).value ?? {};
    return new Set(asList(artifacts).map((entry) => asObject(entry).id));
  });
  if (listed.size === 0 || listed.has(encoded?.id)) return undefined;
  return {
    pointer: at,
    inDocument: true,
    message: `The bundle's signed index does not list this card, ${quote(encoded?.id)}.`,
    help: "Export the bundle again.",
  };
}

const record = { artifact_id: SIGNED_ID, envelope: signedSample };

export const label: CardRule = {
  id: "treeship/label",
  severity: "warning",
  summary: "What a record, bundle or presentation says about a card agrees with the signed card.",
  why: "Nothing signs a record's outer fields, yet people read them, and Treeship takes the latest `signed_at` for the current card.",
  examples: {
    bad: adding(
      { ...record, signed_at: "2036-06-01T12:00:00Z" },
      "The branch adds a record whose `signed_at` is ten years after the signed timestamp.",
    ),
    good: adding({ ...record, signed_at: "2026-06-01T12:00:00Z" }, "The record's `signed_at` is the signed timestamp."),
  },
  *checkCard(card) {
    const trust = card.policyFile;
    const enclosure = readable(card);
    if (!enclosure || signatureDamage(enclosure) || idFault(card, enclosure) || forgery(card, enclosure, trust)) return;
    const unlisted = enclosure.container === "bundle" && unlistedFault(card);
    if (unlisted) yield unlisted;
    for (const [field, values] of Object.entries(borneOut(card, enclosure))) {
      const stated = card.document[field];
      if (stated !== undefined && !values.includes(stated))
        yield {
          pointer: `/${field}`,
          inDocument: true,
          message: `The unsigned ${quote(field)} is ${quote(stated)}, but the envelope says ${quote(values[0])}.`,
          help: `Set it to ${quote(values[0])}.`,
        };
    }
  },
};
