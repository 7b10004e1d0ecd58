import { posix } from "node:path";
import { familyOf, linkOf } from "../cards/card.js";
import { cardsIn, ESCAPE, type CardFile } from "../cards/reader.js";
import { unique } from "../model/collections.js";

const MOST_NEEDLES = 200;

/**
 * A test of a file's text that is true for every file whose cards could clash with, link to or depend on what a
 * branch touches. It spares parsing the rest of a large repository. Undefined means that any file could.
 */
export function relatedText(
  touched: readonly CardFile[],
  gonePaths: readonly string[],
): ((text: string) => boolean) | undefined {
  const cards = cardsIn(touched);
  const names = unique([
    ...cards.flatMap((card) =>
      card.format.identity.duplicates === "allowed" ? [] : (familyOf(card) ?? card.id ?? []),
    ),
    ...cards.flatMap((card) => (familyOf(card) === undefined ? [] : (linkOf(card) ?? []))),
    ...gonePaths.map((path) => posix.basename(path)),
  ]);
  if (names.length > MOST_NEEDLES) return undefined;
  // Spaces, quotes and slashes can be written in several ways; the words between them cannot.
  const needles = names.map((name) => name.split(/[^\w.:-]+/));
  needles.push(...unique(touched.flatMap(({ encodedMark }) => encodedMark ?? [])).map((mark) => [mark]));
  return (text) =>
    needles.some((words) => words.every((word) => text.includes(word))) || (needles.length > 0 && ESCAPE.test(text));
}
