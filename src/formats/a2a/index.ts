import { schemaFaults } from "../../json-schema/explain.js";
import type { Format } from "../../model/format.js";
import { asList, asObject, asText } from "../../model/json.js";
import { compareValues, covers } from "./capabilities/authentication.js";
import { capabilities } from "./capabilities/index.js";
import { changes } from "./changes/table.js";
import { generationOf } from "./generation.js";
import { byteOrderMark } from "./rules/byte-order-mark.js";
import { duplicateSkill } from "./rules/duplicate-skill.js";
import { endpoint } from "./rules/endpoint.js";
import { ignoredSecurity } from "./rules/ignored-security.js";
import { mediaType } from "./rules/media-type.js";
import { misspeltKey } from "./rules/misspelt-key.js";
import { staleSignature } from "./rules/stale-signature.js";
import { undeclaredScheme } from "./rules/undeclared-scheme.js";
import { sample } from "./sample.js";
import { VALIDATORS } from "./schemas.js";

export const format: Format = {
  name: "a2a",
  title: "A2A",
  schemaFaults: ({ data }) => schemaFaults(VALIDATORS[generationOf(data)], data),
  identity: { pointer: "/name", duplicates: "warning" },
  version: { pointer: "/version", scheme: "semantic" },
  fixCaveat: ({ data }) =>
    asList(data.signatures).length > 0
      ? "This card is signed, and the edit spoils its signatures. Sign it again."
      : undefined,
  grantsAuthority: () => false,
  owner: ({ data }) => asText(asObject(data.provider).organization),
  capabilities,
  capabilityKinds: ["skill", "host", "credential", "guard"],
  covers,
  compareValues,
  changes,
  rules: [
    duplicateSkill,
    undeclaredScheme,
    endpoint,
    mediaType,
    misspeltKey,
    ignoredSecurity,
    staleSignature,
    byteOrderMark,
  ],
  sample,
};
