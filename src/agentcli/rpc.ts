import { messageOf } from "../model/errors.js";
import { isObject, type Json, type JsonObject } from "../model/json.js";
import { quote } from "../text/words.js";
import { linesOf } from "./lines.js";
import { METHODS } from "./methods.js";
import { MANIFEST_VERSION } from "./plan.js";
import { RequestError, type ErrorKind } from "./request-error.js";

/** Room for the largest manifest, with its escapes and its envelope. */
const LONGEST_LINE_MIB = 8;

const CODES: Record<ErrorKind, number> = {
  parse_error: -32700,
  unknown_command: -32601,
  invalid_argument: -32602,
  validation_error: -32602,
  internal_error: -32603,
};
const INVALID_REQUEST = -32600;

const HANDLERS = new Map<string, (params: JsonObject) => JsonObject>(
  Object.entries(METHODS).map(([name, handler]) => [`agentcli.${name}`, handler]),
);

const failure = (id: Json, error: RequestError, code = CODES[error.kind]): JsonObject => ({
  id,
  error: { code, message: error.message, data: error.data },
});
const invalidRequest = (id: Json, message: string): JsonObject =>
  failure(id, new RequestError("invalid_argument", message), INVALID_REQUEST);

function call(method: string, params: Json): JsonObject {
  if (!isObject(params)) throw new RequestError("invalid_argument", "`params` must be an object.");
  const handler = HANDLERS.get(method);
  if (!handler) throw new RequestError("unknown_command", `There is no method ${quote(method)}.`);
  return handler(params);
}

/** Undefined for a notification: no method has an effect, so one is not even run. */
function answer(line: string): JsonObject | undefined {
  let request: Json;
  try {
    request = JSON.parse(line) as Json;
  } catch (error) {
    return failure(null, new RequestError("parse_error", "The line is not JSON.", { details: messageOf(error) }));
  }
  if (!isObject(request)) return invalidRequest(null, "A request must be one object; batches are not supported.");
  const { id, jsonrpc, method, params } = request;
  if (id === undefined) return undefined;
  if (typeof id === "object" && id !== null) return invalidRequest(null, "`id` must be text, a number or null.");
  if (jsonrpc !== "2.0") return invalidRequest(id, '`jsonrpc` must be "2.0".');
  if (typeof method !== "string") return invalidRequest(id, "`method` must be text.");
  try {
    return { id, result: call(method, params ?? {}) };
  } catch (error) {
    return failure(id, error instanceof RequestError ? error : new RequestError("internal_error", messageOf(error)));
  }
}

const lineOf = (message: JsonObject): string => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;

/** Profile C: the lines to write for a stream of requests, in order. It ends when the stream does. */
export async function* serve(input: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  yield lineOf({ method: "agentcli.ready", params: { ok: true, manifest_version: MANIFEST_VERSION } });
  for await (const line of linesOf(input, LONGEST_LINE_MIB * 2 ** 20)) {
    if (line?.trim() === "") continue;
    const response =
      line === undefined ? invalidRequest(null, `The line is longer than ${LONGEST_LINE_MIB} MiB.`) : answer(line);
    if (response) yield lineOf(response);
  }
}
