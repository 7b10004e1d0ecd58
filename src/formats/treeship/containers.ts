import { remember } from "../../model/collections.js";
import { asList, asObject, isObject, pointerTo, type Json, type JsonObject } from "../../model/json.js";
import { parseEmbedded } from "./envelope.js";

export const BUNDLE = "treeship-export/v1";
export const PRESENTATION = "treeship/presentation/v1";
export const PRESENTED_CARD = "/card/envelope_json";

/** An envelope, and where a document holds it. */
export interface Enclosure {
  container: "envelope" | "record" | "bundle" | "presentation";
  /** Only the three DSSE fields, so that copies in different containers are equal. */
  envelope: JsonObject;
  /** The pointer of the envelope or, in a presentation, of the JSON string that holds it. */
  pointer: string;
  /** The unsigned object around the envelope that states its id, and that object's pointer. */
  label?: { fields: JsonObject; pointer: string };
  /** Why a presentation's JSON string cannot be read as an envelope. */
  damage?: string;
}

const dsseFields = (envelope: Json | undefined): JsonObject =>
  Object.fromEntries(
    Object.entries(asObject(envelope)).filter(([key]) => ["payload", "payloadType", "signatures"].includes(key)),
  );

function presented(entry: Json | undefined, pointer: string): Enclosure {
  const fields = asObject(entry);
  const text = fields.envelope_json;
  const { value, damage } =
    typeof text === "string" ? parseEmbedded(text) : { damage: text === undefined ? "is missing" : "is not text" };
  return {
    container: "presentation",
    envelope: dsseFields(value),
    pointer: `${pointer}/envelope_json`,
    label: { fields, pointer },
    damage,
  };
}

// A container whose own tag is misspelt is still opened: its envelopes say whether they are Treeship's.
function search(document: JsonObject): Enclosure[] {
  const { card, envelope, artifacts } = document;
  const found: Enclosure[] = [];
  if (Object.hasOwn(document, "payloadType") || (Object.hasOwn(document, "payload") && document.signatures))
    found.push({ container: "envelope", envelope: dsseFields(document), pointer: "" });
  if (isObject(envelope))
    found.push({
      container: "record",
      envelope: dsseFields(envelope),
      pointer: "/envelope",
      label: { fields: document, pointer: "" },
    });
  if (document.version === BUNDLE || isObject(document.bundle))
    for (const [index, item] of asList(artifacts).entries())
      found.push({ container: "bundle", envelope: dsseFields(item), pointer: pointerTo("/artifacts", index) });
  if (document.type === PRESENTATION || asObject(card).envelope_json !== undefined) {
    found.push(presented(card, "/card"));
    for (const list of ["certs", "revocations"])
      for (const [index, entry] of asList(document[list]).entries())
        found.push(presented(entry, pointerTo("", list, index)));
  }
  return found;
}

/** The pointer of one of the envelope's fields. In a presentation they all lie in one text. */
export const placeOf = ({ container, pointer }: Enclosure, ...keys: (string | number)[]): string =>
  container === "presentation" ? pointer : pointerTo(pointer, ...keys);

const NONE: ReadonlyMap<string, Enclosure> = new Map();
const searched = new WeakMap<JsonObject, ReadonlyMap<string, Enclosure>>();

/** The envelopes of a document, by the pointer of their encoded text. */
export function enclosuresOf(document: JsonObject): ReadonlyMap<string, Enclosure> {
  const found = searched.get(document) ?? search(document);
  if (!Array.isArray(found)) return found;
  return found.length === 0
    ? NONE
    : remember(searched, document, () => new Map(found.map((item) => [placeOf(item, "payload"), item])));
}
