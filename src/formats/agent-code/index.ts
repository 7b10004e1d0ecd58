import type { Format } from "../../model/format.js";
import { capabilities, compareValues, covers } from "./capabilities.js";
import { changes } from "./changes.js";
import { LISTS } from "./items.js";

export const format: Format = {
  name: "agent-code",
  title: "agent",
  schemaFaults: () => [],
  identity: { pointer: "/name", duplicates: "allowed" },
  capabilities,
  capabilityKinds: [...Object.values(LISTS), "model"],
  compareValues,
  covers,
  changes,
  rules: [],
};
