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
import { hybrid } from "./rules/hybrid.js";
import { ignoredField } from "./rules/ignored-field.js";
import { ignoredSecurity } from "./rules/ignored-security.js";
import { mediaType } from "./rules/media-type.js";
import { misspeltKey } from "./rules/misspelt-key.js";
import { nearMiss } from "./rules/near-miss.js";
import { signatureHeader } from "./rules/signature-header.js";
import { signature } from "./rules/signature.js";
import { staleSignature } from "./rules/stale-signature.js";
import { undeclaredScheme } from "./rules/undeclared-scheme.js";
import { urlField } from "./rules/url-field.js";
import { sample } from "./sample.js";
import { VALIDATORS } from "./schemas.js";
import { onStandardForm, withoutNulls } from "./spelling.js";

export const format: Format = {
  name: "a2a",
  title: "A2A",
  schemaFaults: ({ data }) =>
    schemaFaults(VALIDATORS[generationOf(data)], generationOf(data) === "1.0" ? withoutNulls(data) : data),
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
    ...[duplicateSkill, undeclaredScheme, endpoint, urlField, mediaType, nearMiss].map(onStandardForm),
    ...[ignoredSecurity, ignoredField, hybrid].map(onStandardForm),
    ...[misspeltKey, signature, signatureHeader, staleSignature, byteOrderMark],
  ],
  sample,
};
