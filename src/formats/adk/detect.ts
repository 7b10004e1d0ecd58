import type { Detector } from "../../model/format.js";
import { asText, type JsonObject } from "../../model/json.js";
import { countKeys, wholeDocument } from "../detecting.js";
import { CALLBACKS } from "./callbacks.js";

const ENTRY_FILE = /(?:^|\/)root_agent\.ya?ml$/;
const SCHEMA_COMMENT = /yaml-language-server:[^\n]{0,300}AgentConfig\.json/;
const AGENT_CLASS = /^(?:\w+Agent|Workflow|[\w.]*\.\w+)$/;
/** Beside `instruction`, one of these keys tells an agent from any other file that holds a prompt. */
const TELLING_KEYS = [
  ...["model", "model_code", "tools", "sub_agents", "output_key", "generate_content_config"],
  ...["disallow_transfer_to_parent", "disallow_transfer_to_peers", ...CALLBACKS],
];

const isAgent = (document: JsonObject, text: string): boolean =>
  typeof document.name === "string" &&
  !("apiVersion" in document) &&
  (AGENT_CLASS.test(asText(document.agent_class) ?? "") ||
    ("instruction" in document && countKeys(document, TELLING_KEYS) > 0) ||
    SCHEMA_COMMENT.test(text));

const common = { name: "adk", advisory: true, load: async () => (await import("./index.js")).format };

/** ADK loads the file of this name, so its path is enough. */
const entryFile: Detector = {
  ...common,
  paths: ENTRY_FILE,
  marks: [],
  find: (document) => ("apiVersion" in document ? undefined : wholeDocument(document)),
};

/** The other agents of a project have any name. */
const otherFiles: Detector = {
  ...common,
  paths: /\.ya?ml$/i,
  marks: ["agent_class", "AgentConfig.json", ...[":", " :", '"', "'"].map((end) => `instruction${end}`)],
  find: (document, { path, text }) =>
    !ENTRY_FILE.test(path) && isAgent(document, text) ? wholeDocument(document) : undefined,
  resembles: ({ topKeys }) =>
    topKeys.has("name") &&
    !topKeys.has("apiVersion") &&
    (topKeys.has("agent_class") || (topKeys.has("instruction") && countKeys(topKeys, TELLING_KEYS) > 0)),
};

export const adk = [entryFile, otherFiles];
