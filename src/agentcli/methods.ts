import { measure } from "../syntaxes/measure.js";
import { FileFault } from "../syntaxes/file-fault.js";
import { validateManifest } from "../formats/agentcli/validate.js";
import type { Json, JsonObject } from "../model/json.js";
import { VERSION } from "../model/version.js";
import { compileManifest } from "./compile.js";
import { descriptionOf } from "./describe.js";
import { MANIFEST_VERSION } from "./plan.js";
import { chooseTarget, RequestError } from "./request-error.js";
import { schemaOf } from "./schemas.js";

function manifestIn({ manifest }: JsonObject): Json {
  if (manifest === undefined) throw new RequestError("invalid_argument", "The parameter `manifest` is missing.");
  try {
    measure([manifest]);
    return manifest;
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    throw new RequestError("invalid_argument", error.message.replace("This file", "The manifest"));
  }
}

function flagIn(params: JsonObject, name: string): boolean {
  const value = params[name] ?? false;
  if (typeof value === "boolean") return value;
  throw new RequestError("invalid_argument", `The parameter \`${name}\` must be \`true\` or \`false\`.`);
}

/** Profile B's operations, for the command line and the protocol alike. Each may throw a `RequestError`. */
export const METHODS = {
  ping: () => ({ ok: true, pong: true }),
  version: () => ({ ok: true, package_version: VERSION, manifest_version: MANIFEST_VERSION }),
  schema(params: JsonObject) {
    // The legacy notation is private to the reference tool. `schema_format` tells the caller what it got.
    flagIn(params, "legacy");
    return { ok: true, schema_format: "json-schema-draft-2020-12", schema: schemaOf(params.target ?? "manifest") };
  },
  describe: (params: JsonObject) => ({ ok: true, description: descriptionOf(params.target ?? "commands") }),
  validate: (params: JsonObject) => validateManifest(manifestIn(params)),
  compile(params: JsonObject) {
    const manifest = manifestIn(params);
    const target = params.target ?? "standalone";
    const compile = chooseTarget({ standalone: compileManifest }, target);
    return { ok: true, target, output: compile(manifest, { explain: flagIn(params, "explain") }) };
  },
} satisfies Record<string, (params: JsonObject) => JsonObject>;
