import { expect, test } from "vitest";
import { linearPattern } from "../../src/json-schema/linear-pattern.js";

const characters = [...Array(0x3100).keys(), 0xfefe, 0xfeff, 0xff00, 0x1f600].map((code) => String.fromCodePoint(code));

test.each(String.raw`\s \S [\s] [^\s] [\S] [^\S] [a\s-] [\s\S] . [.] \. [^] [] [[:a] \\s|\[ \w \d \u00a0`.split(" "))(
  "%s matches what it does in ECMAScript",
  (source) => {
    const [ours, native] = [linearPattern(`^(?:${source})$`), new RegExp(`^(?:${source})$`, "u")];
    expect([...characters, "\\s"].filter((text) => ours.test(text) !== native.test(text))).toEqual([]);
  },
);
