import type { ErrorObject } from "ajv";
import validate from "../../../schemas/agentcli.schema.json?validator";
import { remember } from "../../model/collections.js";
import { asList, asObject, type Json, type JsonObject } from "../../model/json.js";

export interface FieldErrors {
  errors: ErrorObject[];
  /** The unknown keys that 0.1 warns of: those of the root, a workflow, a task or a failure handler. */
  tolerated: ErrorObject[];
}

const WARNED_OBJECT = /^(?:\/workflows\/\d+(?:\/tasks\/\d+(?:\/on_failure)?)?)?$/;

/** Null is allowed because it means absent; it is no choice to offer. */
const withoutNull = (error: ErrorObject): ErrorObject =>
  error.keyword === "enum"
    ? { ...error, schema: asList(error.schema as Json).filter((value) => value !== null) }
    : error;

function check(manifest: Json): FieldErrors {
  const errors = validate(manifest) ? [] : (validate.errors ?? []).map(withoutNull);
  if (asObject(manifest).version === "0.2") return { errors, tolerated: [] };
  const isUnknownKey = ({ keyword }: ErrorObject) => keyword === "additionalProperties";
  return {
    errors: errors.filter((error) => !isUnknownKey(error)),
    tolerated: errors.filter((error) => isUnknownKey(error) && WARNED_OBJECT.test(error.instancePath)),
  };
}

const checked = new WeakMap<JsonObject, FieldErrors>();

/** What the schema says of a manifest's fields, under the manifest's own version. */
export const fieldErrors = (manifest: JsonObject): FieldErrors => remember(checked, manifest, () => check(manifest));
