import type { Comparison } from "../changes/comparison.js";
import { cardDuplicate } from "../rules/card-duplicate.js";
import { cardOpaque } from "../rules/card-opaque.js";
import { SOURCE_FILES } from "../syntaxes/languages.js";
import { plural, quote } from "../text/words.js";
import type { Faults } from "./faults.js";

const MOST_NAMED = 5;

/** Says which untouched files a partial clone lacks, and what could not be checked without them. */
export function skipMissingFiles({ missing }: Comparison, faults: Faults): void {
  const skip = (rule: string, paths: string[], sought: string): void => {
    if (paths.length === 0) return;
    const named = paths
      .sort()
      .slice(0, MOST_NAMED)
      .map((path) => quote(path, 200));
    const more = paths.length > MOST_NAMED ? ` and ${plural(paths.length - MOST_NAMED, "more file")}` : "";
    faults.skip(
      rule,
      `This clone lacks the content of ${named.join(", ")}${more}, which could not be searched for ${sought}. If it is a partial clone, fetch its blobs.`,
    );
  };
  skip(
    cardDuplicate.id,
    missing.filter((path) => !SOURCE_FILES.test(path)),
    "cards that the change affects",
  );
  skip(
    cardOpaque.id,
    missing.filter((path) => SOURCE_FILES.test(path)),
    "agents that import the changed code",
  );
}
