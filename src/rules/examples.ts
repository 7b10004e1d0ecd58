import type { Format } from "../model/format.js";
import { withValue, type Json } from "../model/json.js";
import type { Example, Patch, Rule } from "../model/rule.js";
import { allFormats } from "./catalogue.js";

type Sample = NonNullable<Format["sample"]>;

/** The sound card that a rule's examples start from. */
export async function sampleFor({ id, examples }: Rule): Promise<Sample> {
  const formats = await allFormats();
  const named = (name: string | undefined) => formats.find((format) => format.name === name)?.sample;
  return (named(examples.format) ?? named(id.split("/")[0]) ?? named("rail")) as Sample;
}

/** An example as the files of its base, of its branch, and of the base branch since. Null deletes a file. */
export function exampleFiles(
  { card, was, meanwhile, files, baseFiles }: Example,
  sample: Sample,
): Record<"base" | "head" | "meanwhile", Record<string, Json> | undefined> {
  const cardFile = (patch: Patch | null | undefined): Record<string, Json> =>
    patch === undefined
      ? {}
      : {
          [sample.path]:
            patch &&
            (Object.entries(patch).reduce<Json | undefined>(
              (data, [pointer, value]) => withValue(data, pointer, value),
              sample.data,
            ) ??
              null),
        };
  return {
    base: { ...sample.files, ...cardFile(was), ...baseFiles },
    head: { ...cardFile(card), ...files },
    meanwhile: meanwhile && cardFile(meanwhile),
  };
}
