import { addressOf } from "../../cards/card.js";
import type { Attachment, Found } from "../../model/card.js";
import type { Contents, Detector, Sketch } from "../../model/format.js";
import { asObject, asText, type JsonObject } from "../../model/json.js";
import { quote } from "../../text/words.js";
import { countKeys, wholeDocument } from "../detecting.js";
import { BUNDLE, enclosuresOf, PRESENTATION, PRESENTED_CARD, type Enclosure } from "./containers.js";
import { CARD_KIND, open, RECEIPT_TYPE, REVOCATION_KIND } from "./envelope.js";

const OWN_KEYS = ["agent", "keyid", "capabilities"];
/** `{"type":"treeship/receipt/v1",` in base64url: how the payload of a receipt begins. */
const ENCODED_RECEIPT = "eyJ0eXBlIjoidHJlZXNoaXAvcmVjZWlwdC92MSIs";

function isBare(document: JsonObject): boolean {
  if (document.schema === CARD_KIND) return true;
  const own = countKeys(document, OWN_KEYS);
  const namesFormat = (value: unknown) => typeof value === "string" && /^agent[_-]?card\.v\d+$/i.test(value);
  return own === 3 || (own === 2 && Object.values(document).some(namesFormat));
}

/** A receipt that cannot be read could be a card, so it counts as one. */
function holdsCard({ envelope, pointer, container, damage }: Enclosure, document: JsonObject): boolean {
  const type = asText(envelope.payloadType)?.trim().toLowerCase();
  if (container === "presentation" && document.type === PRESENTATION && (damage || pointer === PRESENTED_CARD))
    return true;
  if (type !== undefined && type !== RECEIPT_TYPE) return false;
  const statement = open(envelope);
  return statement.value?.kind === CARD_KIND || (type !== undefined && statement.damage !== undefined);
}

function findSigned(document: JsonObject): Contents | undefined {
  const cards: Found[] = [];
  const attachments: Attachment[] = [];
  for (const [at, enclosure] of enclosuresOf(document)) {
    const { envelope } = enclosure;
    if (holdsCard(enclosure, document)) {
      const { value: statement, id } = open(envelope);
      const data = statement?.kind === CARD_KIND ? asObject(statement.payload) : {};
      cards.push({ data, at, encoded: { id, wrapper: envelope } });
    } else if (envelope.payloadType === RECEIPT_TYPE && open(envelope).value?.kind === REVOCATION_KIND)
      attachments.push({
        kind: REVOCATION_KIND,
        // Spoiling a signature undoes a revocation as surely as deleting it, and leaves its artifact id alone.
        id: addressOf(envelope),
        data: envelope,
        restraint: `the revocation of the Treeship card ${quote(asObject(open(envelope).value?.payload).card)}`,
      });
  }
  return cards.length + attachments.length > 0 ? { cards, attachments } : undefined;
}

function find(document: JsonObject): Contents | undefined {
  const signed = findSigned(document);
  if (!isBare(document)) return signed;
  // One document may be a bare card and hold an envelope too. Both are read, so that neither escapes review.
  return { ...signed, cards: [...wholeDocument(document).cards, ...(signed?.cards ?? [])] };
}

function resembles({ topKeys, mentions }: Sketch): boolean {
  const own = countKeys(topKeys, OWN_KEYS);
  if (own === 3 || (own > 0 && topKeys.has("schema") && mentions(CARD_KIND))) return true;
  if (countKeys(topKeys, ["payload", "payloadType", "envelope"]) > 0)
    return mentions(RECEIPT_TYPE) || mentions(ENCODED_RECEIPT);
  return (
    (topKeys.has("version") && countKeys(topKeys, ["bundle", "artifacts"]) > 0 && mentions(BUNDLE)) ||
    (topKeys.has("card") && (mentions(PRESENTATION) || mentions(ENCODED_RECEIPT)))
  );
}

export const treeship: Detector = {
  name: "treeship",
  marks: ["agent_card", "keyid", "treeship"],
  encodedMark: "treeship.receipt",
  find,
  resembles,
  policyFile: { key: "trust", faults: async (content) => (await import("./policy-file.js")).faultsOf(content) },
  load: async () => (await import("./index.js")).format,
};
