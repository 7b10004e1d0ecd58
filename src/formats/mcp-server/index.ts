import type { Card } from "../../model/card.js";
import type { Format } from "../../model/format.js";
import { asText } from "../../model/json.js";
import type { Fault } from "../../model/rule.js";
import { changes } from "./changes.js";
import { sourcesOf } from "./sources.js";

const NAME = /^[a-zA-Z0-9.-]+\/[\w.-]+$/;
const LONGEST_DESCRIPTION = 100;

/** The mistakes for which the registry refuses a listing most often. */
function schemaFaults({ data }: Card): Fault[] {
  const faults: Fault[] = [];
  if (!NAME.test(asText(data.name) ?? ""))
    faults.push({
      pointer: "/name",
      message: "`name` is not a namespace and a name with one slash between them.",
      help: "Write it like `com.example/weather`.",
    });
  const { length } = Array.from(asText(data.description) ?? "");
  if (length === 0 || length > LONGEST_DESCRIPTION)
    faults.push({
      pointer: "/description",
      message: `\`description\` has ${length} characters, and the registry takes 1 to ${LONGEST_DESCRIPTION}.`,
      help: "Say in one short sentence what the server does.",
    });
  for (const key of ["packages", "remotes"])
    if (!Array.isArray(data[key] ?? []))
      faults.push({
        pointer: `/${key}`,
        message: `\`${key}\` is not a list.`,
        help: "Put its entries in `[` and `]`.",
      });
  return faults;
}

export const format: Format = {
  name: "mcp-server",
  title: "MCP server",
  identity: { pointer: "/name", duplicates: "allowed" },
  // A listing's version is that of the software, and moves when that is released, not with each edit.
  version: { pointer: "/version", scheme: "rising", exempt: () => true },
  displayNameAt: "/title",
  schemaFaults,
  capabilities: ({ data }) => sourcesOf(data).flatMap(({ capabilities }) => capabilities),
  capabilityKinds: ["server", "host", "credential"],
  covers: () => false,
  changes,
  rules: [],
  sample: {
    path: "server.json",
    data: {
      name: "com.example/weather",
      description: "Forecasts by place.",
      version: "1.0.0",
      packages: [
        { registryType: "npm", identifier: "@example/weather", version: "1.0.0", transport: { type: "stdio" } },
      ],
    },
  },
};
