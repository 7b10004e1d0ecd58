import type { Detector } from "../../model/format.js";
import { asObject, isObject, type JsonObject } from "../../model/json.js";
import { asKey, countKeys, wholeDocument } from "../detecting.js";

const MARKS = ["agentName", "taskKinds", asKey("handler")];

/** One mark is enough beside an `identity` object. If that is missing or malformed, the other two marks are needed. */
function isCard({ identity, capabilities, runtime }: JsonObject): boolean {
  const marks = [asObject(identity).agentName, asObject(capabilities).taskKinds, asObject(runtime).handler];
  return marks.filter((mark) => mark !== undefined).length >= (isObject(identity) ? 1 : 2);
}

export const blocks: Detector = {
  name: "blocks",
  marks: MARKS,
  find: (document) => (isCard(document) ? wholeDocument(document) : undefined),
  resembles: ({ topKeys, mentions }) =>
    topKeys.has("identity") &&
    (mentions("taskKinds") ||
      (mentions("agentName") &&
        (countKeys(topKeys, ["capabilities", "runtime", "io"]) > 0 || mentions("displayName")))),
  load: async () => (await import("./index.js")).format,
};
