/** Far quicker than the full search, and true of every text in which that finds something. */
export const MAY_HIDE_TEXT = /[^\t\n\r\x20-\x7e\xa0-\xac\xae-\u034e\u2010-\u2027]/;

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}\u2028\u2029\ufff9-\ufffb]/gu;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/u;
const NOT_LATIN = String.raw`(?![\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{Default_Ignorable_Code_Point}])[\p{L}\p{M}]`;

/** Invisible characters that emoji and the world's scripts need. */
const NEEDED = new RegExp(
  // eslint-disable-next-line no-misleading-character-class -- joiners and selectors are matched one by one on purpose
  [
    String.raw`[\t\n\r]`,
    // The flags of England, Scotland and Wales are the only tag sequences in use.
    String.raw`\u{1f3f4}\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}`,
    String.raw`(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic})`,
    String.raw`(?<=[\p{Extended_Pictographic}\p{S}])[\ufe0e\ufe0f]|\ufe0f(?=\u20e3)`,
    String.raw`(?<=${NOT_LATIN})[\u200b-\u200d\u180b-\u180f]|(?<!\p{Default_Ignorable_Code_Point})[\u200c\u200d](?=${NOT_LATIN})`,
    String.raw`(?<=\p{Script=Han})[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]`,
    String.raw`(?<=\p{L})\u00ad(?=\p{L})`,
  ].join("|"),
  "gu",
);
const DIRECTION_MARK = /[\u200e\u200f\u061c\u202a-\u202c\u2066-\u2069]/;

function replaceHidden(text: string, replace: (character: string) => string): string {
  if (!MAY_HIDE_TEXT.test(text)) return text;
  const needed = new Uint8Array(text.length);
  for (const { index, 0: found } of text.matchAll(NEEDED)) needed.fill(1, index, index + found.length);
  const mixesDirections = RIGHT_TO_LEFT.test(text);
  return text.replace(INVISIBLE, (character, index: number) =>
    needed[index] || (mixesDirections && DIRECTION_MARK.test(character)) ? character : replace(character),
  );
}

/** The characters that a model reads and a reviewer cannot see. */
export function hiddenIn(text: string): string[] {
  const found: string[] = [];
  replaceHidden(text, (character) => (found.push(character), ""));
  return found;
}

export const codePoint = (character: string): string =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;

/** Spells out hidden characters, terminal escapes among them. Tabs and line breaks stay. */
export const reveal = (text: string): string => replaceHidden(text, (character) => `[${codePoint(character)}]`);
