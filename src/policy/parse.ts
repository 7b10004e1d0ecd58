import { posix } from "node:path";
import validateRuntime from "../../schemas/agentcli-runtime.schema.json?validator";
import validatePolicy from "../../schemas/policy.schema.json?validator";
import validateTrust from "../../schemas/treeship-trust-roots.schema.json?validator";
import { customDetector } from "../formats/custom.js";
import { schemaFaults, type Validator } from "../json-schema/explain.js";
import { asText, isObject, valueAt, type Json } from "../model/json.js";
import { quote } from "../text/words.js";
import { readDataFile, type Problem } from "./data-file.js";
import { fromRoot, globMatcher } from "./globs.js";
import { nameFaults, pointersLike } from "./names.js";
import { Policy } from "./policy.js";
import type { Settings } from "./settings.js";

export interface BrokenPolicy {
  problems: Problem[];
  namedFiles: string[];
}

/** Undefined when there is no such regular file. */
export type ReadFile = (path: string) => Promise<Uint8Array | undefined>;

const FILE_SETTINGS = ["/trust", "/runtime", "/cards/*/schema", "/formats/*/schema"];
const SCHEMA_OF: Record<string, Validator> = { "/trust": validateTrust, "/runtime": validateRuntime };

/** Reads a policy and every file that it names. */
export async function parsePolicy(path: string, bytes: Uint8Array, readFile: ReadFile): Promise<Policy | BrokenPolicy> {
  const file = await readDataFile(path, bytes);
  if (file.data === undefined) return { problems: file.problems, namedFiles: [] };
  // A key whose entries are all commented out is null.
  const data = isObject(file.data)
    ? Object.fromEntries(Object.entries(file.data).filter(([, value]) => value !== null))
    : (file.data ?? {});
  const problems = await file.place([...schemaFaults(validatePolicy, data), ...(await nameFaults(data))]);

  const namedFiles: string[] = [];
  const contents = new Map<string, Json>();
  const schemas = new Map<string, Validator>();
  for (const pointer of FILE_SETTINGS.flatMap((pattern) => pointersLike(data, pattern))) {
    const written = asText(valueAt(data, pointer));
    if (!written) continue;
    const refuse = async (message: string, help: string) =>
      problems.push(...(await file.place([{ pointer, message, help }])));
    const namedPath = posix.normalize(fromRoot(written));
    namedFiles.push(namedPath);
    const namedBytes = await readFile(namedPath);
    if (!namedBytes) {
      await refuse(
        `There is no file ${quote(written, 200)}.`,
        "Give its path from the repository's root. Symbolic links are not followed.",
      );
      continue;
    }
    const named = await readDataFile(namedPath, namedBytes);
    const validate = SCHEMA_OF[pointer];
    if (named.data === undefined) problems.push(...named.problems);
    else if (validate) {
      contents.set(pointer, named.data);
      problems.push(...(await named.place(schemaFaults(validate, named.data))));
    } else {
      const compiled = (await import("../json-schema/compile.js")).compileSchema(named.data);
      if (typeof compiled === "string")
        await refuse(
          `${quote(written, 200)} is not a usable JSON Schema: ${quote(compiled, 200)}.`,
          "Correct it. It must be self-contained, and its patterns free of look-around and back-references.",
        );
      else schemas.set(written, compiled);
    }
  }
  if (problems.length > 0) return { problems, namedFiles };

  const settings = data as Settings;
  return new Policy({
    settings,
    origin: { path, text: file.text, document: file.document },
    namedFiles,
    matches: globMatcher(),
    schemas,
    custom: (settings.formats ?? []).map((format) => [customDetector(format, schemas.get(format.schema ?? ""))]),
    trust: contents.get("/trust"),
    runtime: contents.get("/runtime"),
  });
}
