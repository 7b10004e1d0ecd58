import validate from "../../../schemas/rail.schema.json?validator";
import { versionedNames } from "../../cards/card.js";
import { schemaFaults } from "../../json-schema/explain.js";
import type { Format } from "../../model/format.js";
import { asText } from "../../model/json.js";
import { sample } from "./sample.js";

export const format: Format = {
  name: "rail",
  title: "rail",
  schemaFaults: ({ data }) => schemaFaults(validate, data),
  identity: { pointer: "/rail", duplicates: "error" },
  version: { pointer: "/version", scheme: "rising" },
  link: { pointer: "/x_supersedes", required: "once-used", names: versionedNames },
  grantsAuthority: ({ data }) => data.level !== "L0",
  profile: ({ data }) => ({ owner: asText(data.owner), level: asText(data.level), risk: asText(data.risk) }),
  changes: {
    view: (data) => data,
    rows: [
      {
        at: ["/level", "/limits", "/tool_scope/*"],
        kind: "control-edited",
        edit: "A control edited",
        impact: "editorial",
        authority: "unknown",
      },
    ],
    otherwise: { impact: "editorial", authority: "same" },
    respelling: "editorial",
  },
  rules: [],
  sample,
};
