/** Far quicker than the full search, and true of every text in which that finds something. */
export const MAY_HIDE_TEXT = /[^\t\n\r\x20-\x7e\xa0-\xac\xae-\u034e\u2010-\u2027\u2190-\u21ff]/;

const INVISIBLE = String.raw`[\p{Default_Ignorable_Code_Point}\p{Cc}\u2028\u2029\ufff9-\ufffb]`;
const RIGHT_TO_LEFT = String.raw`[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]`;
const NOT_LATIN = String.raw`(?![\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{Default_Ignorable_Code_Point}])[\p{L}\p{M}]`;

/** Invisible characters that emoji and the world's scripts need. */
const NEEDED = [
  String.raw`[\t\n\r]`,
  // The flags of England, Scotland and Wales are the only tag sequences in use.
  String.raw`\u{1f3f4}\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}`,
  String.raw`(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic})`,
  String.raw`(?<=[\p{Extended_Pictographic}\p{S}])[\ufe0e\ufe0f]|\ufe0f(?=\u20e3)`,
  String.raw`(?<=${NOT_LATIN})[\u200b-\u200d\u180b-\u180f]|(?<!\p{Default_Ignorable_Code_Point})[\u200c\u200d](?=${NOT_LATIN})`,
  String.raw`(?<=\p{Script=Han})[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]`,
  String.raw`(?<=\p{L})\u00ad(?=\p{L})`,
].join("|");
const DIRECTION_MARK = /[\u200e\u200f\u061c\u202a-\u202c\u2066-\u2069]/;

// Unicode's tables are slow to load, and most runs never need them.
const compile = () => ({
  invisible: new RegExp(INVISIBLE, "gu"),
  rightToLeft: new RegExp(RIGHT_TO_LEFT, "u"),
  // eslint-disable-next-line no-misleading-character-class -- joiners and selectors are matched one by one on purpose
  needed: new RegExp(NEEDED, "gu"),
});
let patterns: ReturnType<typeof compile> | undefined;

function replaceHidden(text: string, replace: (character: string) => string): string {
  if (!MAY_HIDE_TEXT.test(text)) return text;
  patterns ??= compile();
  const needed = new Uint8Array(text.length);
  for (const { index, 0: found } of text.matchAll(patterns.needed)) needed.fill(1, index, index + found.length);
  const mixesDirections = patterns.rightToLeft.test(text);
  return text.replace(patterns.invisible, (character, index: number) =>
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
