import type { Card } from "../../../model/card.js";
import type { CardRule, Fault } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import type { Enclosure } from "../containers.js";
import { readable, RESTORE } from "../damage.js";
import { open } from "../envelope.js";
import { adding, SIGNED_ID, signedSample } from "../sample.js";
import { forgery } from "./signature.js";

export function idFault(card: Card, { envelope, label, container }: Enclosure): Fault | undefined {
  const { id, digest } = open(envelope);
  const stated = label?.fields.artifact_id;
  if (label && stated !== id) {
    const fault = {
      pointer: `${label.pointer}/artifact_id`,
      inDocument: true,
      help: `Set \`artifact_id\` to ${quote(id)}.`,
    };
    if (stated === undefined) return { ...fault, message: "The required field `artifact_id` is missing." };
    const message = `\`artifact_id\` is ${quote(stated)}, but the envelope's content has the id ${quote(id)}.`;
    return label.fields.digest === digest
      ? { ...fault, message }
      : { ...fault, message, help: `The payload may have been edited after it was signed. ${RESTORE}` };
  }
  const storedAs = container === "record" ? /(?:^|\/)(art_[0-9a-f]{32})\.json$/.exec(card.path)?.[1] : undefined;
  if (storedAs === undefined || storedAs === id) return undefined;
  return {
    pointer: "/artifact_id",
    inDocument: true,
    message: `The record is stored as ${quote(storedAs)}, but its id is ${quote(id)}.`,
    help: `Rename the file to ${quote(`${id}.json`)}.`,
  };
}

export const id: CardRule = {
  id: "treeship/id",
  severity: "error",
  summary: "The id under which a signed card is stored is the hash of what was signed.",
  why: "Links and revocations name a card by its id. A wrong one means that the id or the payload was edited.",
  examples: {
    bad: adding(
      { artifact_id: `art_${"0".repeat(32)}`, envelope: signedSample },
      "The branch adds a stored record whose `artifact_id` belongs to another payload.",
    ),
    good: adding(
      { artifact_id: SIGNED_ID, envelope: signedSample },
      "The branch adds the record as Treeship stored it.",
    ),
  },
  *checkCard(card) {
    const trust = card.policyFile;
    const enclosure = readable(card);
    const fault = enclosure && idFault(card, enclosure);
    // An edited payload breaks both the id and the signature. Only the signature's fault is raised then.
    if (fault && !forgery(card, enclosure, trust)) yield fault;
  },
};
