import { groupBy } from "../../../model/collections.js";
import { asList, pointerTo, type Json } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { plural, quote } from "../../../text/words.js";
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
    typeof mode === "string" && !MEDIA_TYPE.test(mode) ? { mode, pointer: pointerTo(pointer, key, index) } : [],
  );

export const mediaType: CardRule = {
  id: "a2a/media-type",
  severity: "warning",
  summary: "Input and output modes are media types.",
  why: "Clients match modes against the media types of their content, and `text` matches none.",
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
    for (const [mode, [first, ...others]] of groupBy(odd, ({ mode }) => mode)) {
      const meant = MEANT.get(mode.toLowerCase());
      const elsewhere = others.length > 0 ? `, here and in ${plural(others.length, "other place")}` : "";
      yield {
        pointer: first?.pointer ?? "",
        message: `The mode ${quote(mode)} is not a media type.`,
        help: `Write ${meant ? quote(meant) : "a type and a subtype, such as `text/plain`"}${elsewhere}.`,
      };
    }
  },
};
