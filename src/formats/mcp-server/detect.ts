import type { Detector } from "../../model/format.js";
import { asText, type JsonObject } from "../../model/json.js";
import { countKeys, wholeDocument } from "../detecting.js";

const SOURCES = ["packages", "remotes"];

const isListing = (document: JsonObject): boolean =>
  /modelcontextprotocol.{0,200}server(?:\.schema)?\.json/.test(asText(document.$schema) ?? "") ||
  (/^[^/@\s]+\/[^/\s]+$/.test(asText(document.name) ?? "") && SOURCES.some((key) => Array.isArray(document[key])));

export const mcpServer: Detector = {
  name: "mcp-server",
  paths: /(?:^|\/)server\.json$/,
  marks: ["modelcontextprotocol", ...SOURCES],
  advisory: true,
  find: (document) => (isListing(document) ? wholeDocument(document) : undefined),
  resembles: ({ topKeys, mentions }) =>
    topKeys.has("name") && countKeys(topKeys, SOURCES) > 0 && mentions("modelcontextprotocol"),
  load: async () => (await import("./index.js")).format,
};
