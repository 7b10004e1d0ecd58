import { unique } from "../../../model/collections.js";
import { asList, pointerTo, type Json } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { listOf, plural, quote, quoteAll } from "../../../text/words.js";
import { isFilledInLater } from "../placeholders.js";
import { MODE_KEYS, skillsOf } from "../skills.js";

const MEDIA_TYPE = /^[\w*!#$&^.+-]+\/[\w*!#$&^.+-]+ *(?:;|$)/;
const MEANT = new Map([
  ["text", "text/plain"],
  ["json", "application/json"],
  ["data", "application/json"],
  ["markdown", "text/markdown"],
  ["html", "text/html"],
  ["pdf", "application/pdf"],
  ["file", "application/octet-stream"],
  ["image", "image/png"],
  ["audio", "audio/mpeg"],
  ["video", "video/mp4"],
]);

const oddModes = (list: Json | undefined, pointer: string, key: string) =>
  asList(list).flatMap((mode, index) =>
    typeof mode === "string" && !MEDIA_TYPE.test(mode) && !isFilledInLater(mode)
      ? { mode, pointer: pointerTo(pointer, key, index) }
      : [],
  );

export const mediaType: CardRule = {
  id: "a2a/media-type",
  severity: "notice",
  summary: "Input and output modes are media types.",
  why: "Clients match modes against the media types of their content, and `text` matches none. Such words are common all the same, so a card gets one notice for them.",
  examples: {
    bad: { card: { "/defaultInputModes": ["text"] } },
    good: { card: { "/defaultInputModes": ["text/plain"] } },
  },
  *checkCard({ data }) {
    const odd = [
      ...Object.values(MODE_KEYS).flatMap((key) => oddModes(data[key], "", key)),
      ...skillsOf(data).flatMap(({ fields, pointer }) =>
        Object.keys(MODE_KEYS).flatMap((key) => oddModes(fields[key], pointer, key)),
      ),
    ];
    const modes = unique(odd.map(({ mode }) => mode));
    if (!odd[0]) return;
    const swaps = modes.flatMap((mode) => {
      const meant = MEANT.get(mode.toLowerCase());
      return meant ? `${quote(meant)} for ${quote(mode)}` : [];
    });
    yield {
      pointer: odd[0].pointer,
      message:
        modes.length === 1
          ? `The mode ${quoteAll(modes)} is not a media type.`
          : `The modes ${quoteAll(modes)} are not media types.`,
      help: `Write ${swaps.length === modes.length ? listOf(swaps) : "a type and a subtype, such as `text/plain`"}${odd.length > 1 ? `, here and in ${plural(odd.length - 1, "other place")}` : ""}.`,
    };
  },
};
