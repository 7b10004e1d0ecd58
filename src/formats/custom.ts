import { versionedNames } from "../cards/card.js";
import { schemaFaults, type Validator } from "../json-schema/explain.js";
import type { Detector, Format } from "../model/format.js";
import { valueAt, type Json } from "../model/json.js";
import type { Fault } from "../model/rule.js";
import { fieldName } from "../text/words.js";
import { wholeDocument } from "./detecting.js";

/** An entry of the policy's `formats:`. `id`, `version` and `supersedes` are pointers into the card. */
export interface CustomSettings {
  name: string;
  files: string | string[];
  schema?: string;
  id?: string;
  version?: string;
  supersedes?: string;
  /** Places whose edits need approval. */
  authority?: string[];
}

const scalarText = (value: Json | undefined): string | undefined =>
  typeof value === "string" || typeof value === "number" ? String(value) : undefined;

/** A team's own format. Nothing is known of what its fields mean, so any rise of its version passes. */
export function customDetector(
  { name, id, version, supersedes, authority = [] }: CustomSettings,
  validate?: Validator,
): Detector {
  const format: Format = {
    name,
    title: name,
    schemaFaults({ data }) {
      const faults = validate ? schemaFaults(validate, data) : [];
      const unset = [id, version].flatMap((pointer) =>
        pointer === undefined || scalarText(valueAt(data, pointer)) ? [] : [pointer],
      );
      const explained = (pointer: string) => faults.some((fault) => pointer.startsWith(fault.pointer) || fault.onKey);
      const lacking = (pointer: string): Fault => ({
        pointer,
        message: `${fieldName(pointer)} has no value, and the policy says that cards of this format have one there.`,
        help: `Add ${fieldName(pointer)}.`,
      });
      return [...faults, ...unset.filter((pointer) => !explained(pointer)).map(lacking)];
    },
    identity: {
      pointer: id ?? "",
      of: (data) => (id === undefined ? undefined : scalarText(valueAt(data, id))),
      duplicates: "error",
    },
    version: version === undefined ? undefined : { pointer: version, scheme: "rising" },
    link: supersedes === undefined ? undefined : { pointer: supersedes, required: "once-used", names: versionedNames },
    grantsAuthority: () => authority.length > 0,
    changes: {
      view: (data) => data,
      rows: [
        {
          at: "/**",
          when: ({ pointer }) =>
            authority.some((place) => `${pointer}/`.startsWith(`${place}/`) || place.startsWith(`${pointer}/`)),
          kind: "authority-edited",
          edit: "An edit at a place listed under `authority`",
          impact: "editorial",
          authority: "unknown",
        },
      ],
      otherwise: { impact: "editorial", authority: "same" },
      respelling: "none",
    },
    rules: [],
  };
  return { name, marks: [], find: wholeDocument, resembles: () => true, load: () => Promise.resolve(format) };
}
