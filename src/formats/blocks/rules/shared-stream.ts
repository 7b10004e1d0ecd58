import { asList, asObject, pointerTo } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";

const streams = { progress: { direction: "outbound", format: "events", affinity: "shared" } };

export const sharedStream: CardRule = {
  id: "blocks/shared-stream",
  severity: "warning",
  summary: "An agent that takes `request` tasks has no shared stream.",
  why: "A request task throws when it opens a shared stream.",
  examples: {
    bad: { card: { "/streams": streams, "/capabilities/taskKinds": ["request", "pipe"] } },
    good: { card: { "/streams": streams, "/capabilities/taskKinds": ["pipe"] } },
  },
  *checkCard({ data }) {
    if (!asList(asObject(data.capabilities).taskKinds).includes("request")) return;
    for (const [name, stream] of Object.entries(asObject(data.streams)))
      if (asObject(stream).affinity === "shared")
        yield {
          pointer: pointerTo("/streams", name, "affinity"),
          message: `The stream ${quote(name)} is shared, and this agent takes \`request\` tasks, which fail if they open it.`,
          help: "Make it `dedicated`, or see that the handler opens it only in `pipe` tasks.",
        };
  },
};
