import validate from "../../../schemas/treeship.schema.json?validator";
import { addressOf, versionOf } from "../../cards/card.js";
import { orderVersions } from "../../cards/version.js";
import { schemaFaults } from "../../json-schema/explain.js";
import type { Card } from "../../model/card.js";
import type { Format } from "../../model/format.js";
import { asText } from "../../model/json.js";
import { capabilities, covers } from "./capabilities.js";
import { changes } from "./changes.js";
import { readable } from "./damage.js";
import { attestation } from "./rules/attestation.js";
import { backdated } from "./rules/backdated.js";
import { envelope } from "./rules/envelope.js";
import { id } from "./rules/id.js";
import { ignoredField } from "./rules/ignored-field.js";
import { keyBound } from "./rules/key-bound.js";
import { label } from "./rules/label.js";
import { revoked } from "./rules/revoked.js";
import { signature } from "./rules/signature.js";
import { toolGlob } from "./rules/tool-glob.js";
import { sample } from "./sample.js";

const timeOf = ({ signed }: Card): number => Date.parse(signed?.time ?? "") || 0;

export const format: Format = {
  name: "treeship",
  title: "Treeship",
  schemaFaults: (card) => (card.signed && !readable(card) ? [] : schemaFaults(validate, card.data)),
  identity: { pointer: "/agent", duplicates: "error" },
  version: { pointer: "/version", scheme: "semantic" },
  link: {
    pointer: "/supersedes",
    required: "always",
    keepsPredecessors: true,
    names: ({ signed, data }) => [signed?.id ?? addressOf(data)],
    namesSignedCard: (link) => /^art_[0-9a-f]{32}$/.test(link),
  },
  chain: {
    // A signed card that names no agent is a chain of its own.
    family: (card) => card.signed && (card.id ?? card.signed.id),
    // Treeship's timestamps count whole seconds, so a script can mint several cards at one time.
    compare: (a, b) => timeOf(a) - timeOf(b) || orderVersions(versionOf(a), versionOf(b)),
    allowsForeign: false,
  },
  grantsAuthority: () => true,
  owner: ({ data }) => asText(data.owner),
  capabilities,
  capabilityKinds: ["tool", "model", "agent", "limit", "gate", "guard"],
  covers,
  changes,
  rules: [envelope, id, label, signature, keyBound, revoked, backdated, attestation, ignoredField, toolGlob],
  sample,
};
