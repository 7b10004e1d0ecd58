import type { ErrorObject } from "ajv";
import validate from "../../../schemas/agentcli.schema.json?validator";
import { asList, type Json, type JsonObject } from "../../model/json.js";
import { rememberLast } from "./last.js";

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

function check(manifest: JsonObject): FieldErrors {
  const errors = validate(manifest) ? [] : (validate.errors ?? []).map(withoutNull);
  if (manifest.version === "0.2") return { errors, tolerated: [] };
  const isUnknownKey = ({ keyword }: ErrorObject) => keyword === "additionalProperties";
  return {
    errors: errors.filter((error) => !isUnknownKey(error)),
    tolerated: errors.filter((error) => isUnknownKey(error) && WARNED_OBJECT.test(error.instancePath)),
  };
}

/** What the schema says of a manifest's fields, under the manifest's own version. */
export const fieldErrors = rememberLast(check);
