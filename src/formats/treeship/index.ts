import validate from "../../../schemas/treeship.schema.json?validator";
import { schemaFaults } from "../../json-schema/explain.js";
import type { Format } from "../../model/format.js";
import { asText } from "../../model/json.js";
import { capabilities, covers } from "./capabilities.js";
import { changes } from "./changes.js";
import { readable } from "./damage.js";
import { attestation } from "./rules/attestation.js";
import { backdated } from "./rules/backdated.js";
import { bundleSignature } from "./rules/bundle-signature.js";
import { envelope } from "./rules/envelope.js";
import { id } from "./rules/id.js";
import { ignoredField } from "./rules/ignored-field.js";
import { keyBound } from "./rules/key-bound.js";
import { label } from "./rules/label.js";
import { revoked } from "./rules/revoked.js";
import { signature } from "./rules/signature.js";
import { toolGlob } from "./rules/tool-glob.js";
import { sample } from "./sample.js";
import { chain, link } from "./succession.js";

export const format: Format = {
  name: "treeship",
  title: "Treeship",
  schemaFaults: (card) => (card.encoded && !readable(card) ? [] : schemaFaults(validate, card.data)),
  identity: { pointer: "/agent", duplicates: "error" },
  version: { pointer: "/version", scheme: "semantic" },
  link,
  chain,
  replacementHelp: (difference) => `Mint the card again ${difference}.`,
  grantsAuthority: () => true,
  owner: ({ data }) => asText(data.owner),
  capabilities,
  capabilityKinds: ["tool", "model", "agent", "limit", "gate", "guard"],
  covers,
  changes,
  rules: [
    envelope,
    id,
    label,
    signature,
    bundleSignature,
    keyBound,
    revoked,
    backdated,
    attestation,
    ignoredField,
    toolGlob,
  ],
  sample,
};
