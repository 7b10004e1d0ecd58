import type { Json, JsonObject } from "../model/json.js";
import { STANDALONE_FEATURES } from "./plan.js";
import { chooseTarget } from "./request-error.js";

const METHODS = {
  ping: "Shows that the server is there.",
  version: "Gives cardwarden's version and the newest manifest version that it reads.",
  schema: "Gives a JSON Schema (Draft 2020-12).",
  describe: "Describes a manifest's parts, the compile targets, the commands or the protocol.",
  validate: "Lists a manifest's errors and warnings.",
  compile: "Turns a valid manifest into a plan.",
};

const COMMANDS = {
  validate: METHODS.validate,
  schema: METHODS.schema,
  describe: METHODS.describe,
  compile: METHODS.compile,
  serve: "Answers JSON-RPC 2.0 on standard input and output.",
  apply: "Writes GitHub Actions workflows for a plan's shell tasks.",
  inspect: "Lists the workflow files that apply wrote.",
  capabilities: "Gives the capability map of the GitHub Actions adapter.",
};

const DESCRIPTIONS: Record<string, JsonObject> = {
  manifest: {
    summary: "Workflows of scheduled and triggered tasks, and the profiles that they refer to.",
    notes: [
      "`version` is the format's, 0.1 or 0.2.",
      "0.2 refuses unknown keys and checks provider profiles; 0.1 does neither.",
      "Null counts as absent.",
    ],
  },
  workflow: { summary: "Tasks that may trigger each other, and the identity, contract and checks that they inherit." },
  task: {
    summary: "One program to run, or one prompt for an agent.",
    notes: [
      "It has exactly one of `schedule` and `trigger`.",
      "A shell target takes `shell`; any other takes `prompt`.",
      "`on_failure` becomes a task of its own, which inherits from the workflow.",
    ],
  },
  targets: {
    summary: "What a manifest can be compiled to.",
    items: [
      {
        name: "standalone",
        description: "A plan for any runtime, with inheritance resolved and secrets left out.",
        capabilities: ["schema", "validate", "compile", "describe", "json-rpc"],
        features: STANDALONE_FEATURES,
      },
    ],
  },
  commands: {
    summary: "The subcommands of `cardwarden agentcli`.",
    items: Object.entries(COMMANDS).map(([command, summary]) => ({ command, summary })),
  },
  rpc: {
    summary: "JSON-RPC 2.0, one object on each line.",
    methods: Object.entries(METHODS).map(([name, summary]) => ({ method: `agentcli.${name}`, summary })),
    notifications: [{ method: "agentcli.ready", summary: "Written once, before any request is read." }],
  },
};

export const descriptionOf = (target: Json): JsonObject => ({ name: target, ...chooseTarget(DESCRIPTIONS, target) });
