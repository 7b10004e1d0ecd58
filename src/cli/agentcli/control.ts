import { pipeline } from "node:stream/promises";
import { METHODS } from "../../agentcli/methods.js";
import { RequestError } from "../../agentcli/request-error.js";
import { serve as answersTo } from "../../agentcli/rpc.js";
import { printJson, readDocument } from "./json.js";

export async function validate(path: string): Promise<number> {
  const file = await readDocument(path);
  const result = "data" in file ? METHODS.validate({ manifest: file.data }) : { ok: false, ...file, warnings: [] };
  return printJson(result, result.ok);
}

/** Prints the bare plan, ready for `apply`; for an invalid manifest, what `validate` would. */
export async function compile(path: string, flags: { target: string; explain?: boolean }): Promise<number> {
  const file = await readDocument(path);
  if (!("data" in file)) return printJson({ ok: false, ...file, warnings: [] }, false);
  try {
    return printJson(METHODS.compile({ manifest: file.data, ...flags }).output);
  } catch (error) {
    if (!(error instanceof RequestError) || error.kind !== "validation_error") throw error;
    process.stderr.write(`cardwarden: ${error.message} No plan was made.\n`);
    return printJson(error.details.validation as object, false);
  }
}

export const schema = (target: string): number => printJson(METHODS.schema({ target }).schema);

export const describe = (target: string): number => printJson(METHODS.describe({ target }));

export async function serve(): Promise<number> {
  await pipeline(answersTo(process.stdin), process.stdout, { end: false });
  return 0;
}
