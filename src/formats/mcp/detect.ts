import type { Detector } from "../../model/format.js";
import type { JsonObject } from "../../model/json.js";
import { jsonc, jsonWithRepeats } from "../../syntaxes/jsonc/index.js";
import { wholeDocument } from "../detecting.js";
import { CLIENTS, clientAt } from "./clients.js";
import { withRuleOrder } from "./rule-order.js";

function dataOf(document: JsonObject, path: string): JsonObject {
  const { name, ownKeys } = clientAt(path);
  if (ownKeys) return Object.fromEntries(Object.entries(document).filter(([key]) => ownKeys.includes(key)));
  return name === "opencode" ? withRuleOrder(document) : document;
}

export const mcp: Detector = {
  name: "mcp",
  paths: new RegExp(CLIENTS.map(({ path }) => path.source).join("|")),
  marks: [],
  advisory: true,
  syntax(path) {
    const client = CLIENTS.find((known) => known.path.test(path));
    if (!client || path.endsWith(".toml")) return undefined;
    return client.refusesComments ? jsonWithRepeats : jsonc;
  },
  // A file with no server is a card too, so that its first server is a gain and losing its last one is only that.
  find: (document, { path }) => wholeDocument(dataOf(document, path)),
  load: async () => (await import("./index.js")).format,
};
