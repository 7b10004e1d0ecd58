import { DETECTORS } from "../formats/index.js";
import type { Validator } from "../json-schema/explain.js";
import { asText, valueAt, withValue, type Json } from "../model/json.js";
import type { PlacedFault } from "../model/rule.js";
import { quote } from "../text/words.js";
import { readDataFile, type DataFile } from "./data-file.js";
import { beside, nameOf, pathOf, type Location } from "./location.js";
import { pointersLike } from "./names.js";

/** The places where the policy names a file, each with the check of its content. A JSON Schema has none. */
const FILE_SETTINGS = [
  ...["/cards/*/schema", "/formats/*/schema"].map((pattern) => ({ pattern, check: undefined })),
  ...[...new Set(DETECTORS.flatMap(({ policyFile }) => policyFile ?? []))].flatMap((check) =>
    [`/${check.key}`, `/overrides/*/${check.key}`].map((pattern) => ({ pattern, check })),
  ),
];

/** Where the named files of all a policy's layers are gathered. */
export interface Gathering {
  faults: PlacedFault[];
  contents: Map<string, Json>;
  schemas: Map<string, Validator>;
  /** Reads the file that a policy names at `pointer`, or else records why it cannot. */
  read(location: Location, from: DataFile, pointer: string): Promise<Uint8Array | undefined>;
}

/**
 * Reads the schemas and key files that one policy file names. It returns the settings with each such name in full,
 * because two repositories may use one path for different files.
 */
export async function readNamedFiles(data: Json, file: DataFile, at: Location, into: Gathering): Promise<Json> {
  let settings = data;
  for (const { pattern, check } of FILE_SETTINGS)
    for (const pointer of pointersLike(data, pattern)) {
      const written = asText(valueAt(data, pointer));
      if (!written) continue;
      const location = beside(at, written);
      const name = nameOf(location);
      settings = withValue(settings, pointer, name) ?? settings;
      const bytes = await into.read(location, file, pointer);
      if (!bytes) continue;
      const named = await readDataFile(pathOf(location), bytes, name);
      if (named.data === undefined) into.faults.push(...named.faults);
      else if (check) {
        into.contents.set(name, named.data);
        into.faults.push(...(await named.place(await check.faults(named.data))));
      } else {
        const compiled = (await import("../json-schema/compile.js")).compileSchema(named.data);
        if (typeof compiled !== "string") into.schemas.set(name, compiled);
        else {
          const message = `${quote(written, 200)} is not a usable JSON Schema: ${quote(compiled, 200)}.`;
          const help =
            "Correct it. It must be self-contained, and its patterns free of look-around and back-references.";
          into.faults.push(...(await file.place([{ pointer, message, help }])));
        }
      }
    }
  return settings;
}
