import { posix } from "node:path";
import validatePolicy from "../../schemas/policy.schema.json?validator";
import { DETECTORS } from "../formats/index.js";
import type { PlacedFault } from "../model/rule.js";
import { customDetector } from "../formats/custom.js";
import { schemaFaults, type Validator } from "../json-schema/explain.js";
import { asText, isObject, valueAt, type Json } from "../model/json.js";
import { quote } from "../text/words.js";
import { readDataFile } from "./data-file.js";
import { fromRoot, globMatcher } from "../policy/globs.js";
import { nameFaults, pointersLike } from "./names.js";
import { Policy } from "../policy/policy.js";
import type { Settings } from "../policy/settings.js";

export interface BrokenPolicy {
  faults: PlacedFault[];
  namedFiles: string[];
}

/** Undefined when there is no such regular file. */
export type ReadFile = (path: string) => Promise<Uint8Array | undefined>;

/** The places where the policy names a file, each with the check of its content. A JSON Schema has none. */
const FILE_SETTINGS = [
  ...["/cards/*/schema", "/formats/*/schema"].map((pattern) => ({ pattern, check: undefined })),
  ...[...new Set(DETECTORS.flatMap(({ policyFile }) => policyFile ?? []))].flatMap((check) =>
    [`/${check.key}`, `/overrides/*/${check.key}`].map((pattern) => ({ pattern, check })),
  ),
];

/** Reads a policy and every file that it names. */
export async function parsePolicy(path: string, bytes: Uint8Array, readFile: ReadFile): Promise<Policy | BrokenPolicy> {
  const file = await readDataFile(path, bytes);
  if (file.data === undefined) return { faults: file.faults, namedFiles: [] };
  // A key whose entries are all commented out is null.
  const data = isObject(file.data)
    ? Object.fromEntries(Object.entries(file.data).filter(([, value]) => value !== null))
    : (file.data ?? {});
  const faults = await file.place([...schemaFaults(validatePolicy, data), ...(await nameFaults(data))]);

  const namedFiles: string[] = [];
  const contents = new Map<string, Json>();
  const schemas = new Map<string, Validator>();
  const places = FILE_SETTINGS.flatMap(({ pattern, check }) =>
    pointersLike(data, pattern).map((pointer) => ({ pointer, check })),
  );
  for (const { pointer, check } of places) {
    const written = asText(valueAt(data, pointer));
    if (!written) continue;
    const refuse = async (message: string, help: string) =>
      faults.push(...(await file.place([{ pointer, message, help }])));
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
    if (named.data === undefined) faults.push(...named.faults);
    else if (check) {
      contents.set(written, named.data);
      faults.push(...(await named.place(await check.faults(named.data))));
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
  if (faults.length > 0) return { faults, namedFiles };

  const settings = data as Settings;
  return new Policy({
    settings,
    origin: { path, text: file.text, document: file.document },
    namedFiles,
    matches: globMatcher(),
    schemas,
    custom: (settings.formats ?? []).map((format) => [customDetector(format, schemas.get(format.schema ?? ""))]),
    contents,
  });
}
