import { addressOf, versionedNames } from "../cards/card.js";
import { schemaFaults, type Validator } from "../json-schema/explain.js";
import type { Held } from "../model/capability.js";
import type { Detector, Format } from "../model/format.js";
import { canonical, isObject, isWithin, keysOf, pointerTo, valueAt, type Json } from "../model/json.js";
import type { Fault } from "../model/rule.js";
import { BODY, withoutBody } from "../syntaxes/markdown/body.js";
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

/** Each item of a list, and each other value, under one `authority` pointer. */
function* heldAt(value: Json | undefined, pointer: string): Generator<Held> {
  const scope = keysOf(pointer).join(".");
  // A list may name what is forbidden as well as what is allowed, so losing an entry is not known to narrow.
  const entry = (item: Json, at: string): Held => ({
    kind: "data",
    noun: "entry",
    name: scalarText(item) ?? canonical(item),
    scope,
    mayRestrain: true,
    pointer: at,
  });
  if (Array.isArray(value)) yield* value.map((item, index) => entry(item, pointerTo(pointer, index)));
  else if (isObject(value))
    for (const [key, child] of Object.entries(value)) yield* heldAt(child, pointerTo(pointer, key));
  else if (value !== undefined) yield { ...entry(value, pointer), key: "", noun: "setting" };
}

/** A team's own format. Nothing is known of what its fields mean, so any rise of its version passes. */
export function customDetector(
  { name, id, version, supersedes, authority = [] }: CustomSettings,
  validate?: Validator,
): Detector {
  const format: Format = {
    name,
    title: name,
    schemaFaults({ data }) {
      const faults = validate ? schemaFaults(validate, withoutBody(data)) : [];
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
    link:
      supersedes === undefined
        ? undefined
        : {
            pointer: supersedes,
            required: "once-used",
            // Release 0.1.0 addressed a Markdown card by its front matter alone, and such links are stored.
            names: (card) => [
              ...versionedNames(card),
              ...(BODY in card.data ? [addressOf(withoutBody(card.data))] : []),
            ],
          },
    grantsAuthority: () => authority.length > 0,
    capabilityKinds: authority.length > 0 ? ["data"] : [],
    capabilities: ({ data }) => authority.flatMap((pointer) => [...heldAt(valueAt(data, pointer), pointer)]),
    covers: () => false,
    compareValues: () => "unknown",
    changes: {
      view: (data) => data,
      rows: [
        {
          at: "/**",
          when: ({ pointer }) => authority.some((place) => isWithin(pointer, place) || isWithin(place, pointer)),
          kind: "authority-edited",
          edit: "An edit at a place listed under `authority`",
          impact: "editorial",
          authority: "varies",
          holds: "data",
        },
        {
          at: `/${BODY}`,
          edit: "An edit of a Markdown file's body",
          when: () => !authority.some((place) => isWithin(`/${BODY}`, place)),
          impact: "editorial",
          authority: "same",
          message: () => "The text below the front matter was edited.",
        },
      ],
      otherwise: { impact: "editorial", authority: "same" },
      respelling: "none",
    },
    rules: [],
  };
  return { name, marks: [], find: wholeDocument, load: () => Promise.resolve(format) };
}
