// A plan is passed around more freely than its manifest, so it keeps no value that may be secret.
import { addressOf } from "../cards/card.js";
import type { ProfileBlock } from "../formats/agentcli/manifest.js";
import { asObject, asText, isObject, type Json, type JsonObject } from "../model/json.js";
import { hashOf } from "./plan.js";

export function redactShell({ program = null, args, cwd = null, env, stdin }: JsonObject): JsonObject {
  return {
    program,
    args: args ?? [],
    cwd,
    env: null,
    env_keys: Object.keys(asObject(env)).sort(),
    env_hash: addressOf(asObject(env)),
    stdin: null,
    stdin_hash: typeof stdin === "string" ? hashOf(stdin) : null,
  };
}

const redactSubject = (subject: JsonObject): JsonObject => ({
  ...subject,
  attributes: null,
  attributes_hash: subject.attributes ? addressOf(subject.attributes) : null,
});

export const redactIdentity = (identity: JsonObject): JsonObject => ({
  ...identity,
  subject: isObject(identity.subject) ? redactSubject(identity.subject) : null,
  auth: isObject(identity.auth) ? { ...identity.auth, provider_config: null, inputs: null } : null,
});

function redactSource(source: Json | undefined): Json {
  const [env, file] = [asText(asObject(source).env), asText(asObject(source).file)];
  return env ? { env } : file ? { file } : null;
}

const withoutConfig = (block: JsonObject): JsonObject => ({ ...block, provider_config: null });

/** For a profile, and but for `identity` also for a task's block that names one. */
export const REDACT: Record<ProfileBlock, (block: JsonObject) => JsonObject> = {
  identity: (profile) => withoutConfig(redactIdentity(profile)),
  authorization_proof: (block) => ({
    ...block,
    proof: isObject(block.proof) ? { ...block.proof, value_from: redactSource(block.proof.value_from) } : null,
  }),
  authorization: withoutConfig,
  evidence: withoutConfig,
};
