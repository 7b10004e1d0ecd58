import { cardsIn } from "../cards/reader.js";
import { sifted, ZERO_BYTE } from "../cards/search.js";
import { remember } from "../model/collections.js";
import { LIMITS } from "../model/limits.js";
import { cardOpaque } from "../rules/card-opaque.js";
import { decode } from "../syntaxes/decode.js";
import { plural, quote } from "../text/words.js";
import { DETECTORS } from "../formats/index.js";
import type { Faults } from "./faults.js";
import type { Tree } from "./file-facts.js";

const MOST_NAMED = 20;

/** Names the files that seem to define an agent in a way that cannot be read, so that no cards never passes for no agents. */
export async function skipUnreadableAgents({ snapshot, reader, policy }: Tree, faults: Faults): Promise<void> {
  const signsFor = (path: string) =>
    DETECTORS.flatMap(({ unreadable, skips }) =>
      unreadable?.paths.test(path) && !skips?.test(path) ? unreadable : [],
    );
  const files = await sifted(
    snapshot,
    [...snapshot.files].filter(([, { kind }]) => kind === "file"),
    (path) => signsFor(path).length > 0 && !policy.excludes(path),
    [...DETECTORS.flatMap(({ unreadable }) => unreadable?.pattern ?? []), ZERO_BYTE].join("|"),
  );
  if (files.length === 0) return;
  const withCards = new Set(cardsIn(await reader.read(snapshot, files)).map(({ path }) => path));
  const found = new Map<string, string[]>();
  await snapshot.read(
    files.filter(([path]) => !withCards.has(path)),
    ([path], bytes) => {
      const text = bytes.length > LIMITS.fileBytes ? "" : decode(bytes).text;
      const what = signsFor(path)
        .map((signs) => signs.what({ path, text }))
        .find(Boolean);
      if (what) remember(found, what, () => []).push(path);
    },
  );
  for (const [what, paths] of found) {
    const named = paths
      .sort()
      .slice(0, MOST_NAMED)
      .map((path) => quote(path, 200));
    const more = paths.length > MOST_NAMED ? ` and ${plural(paths.length - MOST_NAMED, "more file")}` : "";
    faults.skip(cardOpaque.id, `Agents that are built with ${what} cannot be read: ${named.join(", ")}${more}.`);
  }
}
