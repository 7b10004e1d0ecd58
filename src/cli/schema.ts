import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { orderVersions } from "../cards/version.js";
import { CardwardenError } from "../model/errors.js";
import { readBytes } from "../sources/disk.js";
import { nearest } from "../text/nearest.js";
import { quote } from "../text/words.js";
import { print } from "./stdout.js";

const ENDING = ".schema.json";
/** This module is bundled into dist/chunks/. */
const FOLDER = fileURLToPath(new URL("../../schemas", import.meta.url));

/** Each file by its own name, and the newest of `a2a-0.3` and `a2a-1.0` also as `a2a`. */
function schemaFiles(): Map<string, string> {
  const names = readdirSync(FOLDER).flatMap((file) => (file.endsWith(ENDING) ? file.slice(0, -ENDING.length) : []));
  const generations = names
    .flatMap((name) => {
      const [, format, version] = /^(.+)-v?(\d[\d.]*)$/.exec(name) ?? [];
      return format ? [{ name, format, version }] : [];
    })
    .sort((a, b) => orderVersions(a.version, b.version));
  return new Map([
    ...generations.map(({ name, format }) => [format, name + ENDING] as const),
    ...names.map((name) => [name, name + ENDING] as const),
  ]);
}

export function run(name: string | undefined): number {
  const files = schemaFiles();
  const file = files.get(name?.replace(/\.schema\.json$/, "") ?? "");
  if (file === undefined) {
    const names = [...files.keys()].sort();
    const meant = name && nearest(name, names);
    const problem = name === undefined ? "Name a schema." : `There is no schema ${quote(name)}.`;
    throw new CardwardenError(
      `${problem}${meant ? ` Did you mean ${quote(meant)}?` : ""} The schemas are: ${names.join(", ")}.`,
    );
  }
  print(readBytes(join(FOLDER, file)));
  return 0;
}
