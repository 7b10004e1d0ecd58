import { Ajv, type AnySchema, type Options } from "ajv";
import addFormats from "ajv-formats";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { messageOf } from "../model/errors.js";
import { asObject, asText, isObject, type Json } from "../model/json.js";
import type { Validator } from "./explain.js";
import { linearPattern } from "./linear-pattern.js";

const linearRegExp = Object.assign((pattern: string) => linearPattern(pattern), { code: "linearRegExp" });

/**
 * Ajv copies all errors so far after each failed `$ref`, which takes minutes on a card with very many faults.
 * String literals come from the schema, and are passed over.
 */
const withLinearErrors = (code: string): string =>
  "function append(all, more) { for (const error of more) all.push(error); return all; }" +
  code.replace(/"(?:[^"\\]|\\.)*"|vErrors\.concat\(/g, (found) => (found.startsWith('"') ? found : "append(vErrors, "));

/** Compiles a schema that a user wrote, or says why it cannot be. No `$ref` is ever fetched. */
export function compileSchema(schema: Json): Validator | string {
  const draft = asText(asObject(schema).$schema) ?? "";
  const options: Options = {
    allErrors: true,
    verbose: true,
    strict: false,
    ownProperties: true,
    logger: false,
    code: { regExp: linearRegExp, process: withLinearErrors },
  };
  const ajv = /draft-0\d/.test(draft)
    ? new Ajv(options)
    : draft.includes("2019-09")
      ? new Ajv2019(options)
      : new Ajv2020(options);
  addFormats.default(ajv);
  try {
    const { $schema, $async, ...body } = asObject(schema);
    return ajv.compile((isObject(schema) ? body : schema) as AnySchema) as Validator;
  } catch (error) {
    return messageOf(error);
  }
}
